#include "kine/frames/ending.h"

#include "kine/core/search.h"
#include "kine/flight/vacuum.h"
#include "kine/frames/frame.h"
#include "kine/loops/program.h"

static bool fails(kine_ending *ending, int status) {
    *ending = (kine_ending){status, -1, NAN, kine_no_state()};
    return true;
}

static double height_over_ground(const kine_loop *loop, kine_state s) {
    return s.y - loop->slope * s.x;
}

// Whether what comes down stays down, so that the flight has one rise and one fall.
static bool is_one_arc(const kine_loop *loop) {
    return !loop->program && loop->slope == 0 && kine_law_of(loop->air) < KINE_LAW_GENERAL;
}

kine_state kine_next_frame(const kine_loop *loop, int64_t frame, kine_state now) {
    return loop->program ? kine_program_frame(loop->program, frame, now, NULL)
                         : kine_step_one(now, loop->air, loop->dt, loop->rules.method);
}

bool kine_step_diverged(const kine_loop *loop, kine_state before, kine_state after) {
    if (loop->program) return !kine_state_is_finite(after);
    Air air = air_of(loop->air);
    return !loop->is_tame && frame_diverged(&air, loop->dt, body_of(before), body_of(after));
}

bool kine_step_overshoots(const kine_loop *loop, kine_state before) {
    if (loop->program) return false;
    Air air = air_of(loop->air);
    return !loop->is_tame && frame_overshoots(loop->rules.method, &air, loop->dt, body_of(before));
}

// No arc is over sooner than this, whatever its drag.
static double shortest_time(kine_air air, kine_state s) {
    if (air.gravity == 0) return s.y / -s.vy;
    Air law = air_of(air);
    if (is_vacuum(&law)) return vacuum_flight(s.y, (Vector){s.vx, s.vy}, air.gravity).time;
    double fastest = fmax(air_speed_of(&law, body_of(s)), terminal_speed(&law)), up = fmax(s.vy, 0);
    double rise = up / (air.gravity + drag_rate(&law, fastest) * up);
    if (s.y <= 0) return rise;
    double free_fall = vacuum_flight(s.y, (Vector){0, s.vy - up}, air.gravity).time;
    return rise + fmax(free_fall, s.y / fastest);
}

// A launch along the ground flies only if its first frame is clearly above it.
static bool leaves_ground(const kine_loop *loop, kine_state launch) {
    if (is_one_arc(loop)) return false;
    kine_state first = kine_next_frame(loop, 0, launch);
    return kine_climb_rate((kine_state){0, 0, first.x, first.y}, loop->slope) > 0;
}

bool kine_ends_at_launch(const kine_loop *loop, kine_state launch, kine_ending *ending) {
    kine_air air = loop->air;
    if (kine_needs_gravity(air)) return fails(ending, KINE_NEEDS_GRAVITY);
    if (!kine_state_is_finite(launch) || kine_air_is_nan(air) || isnan(loop->dt + loop->slope))
        return fails(ending, KINE_OK);
    const double climb = kine_climb_rate(launch, loop->slope);
    if (launch.y == 0 && (climb < 0 || (climb == 0 && !leaves_ground(loop, launch)))) {
        *ending = (kine_ending){KINE_OK, 0, 0, launch};
        return true;
    }
    if (air.gravity == 0 && !loop->program && !(launch.y > 0 && climb < 0)) {
        *ending = (kine_ending){KINE_OK, -1, INFINITY, launch};
        return true;
    }
    return launch.y < 0 && climb <= 0 && is_one_arc(loop) && fails(ending, KINE_OK);
}

bool kine_will_pass_limit(const kine_loop *loop, kine_state now) {
    // The margin covers the few steps by which a loop can be ahead of the physics.
    return is_one_arc(loop) &&
           shortest_time(loop->air, now) > 2 * ((double)loop->rules.max_steps + 4) * loop->dt;
}

