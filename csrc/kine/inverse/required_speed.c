// Shots in one direction, at ever greater speeds, until one hits.
#include "kine/inverse/careful.h"

#include <float.h>

enum { STRIDES = 8, OVERLAP = 3, MOST_ROOTS = 12 }; // of each batch of speeds

// The shots in that direction. Their speed is unit*sinh(s).
typedef struct {
    const Shooter *shooter;
    const Question *q;
    double unit; // m/s
    double past; // for a target in the line of fire, a rounding error past it; else 0
} Ray;

static Velocity launch_at(const Ray *ray, double s) {
    const double speed = ray->unit * sinh(s);
    return (Velocity){speed * ray->q->cosine, speed * ray->q->sine};
}

// All speeds from some point on may hit, as for a target straight overhead. The least of them is a
// root like any other if a hit counts as having gone past.
static void miss_at_speeds(void *context, kine_sample *samples, int count) {
    const Ray *ray = context;
    Velocity launches[MOST_SHOTS] = {0};
    Shot shots[MOST_SHOTS];
    for (int i = 0; i < count; i++) launches[i] = launch_at(ray, samples[i].x);
    kine_shoot_past(ray->shooter, launches, count, ray->q, shots);
    for (int i = 0; i < count; i++)
        samples[i].value = fabs(shots[i].miss) < fabs(ray->past) ? ray->past : shots[i].miss;
}

// Wind can bend the miss back and forth at speeds up to `fine_until`. Beyond it only the slow
// growth of the reach with log(speed) is left, and the strides lengthen.
static double next_stride(const Ray *ray, double s, double fine_until) {
    const kine_air air = ray->shooter->air;
    const double speed = ray->unit * sinh(s);
    // Under lift the lines between frames cut the path's corners, and make the miss ripple.
    if (is_lifted(ray->shooter)) return ray->shooter->dt != 0 ? 0.05 : 0.15;
    if (speed > fine_until) return fmin(fmax(0.3, log(speed / fine_until)), 16);
    // Where a shot nearly keeps pace with the wind, a small change of speed is a large one of air
    // speed. Such shots meet so little drag that they may outdo faster ones.
    const double share = hypot(ray->q->cosine - air.wind / speed, ray->q->sine);
    return share < 0.75 ? fmax(0.4 * share, 1e-4) : fmax(0.3, log(fine_until / ray->unit) / 64);
}

static double search_speeds(const Shooter *shooter, const Question *q) {
    const Air air = air_of(shooter->air);
    const double distance = distance_to(q), slack = slack_at(shooter, distance);
    const double usual = fmin(sqrt(air.gravity * distance), terminal_speed(&air));
    const double fine_until = 30 * fmax(fabs(air.wind), usual);
    Ray ray = {shooter, q, 0.2 * usual, 0};
    const bool is_in_line = fabs(q->x * q->sine - q->y * q->cosine) < 1e-14 * distance &&
                            q->x * q->cosine + q->y * q->sine > 0;
    // Ever faster shots keep ever nearer to the line of fire. Only rounding gets them there, unless
    // they go straight up in still air.
    const bool only_nears = is_in_line && (q->x != 0 || air.wind != 0);
    const double most = kine_fastest_shot(shooter, distance);
    const double last = asinh((only_nears ? fmin(fine_until, most) : most) / ray.unit);

    Shot drop;
    kine_shoot_past(shooter, &(Velocity){0, 0}, 1, q, &drop);
    if (is_in_line) ray.past = copysign(2 * DBL_EPSILON * distance, -drop.miss);
    const kine_sampler miss = {miss_at_speeds, &ray};
    kine_sample samples[OVERLAP + STRIDES] = {{0, drop.miss}};
    for (int known = 1; may_shoot(shooter); known = OVERLAP) {
        int count = known;
        for (; count < OVERLAP + STRIDES && samples[count - 1].x < last; count++) {
            const double s = samples[count - 1].x;
            samples[count].x = fmin(s + next_stride(&ray, s, fine_until), last);
        }
        miss_at_speeds(&ray, samples + known, count - known);
        const bool is_last = !(samples[count - 1].x < last);
        double roots[MOST_ROOTS];
        const int found = kine_scan_roots(miss, samples, is_last ? count : count - 1, count, slack,
                                          distance, roots, MOST_ROOTS);
        // A drop that all but hits is the answer, unless a very slow shot does better.
        if (known == 1 && fabs(drop.miss) <= slack && !(found > 0 && roots[0] < samples[1].x) &&
            !isnan(kine_try_hit(shooter, (Velocity){0, 0}, q).t))
            return 0;
        for (int i = 0; i < found; i++) {
            const Shot hit = kine_try_hit(shooter, launch_at(&ray, roots[i]), q);
            if (isnan(hit.t)) continue;
            *shooter->status = hit.status;
            return ray.unit * sinh(roots[i]);
        }
        if (is_last) break;
        memmove(samples, samples + STRIDES, OVERLAP * sizeof *samples);
    }
    return NAN;
}

// How far the target lies below the line of fire, which in a vacuum is g*t^2/2. NaN if it is not
// ahead and below.
static double drop_to_target(double x, double y, double cosine, double sine) {
    double drop = x * sine / cosine - y;
    return x / cosine > 0 && drop > 4 * DBL_EPSILON * fabs(y) ? drop : NAN;
}

double kine_search_speed(const Shooter *shooter, const Question *q) {
    const kine_air air = shooter->air;
    const double x = q->x, y = q->y, cosine = q->cosine, sine = q->sine;
    if (!is_answerable(x + y + cosine + sine, shooter)) return NAN;
    if (x == 0 && y == 0) return 0;
    if (shooter->own) return search_speeds(shooter, q); // its lines may steer it anywhere
    if (air.gravity == 0) return NAN;                   // every speed hits, or none does
    if (!is_lifted(shooter) && (sine < 0 ? y >= 0 : sine == 0 && y >= 0 && shooter->dt == 0))
        return NAN;

    // Without wind or lift, a true path stays ahead of the launch and under the line of fire.
    const bool is_still = !is_lifted(shooter) && (air.wind == 0 || !kine_has_drag(air));
    if (is_still && x == 0 && y < 0) return 0;
    if (is_still && x != 0 && fabs(cosine) < DBL_EPSILON / 2) return NAN;
    if (is_still && shooter->dt == 0) {
        const bool is_overhead = x == 0 && fabs(cosine) < 4 * DBL_EPSILON;
        if (is_overhead && has_plain_paths(shooter))
            return kine_speed_for_apex(y, 0, 1, air, shooter->status);
        const double drop = drop_to_target(x, y, cosine, sine);
        if (has_closed_form(shooter) || (isnan(drop) && !is_overhead))
            return x / cosine / sqrt(2 * drop / air.gravity);
    }
    return search_speeds(shooter, q);
}

double kine_required_speed(double x, double y, double cosine, double sine, kine_air air,
                           int *status) {
    const Shooter shooter = shooter_in(air, status);
    return kine_search_speed(&shooter, &(Question){.x = x, .y = y, .cosine = cosine, .sine = sine});
}
