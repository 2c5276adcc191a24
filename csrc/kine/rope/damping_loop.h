// The loop that keeps only each cycle's widest point. Needs the number vocabulary: see frame.h.
#ifndef KINE_ROPE_DAMPING_LOOP_H
#define KINE_ROPE_DAMPING_LOOP_H

#include "kine/rope/slots.h"

enum { FRAMES_BETWEEN_CHECKS = 256 };

typedef struct {
    Number x, y; // x is taken as positive
} Point;

// What is gathered between two crossings.
typedef struct {
    Point widest;
    Lanes energy; // of a thread, summed over the frames, if the budget wants it
    Lanes began;  // on the clock `now`
} HalfSwing;

typedef struct {
    Ropes all;
    HalfSwing present[GROUPS], last[GROUPS];
    Slots far_side; // each crossing flips its slot's bit
    Slots touched;  // have stood at x = 0 in this cycle
    Slots topped;   // have met x = 0 above the pivot since their last crossing
    Decay decays[SLOTS];
    int64_t started[SLOTS];
    int64_t now, alarm; // frames; no deadline comes before the alarm
} Swings;

// The sign of a cross product tells which of two angles is wider, without an arctangent.
KINE_INLINE void widen(Point *widest, Point p) {
    Mask wider = widest->x * p.y > p.x * widest->y;
    *widest = (Point){pick(wider, p.x, widest->x), pick(wider, p.y, widest->y)};
}

// The last frame in which slot s may cross. A crossing can only put it off.
static int64_t deadline(const Swings *c, int s) {
    int64_t crossed = (int64_t)SLOT(c->present, began, s);
    int64_t steps_left = c->all.job->damping->max_steps - (crossed - c->started[s]);
    return crossed + (c->decays[s].patience < steps_left ? c->decays[s].patience : steps_left);
}

static void set_alarm_for(Swings *c, int s) {
    if (deadline(c, s) < c->alarm) c->alarm = deadline(c, s);
}

static void release(Swings *c, int s) {
    if (!refill(&c->all, s)) return;
    c->decays[s] = kine_rope_start_decay(c->all.job->damping, &c->all.runs[s]);
    c->far_side &= ~slot_bit(s);
    c->touched &= ~slot_bit(s);
    c->topped &= ~slot_bit(s);
    c->started[s] = c->now;
    SLOT(c->present, began, s) = (double)c->now;
    SLOT(c->present, energy, s) = 0;
    set_alarm_for(c, s);
}

static void retire(Swings *c, int s, int status) {
    const kine_rope_damping_args *args = c->all.job->damping;
    if (has_overflowed(c->all.ropes, s) || status != KINE_OK) {
        kine_rope_blank_damping(c->all.batch, args, c->all.runs[s].index);
    } else {
        const HalfSwing *half = SLOT(c->present, began, s) < (double)c->now ? c->present : c->last;
        const double energy = SLOT(half, energy, s) / ((double)c->now - SLOT(half, began, s));
        kine_rope_end_decay(c->all.batch, args, &c->all.runs[s], &c->decays[s],
                            state_in(c->all.ropes, s), energy);
    }
    finish(&c->all, s, status);
    release(c, s);
}

// Each rope is stopped in the very frame of its own deadline, so its neighbours cannot matter.
static void check_deadlines(Swings *c) {
    c->alarm = c->now + FRAMES_BETWEEN_CHECKS;
    EACH_SLOT(s, c->all.pool.busy) {
        const bool out_of_steps = c->now - c->started[s] >= c->all.job->damping->max_steps;
        if (c->now >= deadline(c, s) || has_overflowed(c->all.ropes, s))
            retire(c, s, out_of_steps ? KINE_STEP_LIMIT : KINE_OK);
        else
            set_alarm_for(c, s);
    }
}

// Step 4 for one group. Returns the slots that crossed.
KINE_INLINE Slots pass_bottom(Swings *c, int g, bool with_energy) {
    Rope *r = &c->all.ropes[g];
    HalfSwing *half = &c->present[g];
    const Number zero = number_of(0);
    const Mask crossed = cross_bottom(r);
    c->last[g].widest = half->widest;
    if (with_energy) {
        c->last[g] = *half;
        half->energy = lanes_select(crossed, lanes_of(0), half->energy);
    }
    half->widest =
        (Point){pick(crossed, size_of(r->x), half->widest.x), pick(crossed, r->y, half->widest.y)};
    half->began = lanes_select(crossed, lanes_of((double)c->now), half->began);
    c->touched |= slots_where(crossed & (r->x == zero), g);
    c->topped |= slots_where((r->y >= zero) & (r->x * r->px <= zero), g);
    return slots_where(crossed, g);
}

