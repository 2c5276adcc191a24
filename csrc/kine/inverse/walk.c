#include "kine/inverse/walk.h"

#include "kine/flight/advance.h"

typedef struct {
    const kine_path *step;
    double (*gauge)(const void *context, kine_state state);
    const void *context;
} Gauged;

static double gauge_after(void *context, double h) {
    const Gauged *g = context;
    return g->gauge(g->context, kine_path_after(g->step, h).state);
}

kine_path kine_locate(const Piece *piece, double (*gauge)(const void *context, kine_state state),
                      const void *context, double share) {
    const kine_sample from = {piece->from.t - piece->step->t, gauge(context, piece->from.state)};
    const kine_sample to = {piece->to.t - piece->step->t, gauge(context, piece->to.state)};
    const kine_function f = {gauge_after, &(Gauged){piece->step, gauge, context}};
    return kine_path_after(piece->step, kine_find_root(f, from, to, share * (to.x - from.x)));
}

static double rate_along(const void *axis, kine_state s) {
    return *(const kine_axis *)axis == KINE_X ? s.vx : s.vy;
}

// Where the motion along an axis turns round in a step, or else its end.
static kine_path turn_in(const Piece *step, kine_axis axis) {
    const bool turns = rate_along(&axis, step->from.state) * rate_along(&axis, step->to.state) < 0;
    return turns ? kine_locate(step, rate_along, &axis, 1e-7) : step->to;
}

// In this time the velocity changes by half, or else the path doubles its length.
static double longest_piece(const kine_path *path, double size, double gravity) {
    const Air air = air_of(path->air);
    const kine_state s = path->state;
    const Vector a = acceleration_in(KINE_LAW_GENERAL, &air, (Vector){path->ux, s.vy}, s.y);
    const double speed = length((Vector){s.vx, s.vy}) + 0.1 * sqrt(gravity * size);
    return fmin(0.5 * speed / length(a), path->t + 2 * size / speed);
}

bool kine_walk(const Shooter *shooter, Velocity launch, double size, double until,
               bool (*visit)(void *context, const Piece *piece), void *context) {
    if (!may_shoot(shooter)) return false;
    kine_path path = shoot(shooter, launch);
    for (bool is_last = false; !is_last;) { // the path counts its steps, which bounds this loop
        const kine_path start = path;
        const double left = until - path.t;
        const double most = fmin(longest_piece(&path, size, shooter->air.gravity), left);
        is_last = kine_path_advance(&path, most) == left;
        if (path.status != KINE_OK) break;

        Piece piece = {&start, start, path};
        const kine_path x = turn_in(&piece, KINE_X), y = turn_in(&piece, KINE_Y);
        const kine_path *ends[] = {x.t < y.t ? &x : &y, x.t < y.t ? &y : &x, &path};
        for (int i = 0; i < 3; i++) {
            if (i > 0 && ends[i]->t == piece.from.t) continue;
            piece.to = *ends[i];
            if (!visit(context, &piece)) {
                is_last = true;
                break;
            }
            piece.from = piece.to;
        }
    }
    return noting_failure(shooter, path).status == KINE_OK;
}