// Of a game's own loop, this is known only under a level ledge.
static bool stays_clear(const kine_loop *loop, int64_t frame, kine_state now) {
    if (loop->program)
        return loop->slope == 0 && now.y < 0 &&
               !kine_program_may_advance(loop->program, frame, now, KINE_Y, 1);
    return !is_one_arc(loop) && kine_stays_clear(loop->air, kine_ground(loop->slope), now);
}

bool kine_is_given_up(const kine_loop *loop, int64_t frame, kine_state now, kine_ending *ending) {
    if (loop->program && !kine_state_is_finite(now)) return fails(ending, KINE_DIVERGED);
    if (stays_clear(loop, frame, now)) return fails(ending, KINE_OK);
    return (frame >= loop->rules.max_steps || kine_will_pass_limit(loop, now)) &&
           fails(ending, KINE_STEP_LIMIT);
}

typedef struct {
    const kine_loop *loop;
    kine_state start;
} LastStep;

static kine_state after_part(const LastStep *step, double h) {
    return kine_step_one(step->start, step->loop->air, h, step->loop->rules.method);
}

// From the ground itself, dividing by h sets aside the root at h = 0.
static double height_after(void *context, double h) {
    const LastStep *step = context;
    return height_over_ground(step->loop, after_part(step, h)) /
           (height_over_ground(step->loop, step->start) == 0 ? h : 1);
}

// The length to which the landing step must be cut to end on the ground.
static double refine(const kine_loop *loop, kine_state before, kine_state after) {
    const double from = height_over_ground(loop, before), to = height_over_ground(loop, after);
    const double climb = kine_climb_rate(before, loop->slope);
    if (from == 0 && climb <= 0) return 0;
    kine_sample start = {0, from == 0 ? climb : from};
    kine_sample end = {loop->dt, from == 0 ? to / loop->dt : to};
    return kine_find_root((kine_function){height_after, &(LastStep){loop, before}}, start, end, 0);
}

// Returns the time into the step at which it lands, and changes `after` to the state there.
static double land(const kine_loop *loop, kine_state before, kine_state *after) {
    double h = loop->dt;
    if (loop->rules.landing == KINE_REFINE) {
        h = refine(loop, before, *after);
        *after = after_part(&(LastStep){loop, before}, h);
    } else if (loop->rules.landing == KINE_INTERPOLATE) {
        Body end = body_of(*after);
        h *= cut_at_ground(body_of(before), &end, height_over_ground(loop, before),
                           height_over_ground(loop, *after));
        *after = body_lane(&end, 0);
    }
    if (loop->rules.landing != KINE_WHOLE_FRAME) after->y = loop->slope * after->x + 0.0;
    return h;
}

bool kine_ends_in_step(const kine_loop *loop, int64_t frame, kine_state before, kine_state after,
                       kine_ending *ending) {
    if (frame >= loop->rules.max_steps) return fails(ending, KINE_STEP_LIMIT);
    Body foreseen = body_of(after);
    double h = loop->rules.landing == KINE_LOOKAHEAD
                   ? vacuum_landing(body_of(before), loop->air.gravity, loop->slope, &foreseen)
                   : NAN;
    kine_state end = body_lane(&foreseen, 0);
    if (!(h <= loop->dt)) {
        if (height_over_ground(loop, after) > 0 && kine_state_is_finite(after)) return false;
        if (kine_step_diverged(loop, before, after)) return fails(ending, KINE_DIVERGED);
        // Under a ledge, an arc is over once it falls back.
        if (height_over_ground(loop, before) < 0)
            return after.y < 0 && after.vy <= 0 && is_one_arc(loop) && fails(ending, KINE_OK);
        end = after;
        h = land(loop, before, &end);
    }
    if (!kine_state_is_finite(end)) return fails(ending, KINE_DIVERGED);
    *ending = (kine_ending){KINE_OK, frame + 1, time_into((double)frame, loop->dt, h), end};
    return true;
}
