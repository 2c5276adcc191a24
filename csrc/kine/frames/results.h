// How kine_fly_frames reads a flight and writes it down, whether a method or a game's own loop flew
// it.
#ifndef KINE_FRAMES_RESULTS_H
#define KINE_FRAMES_RESULTS_H

#include "kine/core/air.h"
#include "kine/core/elementary.h"
#include "kine/core/pool.h"
#include "kine/frames/ending.h"
#include "kine/frames/frame.h"

// A flight that has more points than its series hold counts as passing max_steps.
static inline kine_loop_rules rules_for_path(const kine_fly_frames_args *args) {
    kine_loop_rules rules = args->rules;
    if (args->t.data && (int64_t)args->t.length <= rules.max_steps)
        rules.max_steps = (int64_t)args->t.length - 1;
    return rules;
}

// Whether the flights differ in nothing but their launches.
static inline bool has_one_world(const kine_fly_frames_args *args) {
#define KINE_FIELD(name) args->air.name.stride == 0 &&
    return KINE_AIR_FIELDS(KINE_FIELD)
    args->dt.stride == 0 && args->ground_angle.stride == 0;
#undef KINE_FIELD
}

KINE_INLINE void read_loop(kine_loop *loop, const kine_fly_frames_args *args, size_t i) {
#define KINE_FIELD(name) loop->air.name = args->air.name.data ? kine_get(args->air.name, i) : 0;
    KINE_AIR_FIELDS(KINE_FIELD)
#undef KINE_FIELD
    loop->dt = kine_get(args->dt, i);
    const bool is_level = !args->ground_angle.data || kine_get(args->ground_angle, i) == 0;
    loop->slope = is_level ? 0 : kine_get_slope(args->ground_angle, i, args->flight.degrees);
}

// With gravity and no NaN, such a launch is sure not to be one of kine_ends_at_launch().
KINE_INLINE bool is_plainly_off(const kine_loop *loop, double y, double vy) {
    return y > 0 || (y == 0 && vy > 0 && loop->slope == 0);
}

static inline void record(const kine_fly_frames_args *args, size_t i, int64_t frame, double t,
                          kine_state s) {
    if (frame >= (int64_t)args->t.length) return; // as are all, if no path is wanted
    kine_state_columns path = kine_state_series(&args->path, i);
    kine_put(kine_series(args->t, i), (size_t)frame, t);
    kine_put_state(&path, (size_t)frame, s);
}

// A flight whose highest frame was `apex`, with no impact yet.
static inline kine_flight summary_of(const kine_ending *ending, kine_peak apex) {
    // It may land above all its frames: on a rising slope, or by a hop onto a ledge.
    if (ending->state.y > apex.y) apex = (kine_peak){ending->state.y, ending->time};
    return (kine_flight){ending->time, ending->state.x, apex.y, apex.t, NAN, NAN, KINE_OK};
}

// Gives a poolful of summaries their impacts as kine_landed() does, in lanes wherever the numbers
// are ordinary.
static void add_impacts(int count, const kine_ending *endings, kine_flight *summaries) {
    const int groups = group_of(count + KINE_WIDTH - 1);
    Vector impact[TILE_GROUPS] = {0};
    for (int slot = 0; slot < count; slot++) {
        SLOT(impact, x, slot) = endings[slot].state.vx + 0.0;
        SLOT(impact, y, slot) = endings[slot].state.vy + 0.0;
    }
    Lanes speed[TILE_GROUPS], angle[TILE_GROUPS];
    EACH(g, groups) speed[g] = length(impact[g]);
    lanes_angle(false, groups, impact, angle);
    for (int slot = 0; slot < count; slot++) {
        kine_flight *s = &summaries[slot];
        s->impact_speed = LANE(speed[group_of(slot)], lane_of(slot));
        s->impact_angle = LANE(angle[group_of(slot)], lane_of(slot));
        if (!(s->impact_speed > 1e-100 && s->impact_speed < 1e100))
            *s = kine_landed(s->time, endings[slot].state, s->apex, s->apex_time);
    }
}

// Writes all that is wanted of flight i. Its `summary` is needed only if it has landed.
static void put_results(const kine_batch *batch, const kine_fly_frames_args *args, size_t i,
                        const kine_loop *loop, const kine_ending *ending,
                        const kine_flight *summary) {
    kine_put_status(batch, i, ending->status);
    if (args->frames.data) {
        kine_flight flight = ending->frames >= 0 ? *summary : kine_no_flight(ending->status);
        if (isinf(ending->time)) // a straight line, which every method follows exactly
            flight = kine_fly_to_slope(ending->state, loop->air, loop->slope, (kine_tolerance){0});
        kine_put_flight(&args->flight, i, flight);
        kine_put_count(args->frames, i, ending->frames);
    }
    if (!args->t.data) return;
    if (ending->frames >= 0) record(args, i, ending->frames, ending->time, ending->state);
    const kine_column series[] = {args->t, args->path.x, args->path.y, args->path.vx,
                                  args->path.vy};
    for (size_t k = 0; k < sizeof series / sizeof *series; k++)
        kine_blank_series(batch, kine_series(series[k], i), (size_t)(ending->frames + 1));
}

// Writes down one flight by itself.
KINE_APART void put_ending(const kine_batch *batch, const kine_fly_frames_args *args, size_t i,
                           const kine_loop *loop, const kine_ending *ending, kine_peak apex) {
    kine_flight summary = summary_of(ending, apex);
    add_impacts(1, ending, &summary);
    put_results(batch, args, i, loop, ending, &summary);
}

#endif
