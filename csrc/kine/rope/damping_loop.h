// The loop that keeps only each cycle's widest point. A slot takes the next rope as soon as its own
// is done. Needs the number vocabulary: see frame.h.
#ifndef KINE_ROPE_DAMPING_LOOP_H
#define KINE_ROPE_DAMPING_LOOP_H

#include "kine/rope/slots.h"

enum { FRAMES_BETWEEN_CHECKS = 1024 };

typedef struct {
    Number x, y; // x is taken as positive
} Widest;

typedef struct {
    Rope ropes[GROUPS];
    Widest widest[GROUPS]; // since the last crossing
    Run runs[SLOTS];
    Decay decays[SLOTS];
    int64_t started[SLOTS], deadlines[SLOTS]; // on the clock `now`
    int64_t now, alarm;                       // frames; no deadline comes before the alarm
    size_t next;
    int running;
    const kine_batch *batch;
    const Job *job;
} Crowd;

// The sign of a cross product tells which of two angles is wider, without an arctangent.
KINE_INLINE void widen(Widest *widest, const Rope *r) {
    Number x = size_of(r->x);
    Mask wider = r->crossed | (widest->x * r->y > x * widest->y);
    *widest = (Widest){pick(wider, x, widest->x), pick(wider, r->y, widest->y)};
}

KINE_INLINE void await_crossing(Crowd *c, int s) {
    int64_t left = c->job->damping->max_steps - (c->now - c->started[s]);
    c->deadlines[s] = c->now + (c->decays[s].patience < left ? c->decays[s].patience : left);
    if (c->deadlines[s] < c->alarm) c->alarm = c->deadlines[s];
}

static void refill(Crowd *c, int s) {
    c->running -= c->runs[s].running;
    c->runs[s] = kine_rope_next_run(c->batch, c->job, &c->next, LIMIT);
    load(c->ropes, s, &c->runs[s]);
    if (!c->runs[s].running) return;
    c->running++;
    c->decays[s] = kine_rope_start_decay(c->job->damping, &c->runs[s]);
    c->started[s] = c->now;
    await_crossing(c, s);
}

static void retire(Crowd *c, int s, bool out_of_steps) {
    const Run *run = &c->runs[s];
    if (has_overflowed(c->ropes, s) || out_of_steps) {
        kine_rope_blank_damping(c->job->damping, run->index);
        kine_put_status(c->batch, run->index,
                        has_overflowed(c->ropes, s) ? ON_OVERFLOW : KINE_STEP_LIMIT);
    } else {
        kine_rope_end_decay(c->job->damping, run, &c->decays[s], state_in(c->ropes, s));
        kine_put_status(c->batch, run->index, final_status(c->ropes, s, run));
    }
    refill(c, s);
}

KINE_INLINE void note_crossing(Crowd *c, int s) {
    await_crossing(c, s);
    if (++c->runs[s].crossings % 2 == 0) return;
    double x = (double)SLOT(c->ropes, x, s), px = (double)SLOT(c->ropes, px, s);
    double time = (double)(c->now - c->started[s]) - x / (x - px);
    kine_rope_end_cycle(c->job->damping, &c->runs[s], &c->decays[s], time,
                        (double)SLOT(c->widest, x, s), (double)SLOT(c->widest, y, s));
    if (c->decays[s].cycles >= c->job->damping->cycles) retire(c, s, false);
}

// Each rope is stopped in the very frame of its own deadline, so its neighbours cannot matter.
static void check_deadlines(Crowd *c) {
    c->alarm = c->now + FRAMES_BETWEEN_CHECKS;
    for (int s = 0; s < SLOTS; s++) {
        if (!c->runs[s].running) continue;
        if (c->now >= c->deadlines[s] || has_overflowed(c->ropes, s))
            retire(c, s, c->now - c->started[s] >= c->job->damping->max_steps);
        else if (c->deadlines[s] < c->alarm)
            c->alarm = c->deadlines[s];
    }
}

KINE_INLINE void run_to_alarm(Crowd *c, kine_scheme scheme, kine_rounding rounding) {
    while (c->running && c->now < c->alarm) {
        advance(c->ropes, scheme, rounding);
        c->now++;
        uint64_t crossed = 0;
        EACH(g, GROUPS) crossed |= (uint64_t)mask_bits(c->ropes[g].crossed) << (g * KINE_WIDTH);
        for (; crossed; crossed &= crossed - 1) note_crossing(c, lowest_bit(crossed));
        EACH(g, GROUPS) widen(&c->widest[g], &c->ropes[g]);
    }
}

static void damp_all(const kine_batch *batch, const Job *job) {
    Crowd c = {.alarm = FRAMES_BETWEEN_CHECKS, .batch = batch, .job = job};
    for (int s = 0; s < SLOTS; s++) refill(&c, s);
    const kine_rounding rounding = job->ropes->rounding;
    while (c.running && !kine_should_stop(batch)) {
        // A copy of the loop for each scheme, free of the others' branches.
        // clang-format off
        switch (job->ropes->scheme) {
        case KINE_PULLBACK: run_to_alarm(&c, KINE_PULLBACK, rounding); break;
        case KINE_PROJECT:  run_to_alarm(&c, KINE_PROJECT, rounding);  break;
        case KINE_SHAKE:    run_to_alarm(&c, KINE_SHAKE, rounding);    break;
        default:            run_to_alarm(&c, KINE_SPRING, rounding);   break;
        }
        // clang-format on
        check_deadlines(&c);
    }
}

#endif
