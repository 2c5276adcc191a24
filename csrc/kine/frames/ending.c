#include "kine/frames/ending.h"

#include "kine/core/air.h"
#include "kine/core/search.h"
#include "kine/flight/vacuum.h"

static bool fails(kine_ending *ending, int status) {
    *ending = (kine_ending){status, -1, NAN, kine_no_state()};
    return true;
}

static double air_speed(kine_air air, kine_state s) {
    return length((Vector){s.vx - air.wind, s.vy});
}

bool kine_step_diverged(kine_air air, double dt, kine_state before, kine_state after) {
    if (!kine_state_is_finite(after)) return true;
    if (!kine_has_drag(air)) return false;
    double rounding = 1e-9 * (air_speed(air, before) + fabs(air.wind));
    return !(air_speed(air, after) <= air_speed(air, before) + 1.001 * air.gravity * dt + rounding);
}

// No flight is over sooner than this, whatever its drag.
static double shortest_time(kine_air air, kine_state s) {
    if (air.gravity == 0) return s.y / -s.vy;
    if (!kine_has_drag(air)) return vacuum_flight(s.y, (Vector){s.vx, s.vy}, air.gravity).time;
    Air law = air_of(air);
    double fastest = fmax(air_speed(air, s), terminal_speed(&law)), up = fmax(s.vy, 0);
    double rise = up / (air.gravity + drag_rate(&law, fastest) * up);
    if (s.y <= 0) return rise;
    double free_fall = vacuum_flight(s.y, (Vector){0, s.vy - up}, air.gravity).time;
    return rise + fmax(free_fall, s.y / fastest);
}

bool kine_ends_at_launch(const kine_loop *loop, kine_state launch, kine_ending *ending) {
    kine_air air = loop->air;
    if (kine_needs_gravity(air)) return fails(ending, KINE_NEEDS_GRAVITY);
    if (!kine_state_is_finite(launch) || kine_air_is_nan(air) || isnan(loop->dt))
        return fails(ending, KINE_OK);
    if (launch.y == 0 && launch.vy <= 0) {
        *ending = (kine_ending){KINE_OK, 0, 0, launch};
        return true;
    }
    if (air.gravity == 0 && !(launch.y > 0 && launch.vy < 0)) {
        *ending = (kine_ending){KINE_OK, -1, INFINITY, launch};
        return true;
    }
    return launch.y < 0 && launch.vy <= 0 && fails(ending, KINE_OK);
}

bool kine_will_pass_limit(const kine_loop *loop, kine_state now) {
    // The margin covers the few steps by which a loop can be ahead of the physics.
    return shortest_time(loop->air, now) > 2 * ((double)loop->rules.max_steps + 4) * loop->dt;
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
    return after_part(step, h).y / (step->start.y == 0 ? h : 1);
}

// The length to which the landing step must be cut to end on the ground.
static double refine(const kine_loop *loop, kine_state before, kine_state after) {
    if (before.y == 0 && before.vy <= 0) return 0;
    kine_sample start = {0, before.y == 0 ? before.vy : before.y};
    kine_sample end = {loop->dt, before.y == 0 ? after.y / loop->dt : after.y};
    return kine_find_root((kine_function){height_after, &(LastStep){loop, before}}, start, end, 0);
}

// Returns the time into the step at which it lands, and changes `after` to the state there.
static double land(const kine_loop *loop, kine_state before, kine_state *after) {
    double h = loop->dt;
    if (loop->rules.landing == KINE_REFINE) {
        h = refine(loop, before, *after);
        *after = after_part(&(LastStep){loop, before}, h);
    } else if (loop->rules.landing == KINE_INTERPOLATE) {
        double share = after->y == 0 ? 1 : before.y / (before.y - after->y);
        h *= share;
        after->x = before.x + share * (after->x - before.x);
        after->vx = before.vx + share * (after->vx - before.vx);
        after->vy = before.vy + share * (after->vy - before.vy);
    }
    if (loop->rules.landing != KINE_WHOLE_FRAME) after->y = 0;
    return h;
}

// The vacuum formula's time to the ground, and the state there; NaN if it sees no landing.
static double look_ahead(kine_state s, double gravity, kine_state *end) {
    VacuumFlight rest = vacuum_flight(s.y, (Vector){s.vx, s.vy}, gravity);
    *end = (kine_state){s.x + rest.range, 0, s.vx, rest.impact.y};
    return rest.lands ? rest.time : NAN;
}

bool kine_ends_in_step(const kine_loop *loop, int64_t frame, kine_state before, kine_state after,
                       kine_ending *ending) {
    // Only a flight that is already long is worth the forecast.
    if (frame >= loop->rules.max_steps || (frame > 1000 && kine_will_pass_limit(loop, before)))
        return fails(ending, KINE_STEP_LIMIT);
    kine_state end = after;
    double h =
        loop->rules.landing == KINE_LOOKAHEAD ? look_ahead(before, loop->air.gravity, &end) : NAN;
    if (!(h <= loop->dt)) {
        if (after.y > 0 && kine_state_is_finite(after)) return false;
        if (kine_step_diverged(loop->air, loop->dt, before, after))
            return fails(ending, KINE_DIVERGED);
        // Under a ledge, it is over once it falls back.
        if (before.y < 0) return after.y < 0 && after.vy <= 0 && fails(ending, KINE_OK);
        end = after;
        h = land(loop, before, &end);
    }
    if (!kine_state_is_finite(end)) return fails(ending, KINE_DIVERGED);
    double time = h == loop->dt ? (double)(frame + 1) * h : (double)frame * loop->dt + h;
    *ending = (kine_ending){KINE_OK, frame + 1, time, end};
    return true;
}
