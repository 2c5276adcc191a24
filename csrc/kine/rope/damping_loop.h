// The loop that keeps only each cycle's widest point. A slot takes the next rope as soon as its own
// is done. Needs the number vocabulary: see frame.h.
#ifndef KINE_ROPE_DAMPING_LOOP_H
#define KINE_ROPE_DAMPING_LOOP_H

#include "kine/rope/slots.h"

enum { FRAMES_BETWEEN_CHECKS = 256 };
_Static_assert(SLOTS <= 64, "a set of slots is the bits of a uint64_t");

typedef struct {
    Number x, y; // x is taken as positive
} Point;

typedef struct {
    Rope ropes[GROUPS];
    Point widest[GROUPS], reached[GROUPS]; // since the last crossing, and on the swing before it
    Lanes last_crossing[GROUPS];           // or the release; on the clock `now`
    uint64_t far_side;                     // each crossing flips its slot's bit
    uint64_t touched;                      // the slots that have stood at x = 0 in this cycle
    Run runs[SLOTS];
    Decay decays[SLOTS];
    int64_t started[SLOTS];
    int64_t now, alarm;  // frames; no deadline comes before the alarm
    int running, groups; // slots with a run, and groups that ever had one
    size_t next;
    const kine_batch *batch;
    const Job *job;
} Crowd;

// The sign of a cross product tells which of two angles is wider, without an arctangent.
KINE_INLINE void widen(Point *widest, const Rope *r) {
    Number x = size_of(r->x);
    Mask wider = widest->x * r->y > x * widest->y;
    *widest = (Point){pick(wider, x, widest->x), pick(wider, r->y, widest->y)};
}

// The last frame in which slot s may cross. A crossing can only put it off.
static int64_t deadline(const Crowd *c, int s) {
    int64_t crossed = (int64_t)LANE(c->last_crossing[group_of(s)], lane_of(s));
    int64_t steps_left = c->job->damping->max_steps - (crossed - c->started[s]);
    return crossed + (c->decays[s].patience < steps_left ? c->decays[s].patience : steps_left);
}

static void set_alarm_for(Crowd *c, int s) {
    if (deadline(c, s) < c->alarm) c->alarm = deadline(c, s);
}

static void refill(Crowd *c, int s) {
    c->running -= c->runs[s].running;
    c->runs[s] = kine_rope_next_run(c->batch, c->job, &c->next, LIMIT);
    load(c->ropes, s, &c->runs[s]);
    if (!c->runs[s].running) return;
    c->running++;
    c->decays[s] = kine_rope_start_decay(c->job->damping, &c->runs[s]);
    c->far_side &= ~(UINT64_C(1) << s);
    c->started[s] = c->now;
    LANE(c->last_crossing[group_of(s)], lane_of(s)) = (double)c->now;
    set_alarm_for(c, s);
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

// Each rope is stopped in the very frame of its own deadline, so its neighbours cannot matter.
static void check_deadlines(Crowd *c) {
    c->alarm = c->now + FRAMES_BETWEEN_CHECKS;
    for (int s = 0; s < c->groups * KINE_WIDTH; s++) {
        if (!c->runs[s].running) continue;
        if (c->now >= deadline(c, s) || has_overflowed(c->ropes, s))
            retire(c, s, c->now - c->started[s] >= c->job->damping->max_steps);
        else
            set_alarm_for(c, s);
    }
}

// Step 4 for one group. Returns the slots that crossed.
KINE_INLINE uint64_t pass_bottom(Crowd *c, int g) {
    Rope *r = &c->ropes[g];
    Mask crossed = cross_bottom(r);
    Point was = c->reached[g] = c->widest[g];
    c->widest[g] = (Point){pick(crossed, size_of(r->x), was.x), pick(crossed, r->y, was.y)};
    c->last_crossing[g] = lanes_select(crossed, lanes_of((double)c->now), c->last_crossing[g]);
    c->touched |= (uint64_t)mask_bits(crossed & (r->x == number_of(0))) << (g * KINE_WIDTH);
    return (uint64_t)mask_bits(crossed) << (g * KINE_WIDTH);
}

KINE_INLINE void leave_release_side(Crowd *c, int s) {
    const uint64_t bit = UINT64_C(1) << s;
    Decay *decay = &c->decays[s];
    double x = (double)SLOT(c->ropes, x, s), px = (double)SLOT(c->ropes, px, s);
    double time = (double)(c->now - c->started[s]) - x / (x - px);
    if (px * decay->side < 0 && (c->touched & bit)) {
        // It comes from the far side: a touch of x = 0 flipped its bit, but it had turned back.
        c->far_side &= ~bit;
        if (time - decay->last_crossing > 2 * (double)decay->patience) retire(c, s, false);
        return;
    }
    decay->side = px;
    if (x != 0) c->touched &= ~bit;
    kine_rope_end_cycle(c->job->damping, &c->runs[s], decay, time, (double)SLOT(c->reached, x, s),
                        (double)SLOT(c->reached, y, s));
    if (decay->cycles >= c->job->damping->cycles) retire(c, s, false);
}

KINE_INLINE void run_to_alarm(Crowd *c, kine_scheme scheme, kine_rounding rounding) {
    const int groups = c->groups;
    while (c->running && c->now < c->alarm) {
        Number d[GROUPS];
        EACH(g, groups) {
            widen(&c->widest[g], &c->ropes[g]);
            d[g] = begin_frame(&c->ropes[g], scheme);
        }
        unsigned near_bottom = end_frame(c->ropes, groups, d, scheme, rounding);
        c->now++;

        uint64_t crossed = 0;
        for (; near_bottom; near_bottom &= near_bottom - 1)
            crossed |= pass_bottom(c, lowest_bit(near_bottom));
        c->far_side ^= crossed;
        for (uint64_t leaving = crossed & c->far_side; leaving; leaving &= leaving - 1)
            leave_release_side(c, lowest_bit(leaving));
    }
}

static void damp_all(const kine_batch *batch, const Job *job) {
    Crowd c = {.alarm = FRAMES_BETWEEN_CHECKS, .batch = batch, .job = job};
    for (int s = 0; s < SLOTS; s++) refill(&c, s);
    c.groups = groups_for(c.running);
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
