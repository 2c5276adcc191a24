// Races that would only run out max_steps, found without running them out.
#include "kine/hurdles/referee.h"
#include "kine/hurdles/rehearsal.h"

bool kine_gets_nowhere(const kine_event *event, const kine_entrant *e, const kine_runner *runner) {
    // Drag takes the speed toward the wind's, and only the runner's legs take it higher.
    const double time = (double)(event->rules.max_steps - runner->frames) * e->dt;
    const double x = runner->state.x, vx = runner->state.vx;
    const double wind = kine_has_drag(e->air) ? e->air.wind : 0;
    const double by_legs = fmin(e->max_speed, fmax(vx, wind) + e->acceleration * time);
    const double forward = fmax(fmax(by_legs, wind), 0), backward = fmin(fmin(vx, wind), 0);

    const kine_course *course = &event->course;
    const int64_t next = first_in_reach(course, e->body_width, x, runner->cleared);
    const double ahead = fmin(obstacle_at(course, next, e->body_width).front, course->length);
    const double behind = next > 0 ? obstacle_at(course, next - 1, e->body_width).back : -INFINITY;
    return x + 1.01 * forward * time < ahead && x + 1.01 * backward * time > behind;
}

// In a gale, the apex rule may jump, be blown back, run up and jump again, with no two tries alike.
// But a try depends on two things only: its speed, and how far into a stride the rule first says
// "jump". Suppose that every try from a range of speeds, at any point of the stride, touches
// nothing and leads to another from that range. Then the runner never gets out.
//
// The tries are flown on a grid. To cover those between, the runner is made half a stride wider,
// and the speed that it comes back with is taken as a frame's gain more or less.
enum { GRID = 4, MOST_WIDENINGS = 12, REHEARSED_PER_FRAME_RUN = 64 };

typedef struct {
    double low, high; // m/s
} Speeds;

// The seconds by which the apex rule jumps ahead of the hurdle.
static double lead_time(const Rehearsal *r) {
    const double gravity = r->entrant->air.gravity;
    return apex_jump_speed(gravity, r->event->course.hurdle_height) / gravity;
}

// The speed of the next take-off that ends a run-up to this hurdle, or NaN if there is none.
static double next_try(Rehearsal *r, kine_runner runner, int64_t hurdle) {
    for (bool running_up = false; kine_is_running(&runner);) {
        const double speed = kine_coming_speed(r->entrant, &runner);
        const double jump = kine_policy_jump(r->event, r->entrant, &runner);
        if (jump > 0 && running_up) return runner.cleared == hurdle ? speed : NAN;
        running_up = kine_is_grounded(&runner) && jump == 0 &&
                     kine_distance_to_hurdle(&r->event->course, &runner) > speed * lead_time(r);
        if (!rehearse_frame(r, &runner, jump)) break;
    }
    return NAN;
}

// The speeds of the tries that follow those from `from`. Returns false if any has none to follow.
static bool try_all(Rehearsal *r, int64_t hurdle, Speeds from, Speeds *to) {
    const kine_entrant *e = r->entrant;
    const double gain = e->acceleration * e->dt;
    *to = (Speeds){INFINITY, -INFINITY};
    for (int i = 0; i <= GRID; i++) {
        const double speed = from.low + (from.high - from.low) * i / GRID;
        const double earliest =
            hurdle_position(&r->event->course, hurdle) - speed * lead_time(r) - APEX_TOLERANCE;
        const double stride =
            fabs(speed) * e->dt + gain * lead_time(r); // the mark comes nearer too
        for (int j = 0; j <= GRID; j++) {
            const kine_state state = {.x = earliest + stride * (j + 1e-6) / GRID,
                                      .vx = speed - gain};
            const double next = next_try(
                r, (kine_runner){.state = state, .cleared = hurdle, .hit_index = -1}, hurdle);
            if (isnan(next)) return false;
            *to = (Speeds){fmin(to->low, next - gain),
                           fmax(to->high, fmin(next + gain, e->max_speed))};
        }
    }
    return true;
}

static bool is_always_blown_back(const kine_batch *batch, kine_event event, kine_entrant entrant,
                                 const kine_runner *runner) {
    const double body_width = entrant.body_width, gain = entrant.acceleration * entrant.dt;
    const double frames = fmin(REHEARSED_PER_FRAME_RUN * (double)runner->frames,
                               (double)(event.rules.max_steps - runner->frames) / 2);
    Rehearsal r = {batch, &event, &entrant, (int64_t)frames};
    const double speed = next_try(&r, *runner, runner->cleared);
    if (isnan(speed)) return false;

    event.rules.collision = KINE_SWEPT;
    Speeds from = {speed, speed}, to;
    for (int n = 0; n < MOST_WIDENINGS; n++) {
        entrant.body_width = body_width + fabs(from.high) * entrant.dt / 2;
        if (!try_all(&r, runner->cleared, from, &to)) return false;
        if (to.low >= from.low && to.high <= from.high) return true;
        from.low = fmin(from.low, to.low - gain / 4);
        from.high = fmin(fmax(from.high, to.high + gain / 4), entrant.max_speed);
    }
    return false;
}

bool kine_race_is_endless(const kine_batch *batch, const kine_event *event,
                          const kine_entrant *entrant, const kine_runner *runner, bool any_jumps) {
    const kine_policy *policy = &event->policy;
    kine_entrant e = *entrant;
    if (!any_jumps && !policy->apex && kine_is_grounded(runner) &&
        kine_next_scheduled(policy, runner->frames) == policy->frames.length)
        e.air = (kine_air){.gravity = e.air.gravity}; // it stays on the ground, out of the wind
    if (kine_gets_nowhere(event, &e, runner)) return true;
    return !any_jumps && policy->apex && runner->state.vx < 0 &&
           is_always_blown_back(batch, *event, e, runner);
}
