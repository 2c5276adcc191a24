// One race, a frame at a time.
#include "kine/hurdles/motion.h"
#include "kine/hurdles/referee.h"

kine_runner kine_race_start(const kine_event *event, const kine_entrant *e) {
    if (isnan(e->max_speed + e->start_speed + e->acceleration + e->body_width + e->dt) ||
        kine_air_is_nan(e->air))
        return lost_runner(KINE_OK);
    const kine_runner runner = {.state = {.vx = e->start_speed}, .hit_index = -1};
    return kine_gets_nowhere(event, e, &runner) ? lost_runner(KINE_STEP_LIMIT) : runner;
}

double kine_coming_speed(const kine_entrant *entrant, const kine_runner *runner) {
    return sped_up(runner->state.vx, entrant->acceleration * entrant->dt, entrant->max_speed);
}

double kine_distance_to_hurdle(const kine_course *course, const kine_runner *runner) {
    return runner->cleared < 0 ? NAN : hurdle_position(course, runner->cleared) - runner->state.x;
}

double kine_policy_jump(const kine_event *event, const kine_entrant *entrant,
                        const kine_runner *runner) {
    if (!kine_is_grounded(runner)) return 0;
    const kine_policy *policy = &event->policy;
    if (policy->apex) {
        Body body = body_of(runner->state);
        body.vx = kine_coming_speed(entrant, runner);
        double gravity = entrant->air.gravity;
        return apex_rule(body, hurdle_position(&event->course, runner->cleared),
                         apex_jump_speed(gravity, event->course.hurdle_height), gravity);
    }
    size_t next = kine_next_scheduled(policy, runner->frames);
    bool due =
        next < policy->frames.length && kine_get(policy->frames, next) == (double)runner->frames;
    return due ? kine_get(policy->jump_speeds, next) : 0;
}

void kine_race_frame(const kine_event *event, const kine_entrant *entrant, kine_runner *runner,
                     double jump_speed) {
    const kine_state before = runner->state;
    Body body = body_of(before);
    body.vx = kine_coming_speed(entrant, runner);
    body = take_off(body, jump_speed);
    const kine_method method = event->rules.method;
    const Air air = air_of(entrant->air);
    const kine_law law = (kine_law)law_of(&air);
    if (law != KINE_LAW_VACUUM && runner->status == KINE_OK &&
        runner_overshoots(method, &air, entrant->dt, body))
        runner->status = KINE_OVERSHOOTS;
    body = move_runner(law, method, &air, entrant->dt, body, false);
    runner->state = body_lane(&body, 0);
    runner->frames++;
    if (race_can_tunnel(event, entrant->body_width, fabs(runner->state.x - before.x)))
        runner->status = KINE_TUNNELS;
    kine_referee(event, entrant->body_width, before, runner);
}

double kine_race_advance(const kine_batch *batch, const kine_event *event,
                         const kine_entrant *entrant, kine_runner *runner, int64_t frames,
                         double jump_speed) {
    const bool grounded = kine_is_grounded(runner);
    for (int64_t n = 1; n <= frames && kine_is_running(runner); n++) {
        bool by_hand = n == 1 && grounded && jump_speed > 0;
        double jump = by_hand ? jump_speed : kine_policy_jump(event, entrant, runner);
        kine_race_frame(event, entrant, runner, jump);
        if (jump > 0 || kine_is_grounded(runner) != grounded) return jump;
        if (n % FRAMES_BETWEEN_STOP_CHECKS == 0 && kine_should_stop(batch)) break;
    }
    return 0;
}

void kine_race_path(const kine_batch *batch, const kine_event *event, const kine_entrant *entrant,
                    kine_column t, const kine_state_columns *path) {
    kine_runner runner = kine_race_start(event, entrant);
    for (size_t n = 0; n < t.length; n++) {
        kine_put(t, n, (double)n * entrant->dt);
        kine_put_state(path, n, runner.state);
        if (kine_is_running(&runner))
            kine_race_frame(event, entrant, &runner, kine_policy_jump(event, entrant, &runner));
        else
            runner.state = kine_no_state();
        if ((n + 1) % FRAMES_BETWEEN_STOP_CHECKS == 0 && kine_should_stop(batch)) return;
    }
}
