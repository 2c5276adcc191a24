// Many races at once, one in each lane.
//
// In most frames the referee would have nothing to say. So the lanes only move, and watch for the
// few things that could change that: coming low near a hurdle, being blown back to one, the finish,
// and an alarm set for a certain frame. A lane whose race is over takes the next one at once.
#include "kine/hurdles/motion.h"
#include "kine/hurdles/referee.h"

enum { GROUPS = 4 };

// What the frame loop reads and writes.
typedef struct {
    Body body;
    Air air;
    Lanes dt, gain, max_speed;
    Lanes jump_speed;   // the apex rule's usual one, or the schedule's for the coming frame
    Lanes hurdle_x;     // of the first hurdle not cleared
    Lanes safe_until;   // the x up to which there is nothing to hit
    Lanes safe_from;    // and the x back to which there is nothing to hit or to count again
    Lanes alarm;        // the reading of the clock at which to call the referee in any case
    Lanes longest_step; // m
} Group;

// What only the referee needs, for one lane.
typedef struct {
    size_t element;
    int64_t started; // the reading of the clock
    double body_width;
    kine_runner runner;
} Entry;

typedef struct {
    Group groups[GROUPS];
    Entry entries[GROUPS][KINE_WIDTH];
    const kine_batch *batch;
    const kine_races_args *args;
    int64_t clock; // frames since the batch began
    size_t next_element;
    int running;
    bool any_drag;
} Track;

static void put_result(const Track *track, size_t i, const kine_runner *runner) {
    const kine_races_args *args = track->args;
    double time = (double)runner->frames * kine_get(args->entrants.dt, i);
    kine_put_flag(args->finished, i, runner->finished);
    kine_put_count(args->cleared, i, runner->cleared);
    kine_put_count(args->hit_index, i, runner->hit_index);
    kine_put_count(args->frames, i, runner->frames);
    kine_put(args->time, i, runner->frames < 0 ? NAN : time);
    kine_put(args->x, i, runner->state.x);
    kine_put_status(track->batch, i, runner->status);
}

static void set_watch(const kine_event *event, const Entry *entry, Group *group, int lane) {
    const kine_course *course = &event->course;
    const kine_runner *runner = &entry->runner;
    int64_t ahead = first_in_reach(course, entry->body_width, runner->state.x, runner->cleared);
    LANE(group->safe_until, lane) = obstacle_at(course, ahead, entry->body_width).front;
    LANE(group->safe_from, lane) =
        runner->cleared > 0 ? obstacle_at(course, runner->cleared - 1, entry->body_width).back
                            : -INFINITY;
    LANE(group->hurdle_x, lane) = hurdle_position(course, runner->cleared);

    double alarm = (double)event->rules.max_steps;
    if (!event->policy.apex) {
        const kine_policy *policy = &event->policy;
        size_t next = kine_next_scheduled(policy, runner->frames);
        double frame = next < policy->frames.length ? kine_get(policy->frames, next) : INFINITY;
        bool due = frame == (double)runner->frames;
        LANE(group->jump_speed, lane) = due ? kine_get(policy->jump_speeds, next) : 0;
        if (frame < alarm) alarm = due ? frame + 1 : frame;
    }
    LANE(group->alarm, lane) = (double)entry->started + alarm;
}

static void set_lane(Group *group, int lane, const kine_entrant *entrant, double jump_speed) {
    body_set_lane(&group->body, lane, (kine_state){.vx = entrant->start_speed});
    air_set_lane(&group->air, lane, entrant->air);
    LANE(group->dt, lane) = entrant->dt;
    LANE(group->gain, lane) = entrant->acceleration * entrant->dt;
    LANE(group->max_speed, lane) = entrant->max_speed;
    LANE(group->jump_speed, lane) = jump_speed;
    LANE(group->longest_step, lane) = 0;
    LANE(group->hurdle_x, lane) = LANE(group->safe_until, lane) = INFINITY;
    LANE(group->alarm, lane) = INFINITY;
}

