// Where a runner in mid-race may take off, found by trying each frame on a copy of the race.
#include "kine/hurdles/contact.h"
#include "kine/hurdles/motion.h"

// The frames of all the tries together count against max_steps.
typedef struct {
    const kine_batch *batch;
    const kine_event *event;
    const kine_entrant *entrant;
    int64_t frames_left;
} Rehearsal;

static bool rehearse_frame(Rehearsal *r, kine_runner *runner, double jump_speed) {
    if (!kine_is_running(runner) || r->frames_left <= 0) return false;
    kine_race_frame(r->event, r->entrant, runner, jump_speed);
    if (--r->frames_left % FRAMES_BETWEEN_STOP_CHECKS == 0 && kine_should_stop(r->batch))
        r->frames_left = 0;
    return true;
}

static kine_runner after_landing(Rehearsal *r, kine_runner runner, double jump_speed) {
    if (jump_speed > 0) rehearse_frame(r, &runner, jump_speed);
    while (!kine_is_grounded(&runner) && rehearse_frame(r, &runner, 0)) continue;
    return runner;
}

kine_zone kine_takeoff_zone(const kine_batch *batch, const kine_event *event,
                            const kine_entrant *entrant, kine_runner runner, double jump_speed) {
    kine_zone zone = {-1, -1, NAN, NAN, KINE_OK};
    Rehearsal r = {batch, event, entrant, event->rules.max_steps};
    runner = after_landing(&r, runner, 0);
    const int64_t hurdle = runner.cleared;
    if (hurdle == hurdle_count(&event->course)) return zone;

    while (kine_is_running(&runner) && runner.cleared == hurdle) {
        kine_runner landed = after_landing(&r, runner, jump_speed);
        if (r.frames_left <= 0) return (kine_zone){-1, -1, NAN, NAN, KINE_STEP_LIMIT};
        if (landed.hit_index < 0 && landed.cleared > hurdle) {
            if (zone.first < 0) zone = (kine_zone){runner.frames, 0, runner.state.x, 0, KINE_OK};
            zone.last = runner.frames;
            zone.end = runner.state.x;
        } else if (zone.first >= 0) {
            break;
        }
        rehearse_frame(&r, &runner, 0);
    }
    return zone;
}
