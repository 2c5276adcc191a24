// Many races at once, one in each lane.
//
// In most frames the referee would have nothing to say. So the lanes only move, and watch for the
// few things that could change that: coming low near a hurdle, being blown back to one, the finish,
// and an alarm set for a certain frame.
#include "kine/core/pool.h"
#include "kine/hurdles/motion.h"
#include "kine/hurdles/referee.h"

enum { GROUPS = 4 };
enum { FIRST_LOOK = 2048 }; // the frame in which to ask first whether a race is endless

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

// What only the referee needs, for one slot.
typedef struct {
    int64_t started;   // the reading of the clock
    int64_t next_look; // the frame in which to ask again whether it is endless
    kine_entrant entrant;
    kine_runner runner;
} Record;

typedef struct {
    Group groups[GROUPS];
    Record records[GROUPS * KINE_WIDTH];
    Pool pool;
    Slots overshot; // in some frame of their race
    kine_law law;   // the most general so far
    int64_t clock;  // frames since the batch began
    const kine_batch *batch;
    const kine_races_args *args;
} Races;

static void put_result(const Races *races, int slot) {
    const kine_races_args *args = races->args;
    const kine_runner *runner = &races->records[slot].runner;
    const size_t i = races->pool.problem[slot];
    double time = (double)runner->frames * kine_get(args->entrants.dt, i);
    kine_put_flag(args->finished, i, runner->finished);
    kine_put_count(args->cleared, i, runner->cleared);
    kine_put_count(args->hit_index, i, runner->hit_index);
    kine_put_count(args->frames, i, runner->frames);
    kine_put(args->time, i, runner->frames < 0 ? NAN : time);
    kine_put(args->x, i, runner->state.x);
    kine_put_status(races->batch, i, runner->status);
}

static void set_watch(Races *races, int slot) {
    const kine_event *event = &races->args->event;
    const kine_course *course = &event->course;
    const Record *record = &races->records[slot];
    const kine_runner *runner = &record->runner;
    const double width = record->entrant.body_width;
    int64_t ahead = first_in_reach(course, width, runner->state.x, runner->cleared);
    SLOT(races->groups, safe_until, slot) = obstacle_at(course, ahead, width).front;
    SLOT(races->groups, safe_from, slot) =
        runner->cleared > 0 ? obstacle_at(course, runner->cleared - 1, width).back : -INFINITY;
    SLOT(races->groups, hurdle_x, slot) = hurdle_position(course, runner->cleared);

    double alarm = fmin((double)event->rules.max_steps, (double)record->next_look);
    if (!event->policy.apex) {
        const kine_policy *policy = &event->policy;
        size_t next = kine_next_scheduled(policy, runner->frames);
        double frame = next < policy->frames.length ? kine_get(policy->frames, next) : INFINITY;
        bool due = frame == (double)runner->frames;
        SLOT(races->groups, jump_speed, slot) = due ? kine_get(policy->jump_speeds, next) : 0;
        if (frame < alarm) alarm = due ? frame + 1 : frame;
    }
    SLOT(races->groups, alarm, slot) = (double)record->started + alarm;
}

static void load(Races *races, int slot, const kine_entrant *entrant, double jump_speed) {
    Group *group = &races->groups[group_of(slot)];
    const int lane = lane_of(slot);
    body_set_lane(&group->body, lane, (kine_state){.vx = entrant->start_speed});
    air_set_lane(&group->air, lane, entrant->air);
    LANE(group->dt, lane) = entrant->dt;
    LANE(group->gain, lane) = entrant->acceleration * entrant->dt;
    LANE(group->max_speed, lane) = entrant->max_speed;
    LANE(group->jump_speed, lane) = jump_speed;
    LANE(group->longest_step, lane) = 0;
    LANE(group->hurdle_x, lane) = LANE(group->safe_until, lane) = INFINITY;
    LANE(group->alarm, lane) = INFINITY;
    races->overshot &= ~slot_bit(slot);
}

