// The take-off window for a pit. The runner must come down on the far platform, and on the way pass
// over the far wall, which stands under it, and off the near platform.
#include "kine/frames/ending.h"
#include "kine/hurdles/window.h"
#include "kine/loops/program.h"

// The x of the runner's centre, from its take-off, up to where it comes down through `rise`.
typedef struct {
    double wall;  // the greatest while it is lower than the far platform
    double ledge; // the least while it is lower than the near one
    double down;  // at the end; NaN if it never comes down there
    int status;
} Leap;

static Leap no_leap(int status) { return (Leap){-INFINITY, INFINITY, NAN, status}; }

static Leap vacuum_leap(kine_state start, double gravity, double rise) {
    const Crossings t = vacuum_crossings(start.vy, rise, gravity);
    return (Leap){rise > 0 ? start.vx * t.up : -INFINITY,
                  rise < 0 ? start.vx * (2 * start.vy / gravity) : INFINITY, start.vx * t.down,
                  KINE_OK};
}

// A headwind may turn the runner round, but only once.
static Leap true_leap(kine_state start, kine_air air, double rise, kine_tolerance tolerance) {
    if (!kine_has_drag(air)) return vacuum_leap(start, air.gravity, rise);
    Leap leap = no_leap(KINE_OK);
    kine_path path = kine_path_start(start, air, tolerance);
    if (rise > 0) {
        kine_path furthest = path;
        if (!kine_path_to_level(&path, KINE_Y, rise)) return no_leap(path.status);
        if (path.state.vx < 0) kine_path_to_turn(&furthest, KINE_X);
        leap.wall = fmax(path.state.x, furthest.state.x);
    }
    kine_path_to_turn(&path, KINE_Y);
    if (rise < 0) kine_path_to_level(&path, KINE_Y, 0);
    const double level_again = path.state.x;
    kine_path_to_level(&path, KINE_Y, rise);
    if (path.status != KINE_OK) return no_leap(path.status);
    leap.down = path.state.x;
    if (rise < 0) leap.ledge = fmin(level_again, leap.down);
    return leap;
}

// Raises `most` to the greatest sign*x on that part of a line which is under `level`.
static void note_under(double *most, double sign, kine_state from, kine_state to, double level) {
    if (from.y < level) *most = fmax(*most, sign * from.x);
    if (to.y < level) *most = fmax(*most, sign * to.x);
    if ((from.y < level) != (to.y < level))
        *most = fmax(*most, sign * x_at_height(body_of(from), body_of(to), level));
}

static bool stays_under(const kine_loop *loop, int64_t frame, kine_state s) {
    return s.vy <= 0 &&
           !(loop->program && kine_program_may_advance(loop->program, frame, s, KINE_Y, 1));
}

static Leap stepped_leap(const kine_batch *batch, const kine_loop *loop, kine_state from,
                         double rise) {
    kine_state lifted = from;
    lifted.y = fmax(-rise, 0);
    if (kine_will_pass_limit(loop, lifted)) return no_leap(KINE_STEP_LIMIT);
    const int64_t between_checks = loop->program ? kine_frames_between_checks(loop->program) : 4096;
    double wall = -INFINITY, minus_ledge = -INFINITY;
    int status = KINE_OK;
    for (int64_t frame = 0; frame < loop->rules.max_steps; frame++) {
        kine_state to = kine_next_frame(loop, frame, from);
        if (kine_step_diverged(loop, from, to)) return no_leap(KINE_DIVERGED);
        if (kine_step_overshoots(loop, from)) status = KINE_OVERSHOOTS;
        const bool arrives = from.y >= rise && to.y <= rise && to.y < from.y;
        if (arrives)
            to = (kine_state){x_at_height(body_of(from), body_of(to), rise), rise, to.vx, to.vy};
        note_under(&wall, 1, from, to, rise);
        note_under(&minus_ledge, -1, from, to, 0);
        if (arrives) return (Leap){wall, -minus_ledge, to.x, status};
        if (to.y < rise && stays_under(loop, frame + 1, to)) return no_leap(status);
        if (frame % between_checks == between_checks - 1 && kine_should_stop(batch)) break;
        from = to;
    }
    return no_leap(KINE_STEP_LIMIT);
}

// Returns false if an input is NaN, or the jump could not be followed.
static bool find_leap(const kine_batch *batch, const kine_window_args *args, size_t i, double rise,
                      kine_program *program, Leap *leap) {
    const kine_approach_columns *c = &args->approach;
    const kine_loop loop = {.air = kine_get_air(&c->air, i),
                            .dt = c->in_frames ? kine_get(c->dt, i) : 0,
                            .rules = {.method = c->rules.method, .max_steps = c->rules.max_steps},
                            .program = program};
    kine_state start = {.vx = kine_get(c->speed, i), .vy = kine_get(args->jump_speed, i)};
    const int status =
        program ? kine_program_start(program, i, &loop.air, loop.dt, &start) : KINE_OK;
    *leap = no_leap(status);
    if (isnan(start.vx + start.vy + rise + loop.dt) || kine_air_is_nan(loop.air)) return false;
    *leap = c->in_frames ? stepped_leap(batch, &loop, start, rise)
                         : true_leap(start, loop.air, rise, c->tolerance);
    if (leap->status == KINE_OK) leap->status = status;
    return !kine_is_failure(leap->status);
}

void kine_pit_window(const kine_batch *batch, const kine_pit_args *args) {
    const kine_window_args *window = &args->window;
    const kine_approach_columns *c = &window->approach;
    kine_program room, *program = c->in_frames ? kine_program_open(&room, &window->own) : NULL;
    for (size_t i = 0; i < batch->count; i++) {
        if (i % 16 == 15 && kine_should_stop(batch)) return;
        const double speed = kine_get(c->speed, i), half = kine_get(c->body_width, i) / 2;
        const double span = kine_get(args->span, i), coyote = kine_get(args->coyote, i);
        Leap leap;
        const bool known = find_leap(batch, window, i, kine_get(args->rise, i), program, &leap) &&
                           !isnan(half + span + coyote);
        const double latest = fmax(0 - half - speed * coyote, leap.wall + half - span);
        const double earliest = lanes_min(leap.ledge - half, leap.down + half - span);
        const Window w = window_under(latest, earliest, 0, speed, !known);
        store_window(window, i, batch->count, w);
        if (c->in_frames)
            kine_put_count(window->frames, i, frames_held(w.width, speed * kine_get(c->dt, i)));
        kine_put_status(batch, i, leap.status);
    }
}
