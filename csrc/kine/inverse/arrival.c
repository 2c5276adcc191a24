// Newton's method. Each try is one batch: the shot, and its neighbours for the derivatives.
#include "kine/inverse/arrival.h"

typedef struct {
    double x[UNKNOWNS], y[UNKNOWNS]; // how far the end moves for a change of one scale
} Derivatives;

static double dot(const double *a, const double *b) {
    return a[VX] * b[VX] + a[VY] * b[VY] + a[TIME] * b[TIME];
}

// Flies `a`, and returns how far from the target it ends.
static double fly(const Target *target, Arrival *a, Derivatives *d) {
    const Shooter *shooter = target->shooter;
    a->scale[VX] = a->scale[VY] = speed_of(a) + target->least_speed;
    a->scale[TIME] = a->at[TIME];
    // A path that may jump needs neighbours that are far enough away to show its trend.
    const double jump = 20 * shooter->slack;
    const double shares[] = {fmax(1e-4, jump), fmax(1e-4, jump), fmax(1e-7, jump)};
    // A frame loop does not move at its own velocity, so there the time takes shots too.
    const int varied = shooter->dt == 0 ? TIME : UNKNOWNS, count = 2 * varied + 1;
    Velocity launches[2 * UNKNOWNS + 1];
    Shot shots[2 * UNKNOWNS + 1] = {{0}};
    for (int i = 0; i < count; i++) {
        double at[] = {a->at[VX], a->at[VY], a->at[TIME]};
        if (i / 2 < varied) at[i / 2] += (i % 2 ? -1 : 1) * shares[i / 2] * a->scale[i / 2];
        launches[i] = (Velocity){at[VX], at[VY]};
        shots[i].t = at[TIME];
    }
    kine_shoot_until(shooter, launches, count, shots);
    a->shot = shots[count - 1];
    const kine_state end = a->shot.state;
    d->x[TIME] = end.vx * a->scale[TIME];
    d->y[TIME] = end.vy * a->scale[TIME];
    for (size_t k = 0; k < (size_t)varied; k++) {
        d->x[k] = (shots[2 * k].state.x - shots[2 * k + 1].state.x) / (2 * shares[k]);
        d->y[k] = (shots[2 * k].state.y - shots[2 * k + 1].state.y) / (2 * shares[k]);
    }
    return isnan(dot(d->x, d->y)) ? NAN : hypot(end.x - target->q->x, end.y - target->q->y);
}

static void cross(const double *a, const double *b, double *product) {
    for (int k = 0; k < UNKNOWNS; k++) {
        const int next = (k + 1) % UNKNOWNS, last = (k + 2) % UNKNOWNS;
        product[k] = a[next] * b[last] - a[last] * b[next];
    }
}

// The change that would mend the miss, at right angles to `kept`, in units of the scales. It is
// cut short where the derivatives cannot be trusted so far.
static void find_step(const Target *target, const Arrival *a, const Derivatives *d,
                      const double *kept, double *step) {
    double for_x[UNKNOWNS], for_y[UNKNOWNS];
    cross(d->y, kept, for_x);
    cross(kept, d->x, for_y);
    const double dx = target->q->x - a->shot.state.x, dy = target->q->y - a->shot.state.y;
    for (int k = 0; k < UNKNOWNS; k++) step[k] = (dx * for_x[k] + dy * for_y[k]) / dot(d->x, for_x);
    const double excess = fmax(fmax(hypot(step[VX], step[VY]) / 16, 2 * fabs(step[TIME])), 1);
    for (int k = 0; k < UNKNOWNS; k++) step[k] /= excess;
}

bool kine_arrive(const Target *target, Arrival *a, bool keeps_time, int tries) {
    static const double time_axis[] = {0, 0, 1};
    const Shooter *shooter = target->shooter;
    const double distance = distance_to(target->q);
    Arrival next = *a;
    double least = INFINITY, step[UNKNOWNS] = {0}, share = 1;
    bool hits = false;
    for (int i = 0; i < tries && share > 1e-3; i++) {
        Derivatives d = {{0}, {0}};
        const bool may_fly = next.at[TIME] > 0 && speed_of(&next) <= target->fastest;
        const double miss = may_fly ? fly(target, &next, &d) : NAN;
        if (i == 0) a->shot = next.shot;
        if (miss < least) {
            *a = next;
            least = miss;
            cross(d.x, d.y, a->tangent);
            const double size = sqrt(dot(a->tangent, a->tangent));
            for (int k = 0; k < UNKNOWNS; k++) a->tangent[k] /= size;
            hits = miss <= allowed_miss(shooter, launch_of(a), a->at[TIME], distance);
            if (hits && miss <= 0.01 * EDGE_SLACK * distance) break;
            find_step(target, a, &d, keeps_time ? time_axis : a->tangent, step);
            share = fmin(2 * share, 1);
        } else if (hits || i == 0) {
            break;
        } else {
            share /= 2;
        }
        for (int k = 0; k < UNKNOWNS; k++) next.at[k] = a->at[k] + share * step[k] * a->scale[k];
    }
    return hits;
}
