// Frame-loop flights, one per lane. All lanes step together, and as soon as a flight ends the next
// takes its lane. A lane is looked at alone only when it is at or under the ground.
#include "kine/core/air.h"
#include "kine/core/methods.h"
#include "kine/frames/ending.h"

enum { GROUPS = MAX_GROUPS, SLOTS = GROUPS * KINE_WIDTH, TICKS_BETWEEN_CHECKS = 2048 };

typedef struct {
    Air air[GROUPS];
    Lanes dt[GROUPS], apex[GROUPS], apex_tick[GROUPS];
    Body bodies[2][GROUPS]; // before and after the step, by turns
    int64_t tick;           // steps since the batch began
    int64_t launch_tick[SLOTS];
    size_t element[SLOTS];
    uint64_t busy;  // a bit per slot
    size_t waiting; // the next element
    const kine_batch *batch;
    const kine_fly_frames_args *args;
    kine_loop_rules rules;
} Fleet;

static void record(const kine_fly_frames_args *args, size_t i, size_t frame, double t,
                   kine_state s) {
    kine_state_columns path = kine_state_series(&args->path, i);
    kine_put(kine_series(args->t, i), frame, t);
    kine_put_state(&path, frame, s);
}

static void finish(const Fleet *fleet, size_t i, kine_ending ending, double apex,
                   double apex_time) {
    const kine_fly_frames_args *args = fleet->args;
    kine_put_status(fleet->batch, i, ending.status);
    if (args->frames.data) {
        kine_flight flight = kine_no_flight(ending.status);
        if (ending.frames >= 0) flight = kine_landed(ending.time, ending.state, apex, apex_time);
        if (isinf(ending.time)) // a straight line, which every method follows exactly
            flight =
                kine_fly_one(ending.state, kine_get_air(&args->air, i), kine_tolerance_for(1e-9));
        kine_put_flight(&args->flight, i, flight);
        kine_put_count(args->frames, i, ending.frames);
    }
    if (!args->t.data) return;
    if (ending.frames >= 0) record(args, i, (size_t)ending.frames, ending.time, ending.state);
    for (size_t j = (size_t)(ending.frames + 1); j < args->t.length; j++)
        record(args, i, j, NAN, kine_no_state());
}

// Puts the next flight that needs any steps into a slot of `bodies`, or else a body at rest.
static void board(Fleet *fleet, Body *bodies, int slot) {
    const kine_fly_frames_args *args = fleet->args;
    int g = slot / KINE_WIDTH, lane = slot % KINE_WIDTH;
    kine_loop loop = {.rules = fleet->rules};
    kine_state state = {0, 1, 0, 0};
    fleet->busy &= ~(1ULL << slot);
    while (fleet->waiting < fleet->batch->count) {
        size_t i = fleet->waiting++;
        kine_loop own = {kine_get_air(&args->air, i), kine_get(args->dt, i), fleet->rules};
        kine_state launch = kine_get_launch(&args->launch, i);
        kine_ending ending;
        if (kine_ends_at_launch(&own, launch, &ending)) {
            finish(fleet, i, ending, 0, 0);
            continue;
        }
        loop = own;
        state = launch;
        fleet->element[slot] = i;
        fleet->busy |= 1ULL << slot;
        break;
    }
    body_set_lane(&bodies[g], lane, state);
    air_set_lane(&fleet->air[g], lane, loop.air);
    LANE(fleet->dt[g], lane) = loop.dt;
    LANE(fleet->apex[g], lane) = -INFINITY;
    fleet->launch_tick[slot] = fleet->tick + 1;
}

// Looks at the step that the `slots` have just taken, and gives ended flights' lanes to new ones.
static void attend(Fleet *fleet, const Body *before, Body *after, uint64_t slots) {
    for (slots &= fleet->busy; slots; slots &= slots - 1) {
        int slot = lowest_bit(slots), g = slot / KINE_WIDTH, lane = slot % KINE_WIDTH;
        int64_t launched = fleet->launch_tick[slot];
        kine_loop loop = {air_lane(&fleet->air[g], lane), LANE(fleet->dt[g], lane), fleet->rules};
        kine_ending ending;
        if (!kine_ends_in_step(&loop, fleet->tick - launched, body_lane(&before[g], lane),
                               body_lane(&after[g], lane), &ending))
            continue;
        double apex = LANE(fleet->apex[g], lane);
        double apex_time = (LANE(fleet->apex_tick[g], lane) - (double)launched) * loop.dt;
        if (apex < 0) { // it hopped onto a ledge between two frames
            apex = 0;
            apex_time = ending.time;
        }
        finish(fleet, fleet->element[slot], ending, apex, apex_time);
        board(fleet, after, slot);
    }
}