// A cycle ends as the bob leaves the release side. One that goes over the top may never do so.
KINE_INLINE void note_crossing(Swings *c, int s) {
    const kine_rope_damping_args *args = c->all.job->damping;
    const Slots bit = slot_bit(s);
    Decay *decay = &c->decays[s];
    const double x = (double)SLOT(c->all.ropes, x, s), px = (double)SLOT(c->all.ropes, px, s);
    Crossing crossing = {.time = (double)(c->now - c->started[s]) - x / (x - px),
                         .wide_x = (double)SLOT(c->last, widest.x, s),
                         .wide_y = (double)SLOT(c->last, widest.y, s),
                         .leaves = c->far_side & bit};
    // Whether it comes from the side that the last crossing left.
    const bool came_round = crossing.leaves ? px * decay->side < 0 : px * decay->side > 0;
    if (came_round && (c->topped & bit)) {
        c->far_side ^= bit;
        crossing.leaves = !crossing.leaves;
        crossing.went_over = true;
    } else if (!crossing.leaves) {
        return;
    } else if (came_round && (c->touched & bit)) {
        // A touch of x = 0 flipped its bit, but it had turned back to the far side.
        c->far_side &= ~bit;
        if (crossing.time - decay->last_crossing > 2 * (double)decay->patience)
            retire(c, s, KINE_OK);
        return;
    }
    if (crossing.leaves) decay->side = px;
    if (x != 0) c->touched &= ~bit;
    kine_rope_end_cycle(args, &c->all.runs[s], decay, &crossing);
    if (decay->cycles >= args->cycles) retire(c, s, KINE_OK);
}

// Steps 1 to 3 for some groups. Returns a bit for each that needs step 4.
KINE_INLINE unsigned move_groups(Swings *c, int first, int groups, kine_scheme scheme,
                                 bool with_energy) {
    Rope *ropes = c->all.ropes + first;
    HalfSwing *halves = c->present + first;
    Number d[GROUPS];
    Point before[GROUPS];
    EACH(g, groups) {
        before[g] = (Point){size_of(ropes[g].x), ropes[g].y};
        d[g] = begin_frame(&ropes[g], scheme);
    }
    EACH(g, groups) widen(&halves[g].widest, before[g]); // while the square roots are under way
    unsigned near_bottom = end_frame(ropes, groups, d, scheme, c->all.job->ropes->rounding);
    if (with_energy)
        EACH(g, groups) halves[g].energy += thread_energy(&ropes[g]);
    return near_bottom << first;
}

KINE_INLINE void pass_bottoms(Swings *c, unsigned near_bottom, bool with_energy) {
    if (!near_bottom) return;
    Slots crossed = 0;
    for (; near_bottom; near_bottom &= near_bottom - 1)
        crossed |= pass_bottom(c, lowest_bit(near_bottom), with_energy);
    c->far_side ^= crossed;
    EACH_SLOT(s, crossed & (c->far_side | c->topped)) note_crossing(c, s);
    c->topped &= ~crossed;
}

// Crossings come at no regular time, so the CPU guesses their branches wrong and loses its work in
// hand. The groups therefore take turns in two teams: while one divides, the other's crossings are
// seen to. The second team's are a turn late, and the clock waits for them.
KINE_INLINE void take_turns(Swings *c, kine_scheme scheme, int groups) {
    const int rest = groups / 2, split = groups - rest;
    const bool with_energy = scheme == KINE_SPRING && c->all.job->damping->lost.data;
    unsigned second = 0;
    while (c->all.pool.busy && c->now < c->alarm) {
        const unsigned first = move_groups(c, 0, split, scheme, with_energy);
        pass_bottoms(c, second, with_energy);
        c->now++;
        second = move_groups(c, split, rest, scheme, with_energy);
        pass_bottoms(c, first, with_energy);
    }
    pass_bottoms(c, second, with_energy);
}

// With AVX-512's 32 registers, a full pool gains from a copy in which the teams are unrolled. The
// other schemes need more registers still, and would only take longer to compile.
KINE_INLINE void run_to_alarm(Swings *c, kine_scheme scheme) {
    if (KINE_WIDTH == 8 && scheme == KINE_PROJECT && c->all.pool.groups == GROUPS)
        take_turns(c, scheme, GROUPS);
    else
        take_turns(c, scheme, c->all.pool.groups);
}

static void damp_all(const kine_batch *batch, const Job *job) {
    Swings c = {.all = {.batch = batch, .job = job}, .alarm = FRAMES_BETWEEN_CHECKS};
    pool_open(&c.all.pool, job->queue->count, GROUPS);
    EACH_SLOT(s, pool_vacant(&c.all.pool)) release(&c, s);
    while (c.all.pool.busy && !kine_should_stop(batch)) {
        // A copy of the loop for each scheme, free of the others' branches.
        // clang-format off
        switch (job->ropes->scheme) {
        case KINE_PULLBACK: run_to_alarm(&c, KINE_PULLBACK); break;
        case KINE_PROJECT:  run_to_alarm(&c, KINE_PROJECT);  break;
        case KINE_SHAKE:    run_to_alarm(&c, KINE_SHAKE);    break;
        default:            run_to_alarm(&c, KINE_SPRING);   break;
        }
        // clang-format on
        check_deadlines(&c);
    }
}

#endif
