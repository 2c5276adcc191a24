// The loop that records every frame. Needs the number vocabulary: see frame.h.
#ifndef KINE_ROPE_SWING_LOOP_H
#define KINE_ROPE_SWING_LOOP_H

#include "kine/rope/slots.h"

// Frames are gathered and then written rope by rope, so that the writes run along memory.
enum { GATHERED = 16 };

KINE_INLINE Sample sample_in(const Rope *ropes, const Mask *crossed, int s) {
    return (Sample){state_in(ropes, s), (int)SLOT(ropes, pulls, s),
                    mask_lane(ropes[group_of(s)].taut, lane_of(s)),
                    mask_lane(crossed[group_of(s)], lane_of(s))};
}

KINE_INLINE void take_frame(const kine_ropes *how, Rope *ropes, int groups, Mask *crossed) {
    Number d[GROUPS];
    EACH(g, groups) d[g] = begin_frame(&ropes[g], how->scheme);
    (void)end_frame(ropes, groups, d, how->scheme, how->rounding);
    EACH(g, groups) crossed[g] = cross_bottom(&ropes[g]);
}

// Takes the first `used` slots through all their frames.
static void swing_together(const kine_batch *batch, const kine_rope_swing_args *args, Rope *ropes,
                           Run *runs, int used) {
    const size_t length = args->t.length;
    Sample samples[SLOTS][GATHERED];
    Mask crossed[GROUPS];
    memset(crossed, 0, sizeof crossed);
    for (size_t first = 0; first < length; first += GATHERED) {
        if (first / GATHERED % 16 == 0 && kine_should_stop(batch)) return;
        size_t count = length - first < GATHERED ? length - first : GATHERED, good[SLOTS] = {0};
        for (size_t k = 0; k < count; k++) {
            if (first + k > 0) take_frame(&args->ropes, ropes, groups_for(used), crossed);
            for (int s = 0; s < used; s++)
                if (!has_overflowed(ropes, s)) samples[s][good[s]++] = sample_in(ropes, crossed, s);
        }
        for (int s = 0; s < used; s++) {
            if (!runs[s].running) continue;
            kine_rope_record(args, &runs[s], first, samples[s], good[s]);
            if (good[s] == count) continue;
            kine_rope_blank_swing(args, runs[s].index, first + good[s]);
            kine_put_status(batch, runs[s].index, ON_OVERFLOW);
            runs[s].running = false;
            load(ropes, s, &runs[s]);
        }
    }
    for (int s = 0; s < used; s++)
        if (runs[s].running)
            kine_put_status(batch, runs[s].index, final_status(ropes, s, &runs[s]));
}

static void swing_all(const kine_batch *batch, const Job *job) {
    for (size_t next = 0; next < batch->count && !kine_should_stop(batch);) {
        Rope ropes[GROUPS];
        Run runs[SLOTS];
        memset(ropes, 0, sizeof ropes);
        int used = 0;
        for (int s = 0; s < SLOTS; s++) {
            runs[s] = kine_rope_next_run(batch, job, &next, LIMIT);
            load(ropes, s, &runs[s]);
            used += runs[s].running;
        }
        if (used) swing_together(batch, job->swing, ropes, runs, used);
    }
}

#endif