// Starts the next race in this lane. With none left, the lane stands still and never calls.
static void fill_lane(Track *track, int g, int lane) {
    const kine_event *event = &track->args->event;
    Group *group = &track->groups[g];
    while (track->next_element < track->batch->count) {
        size_t i = track->next_element++;
        kine_entrant entrant = kine_get_entrant(&track->args->entrants, i);
        kine_runner runner = kine_race_start(event, &entrant);
        if (!kine_is_running(&runner)) {
            put_result(track, i, &runner);
            continue;
        }
        track->entries[g][lane] = (Entry){i, track->clock, entrant.body_width, runner};
        track->any_drag |= kine_has_drag(entrant.air);
        track->running++;
        set_lane(group, lane, &entrant,
                 apex_jump_speed(entrant.air.gravity, event->course.hurdle_height));
        set_watch(event, &track->entries[g][lane], group, lane);
        return;
    }
    set_lane(group, lane, &(kine_entrant){.air = {.gravity = 1}}, 0);
}

static void call_referee(Track *track, int g, int lane, kine_state before) {
    const kine_event *event = &track->args->event;
    Group *group = &track->groups[g];
    Entry *entry = &track->entries[g][lane];
    kine_runner *runner = &entry->runner;
    runner->state = body_lane(&group->body, lane);
    runner->frames = track->clock - entry->started;
    if (race_can_tunnel(event, entry->body_width, LANE(group->longest_step, lane)))
        runner->status = KINE_TUNNELS;
    kine_referee(event, entry->body_width, before, runner);
    if (kine_is_running(runner)) {
        set_watch(event, entry, group, lane);
        return;
    }
    put_result(track, entry->element, runner);
    track->running--;
    fill_lane(track, g, lane);
}

KINE_INLINE void run_frames(Track *track, kine_method method) {
    const kine_event *event = &track->args->event;
    const double finish = event->course.length, top = event->course.hurdle_height;
    const bool apex = event->policy.apex;
    for (int n = 0; n < FRAMES_BETWEEN_STOP_CHECKS && track->running > 0; n++) {
        const double clock = (double)++track->clock;
        EACH(g, GROUPS) {
            Group *group = &track->groups[g];
            const Lanes x = group->body.x, y = group->body.y;
            Body b = group->body;
            b.vx = sped_up(b.vx, group->gain, group->max_speed);
            b = take_off(b,
                         apex ? apex_rule(b, group->hurdle_x, group->jump_speed, group->air.gravity)
                              : group->jump_speed);
            Mask call = group->alarm <= clock;
            if (track->any_drag) {
                b = move_in_air(method, &group->air, group->dt, b);
                call |= mask_not(body_is_finite(b));
                if (mask_any(b.x < x)) // blown back
                    call |= (b.x < x) & ((b.x <= group->safe_from) | (x > group->safe_until));
            } else {
                b = move_in_vacuum(method, &group->air, group->dt, b);
            }
            group->body = b;
            group->longest_step = lanes_max(lanes_abs(b.x - x), group->longest_step);

            call |= (b.x >= finish) | ((b.x > group->safe_until) & (lanes_min(y, b.y) < top));
            if (!mask_any(call)) continue;
            Body before = {.x = x, .y = y};
            for (unsigned lanes = mask_bits(call); lanes; lanes &= lanes - 1)
                call_referee(track, g, lowest_bit(lanes), body_lane(&before, lowest_bit(lanes)));
        }
    }
}

KINE_KERNEL(kine_races) {
    Track track = {.batch = batch, .args = args};
    EACH(g, GROUPS) {
        for (int lane = 0; lane < KINE_WIDTH; lane++) fill_lane(&track, g, lane);
    }
    const kine_method method = args->event.rules.method;
    while (track.running > 0 && !kine_should_stop(batch)) {
        // The two methods that games use get loops of their own, with no switch inside.
        if (method == KINE_EXPLICIT_EULER)
            run_frames(&track, KINE_EXPLICIT_EULER);
        else if (method == KINE_SEMI_IMPLICIT_EULER)
            run_frames(&track, KINE_SEMI_IMPLICIT_EULER);
        else
            run_frames(&track, method);
    }
}