static void record_frames(const Fleet *fleet, const Body *now) {
    for (uint64_t slots = fleet->busy; slots; slots &= slots - 1) {
        int slot = lowest_bit(slots), g = slot / KINE_WIDTH, lane = slot % KINE_WIDTH;
        size_t frame = (size_t)(fleet->tick - fleet->launch_tick[slot]);
        if (frame >= fleet->args->t.length) continue; // it will fail the next check of max_steps
        record(fleet->args, fleet->element[slot], frame, (double)frame * LANE(fleet->dt[g], lane),
               body_lane(&now[g], lane));
    }
}

// A bit for each slot whose flight the vacuum formula sees ending within a step.
KINE_INLINE uint64_t near_ground(const Fleet *fleet, const Body *now, int groups) {
    uint64_t slots = 0;
    EACH(g, groups) {
        Lanes dt = fleet->dt[g], fall = (0.5 * fleet->air[g].gravity * dt - now[g].vy) * dt;
        slots |= (uint64_t)mask_bits(now[g].y <= 1.000001 * fall + 1e-6 * lanes_abs(now[g].vy * dt))
                 << (g * KINE_WIDTH);
    }
    return slots;
}

KINE_INLINE void run(Fleet *fleet, kine_method method, int groups) {
    const bool looks_ahead = fleet->rules.landing == KINE_LOOKAHEAD,
               records = fleet->args->t.data != NULL;
    const Step step = {.force = air_force, .law = fleet->air, .groups = groups, .dt = fleet->dt};
    for (; fleet->busy; fleet->tick++) {
        const Body *now = fleet->bodies[fleet->tick & 1];
        Body *next = fleet->bodies[~fleet->tick & 1];
        Lanes tick = lanes_of((double)fleet->tick);
        EACH(g, groups) {
            fleet->apex_tick[g] =
                lanes_select(now[g].y > fleet->apex[g], tick, fleet->apex_tick[g]);
            fleet->apex[g] = lanes_max(now[g].y, fleet->apex[g]);
        }
        if (records) record_frames(fleet, now);
        take_step(method, step, now, next);

        Mask aloft = next[0].y > 0.0;
        EACH(g, groups) aloft &= next[g].y > 0.0;
        uint64_t slots = looks_ahead ? near_ground(fleet, now, groups) : 0;
        if (!mask_all(aloft)) {
            EACH(g, groups)
                slots |= (uint64_t)mask_bits(mask_not(next[g].y > 0.0)) << (g * KINE_WIDTH);
        }
        if (fleet->tick % TICKS_BETWEEN_CHECKS == TICKS_BETWEEN_CHECKS - 1) {
            if (kine_should_stop(fleet->batch)) return;
            slots = fleet->busy; // for max_steps
        }
        if (slots) attend(fleet, now, next, slots);
    }
}

KINE_KERNEL(kine_fly_frames) {
    Fleet fleet = {.tick = -1, .batch = batch, .args = args, .rules = args->rules};
    if (args->t.data && (int64_t)args->t.length <= fleet.rules.max_steps)
        fleet.rules.max_steps = (int64_t)args->t.length - 1;
    if (fleet.rules.max_steps < 0) return;
    for (int slot = 0; slot < SLOTS; slot++) board(&fleet, fleet.bodies[0], slot);
    fleet.tick = 0;

    if (batch->count <= KINE_WIDTH) {
        run(&fleet, args->rules.method, 1);
        return;
    }
    // clang-format off
    switch (args->rules.method) { // the Euler steps are so short that they get their own loops
    case KINE_EXPLICIT_EULER:      run(&fleet, KINE_EXPLICIT_EULER, GROUPS);      break;
    case KINE_SEMI_IMPLICIT_EULER: run(&fleet, KINE_SEMI_IMPLICIT_EULER, GROUPS); break;
    default:                       run(&fleet, args->rules.method, GROUPS);       break;
    }
    // clang-format on
}