// Starts the next race in this slot. With none left, the slot stands still and never calls.
static void refill(Races *races, int slot) {
    const kine_event *event = &races->args->event;
    while (pool_refill(&races->pool, slot)) {
        kine_entrant entrant = kine_get_entrant(&races->args->entrants, races->pool.problem[slot]);
        races->records[slot] =
            (Record){races->clock, FIRST_LOOK, entrant, kine_race_start(event, &entrant)};
        if (!kine_is_running(&races->records[slot].runner)) {
            put_result(races, slot);
            continue;
        }
        const kine_law law = kine_law_of(entrant.air);
        if (law > races->law) races->law = law;
        load(races, slot, &entrant,
             apex_jump_speed(entrant.air.gravity, event->course.hurdle_height));
        set_watch(races, slot);
        return;
    }
    load(races, slot, &(kine_entrant){.air = {.gravity = 1}}, 0);
}

static void call_referee(Races *races, int slot, kine_state before) {
    const kine_event *event = &races->args->event;
    Record *record = &races->records[slot];
    kine_runner *runner = &record->runner;
    runner->state = body_lane(&races->groups[group_of(slot)].body, lane_of(slot));
    runner->frames = races->clock - record->started;
    if (races->overshot & slot_bit(slot)) runner->status = KINE_OVERSHOOTS;
    if (race_can_tunnel(event, record->entrant.body_width, SLOT(races->groups, longest_step, slot)))
        runner->status = KINE_TUNNELS;
    kine_referee(event, record->entrant.body_width, before, runner);
    if (kine_is_running(runner) && runner->frames >= record->next_look) {
        record->next_look += record->next_look / 4;
        if (kine_race_is_endless(races->batch, event, &record->entrant, runner, false))
            *runner = lost_runner(KINE_STEP_LIMIT);
    }
    if (kine_is_running(runner)) {
        set_watch(races, slot);
        return;
    }
    put_result(races, slot);
    refill(races, slot);
}

KINE_INLINE void run_frames(Races *races, kine_method method) {
    const kine_event *event = &races->args->event;
    const double finish = event->course.length, top = event->course.hurdle_height;
    const bool apex = event->policy.apex;
    const int groups = races->pool.groups;
    for (int n = 0; n < FRAMES_BETWEEN_STOP_CHECKS && races->pool.busy; n++) {
        const double clock = (double)++races->clock;
        Body before[GROUPS];
        Slots calling = 0;
        EACH(g, groups) {
            Group *group = &races->groups[g];
            const Lanes x = group->body.x, y = group->body.y;
            Body b = group->body;
            b.vx = sped_up(b.vx, group->gain, group->max_speed);
            b = take_off(b,
                         apex ? apex_rule(b, group->hurdle_x, group->jump_speed, group->air.gravity)
                              : group->jump_speed);
            Mask call = group->alarm <= clock;
            if (races->law == KINE_LAW_VACUUM) {
                b = move_runner(KINE_LAW_VACUUM, method, &group->air, group->dt, b, true);
            } else {
                Mask overshoots = runner_overshoots(method, &group->air, group->dt, b);
                b = move_runner(races->law, method, &group->air, group->dt, b, false);
                races->overshot |= slots_where(overshoots, g);
                call |= lanes_is_nan(b.x);
                if (mask_any(b.x < x)) // blown back
                    call |= (b.x < x) & ((b.x <= group->safe_from) | (x > group->safe_until));
            }
            group->body = b;
            group->longest_step = lanes_max(lanes_abs(b.x - x), group->longest_step);

            call |= (b.x >= finish) | ((b.x > group->safe_until) & (lanes_min(y, b.y) < top));
            calling |= slots_where(call, g);
            before[g].x = x;
            before[g].y = y;
        }
        EACH_SLOT(slot, calling) {
            call_referee(races, slot,
                         (kine_state){.x = SLOT(before, x, slot), .y = SLOT(before, y, slot)});
        }
    }
}

KINE_KERNEL(kine_races) {
    Races races = {.batch = batch, .args = args};
    pool_open(&races.pool, batch->count, GROUPS);
    EACH_SLOT(slot, pool_vacant(&races.pool)) refill(&races, slot);
    const kine_method method = args->event.rules.method;
    while (races.pool.busy && !kine_should_stop(batch)) {
        // The two methods that games use get loops of their own, with no switch inside.
        if (method == KINE_EXPLICIT_EULER)
            run_frames(&races, KINE_EXPLICIT_EULER);
        else if (method == KINE_SEMI_IMPLICIT_EULER)
            run_frames(&races, KINE_SEMI_IMPLICIT_EULER);
        else
            run_frames(&races, method);
    }
}
