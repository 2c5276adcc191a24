// The usual end of a frame loop's flight, written down for many flights at once.
#ifndef KINE_FRAMES_LANDINGS_H
#define KINE_FRAMES_LANDINGS_H

#include "kine/frames/results.h"

// The step in which a flight may have landed, and its highest frame until then.
typedef struct {
    Body before, after;
    Lanes frame, dt, apex, apex_frame;
} Landing;

// Whether the summaries are all that is wanted, and a landing takes no more than a straight line.
static inline bool lands_plainly(const kine_fly_frames_args *args, kine_landing landing) {
    return !args->t.data && args->frames.data &&
           (landing == KINE_INTERPOLATE || landing == KINE_WHOLE_FRAME);
}

// Does in lanes what kine_ends_in_step() and put_results() do, for those of the `plain` slots that
// simply came down through level ground. Returns the slots that it has written.
static inline Slots put_plain_landings(const kine_batch *batch, const kine_fly_frames_args *args,
                                       int groups, const Landing *steps, const size_t *elements,
                                       Slots plain) {
    Vector impact[TILE_GROUPS];
    Lanes time[TILE_GROUPS], range[TILE_GROUPS], speed[TILE_GROUPS], angle[TILE_GROUPS];
    Slots landed = 0;
    STAGE(g, groups) {
        const Landing *s = &steps[g];
        Body end = s->after;
        Lanes h = s->dt;
        if (args->rules.landing == KINE_INTERPOLATE)
            h *= cut_at_ground(s->before, &end, s->before.y, end.y);
        time[g] = time_into(s->frame, s->dt, h);
        range[g] = end.x;
        impact[g] = (Vector){end.vx + 0.0, end.vy + 0.0};
        speed[g] = length(impact[g]);
        landed |= slots_where((s->before.y >= 0.0) & (end.y <= 0.0) & body_is_finite(end) &
                                  (s->frame < (double)args->rules.max_steps) & (speed[g] > 1e-100) &
                                  (speed[g] < 1e100),
                              g);
    }
    lanes_angle(false, groups, impact, angle);
    const kine_flight_columns out = args->flight;
    EACH_SLOT(slot, landed & plain) {
        const int g = group_of(slot), lane = lane_of(slot);
        const double apex_time = SLOT(steps, apex_frame, slot) * SLOT(steps, dt, slot);
        kine_put_flight(&out, elements[slot],
                        (kine_flight){LANE(time[g], lane), LANE(range[g], lane),
                                      SLOT(steps, apex, slot), apex_time, LANE(speed[g], lane),
                                      LANE(angle[g], lane), KINE_OK});
        kine_put_count(args->frames, elements[slot], (int64_t)SLOT(steps, frame, slot) + 1);
        kine_put_status(batch, elements[slot], KINE_OK);
    }
    return landed & plain;
}

#endif
