// Ropes in the lane pool. Needs the number vocabulary: see frame.h.
#ifndef KINE_ROPE_SLOTS_H
#define KINE_ROPE_SLOTS_H

#include "kine/core/pool.h"
#include "kine/rope/frame.h"
#include "kine/rope/job.h"

enum { SLOTS = GROUPS * KINE_WIDTH };
_Static_assert((int)SLOTS <= (int)MAX_SLOTS, "too many groups for the pool");

typedef struct {
    Rope ropes[GROUPS];
    Run runs[SLOTS];
    Pool pool;
    const kine_batch *batch;
    const Job *job;
} Ropes;

static void load(Rope *ropes, int s, const Setup *setup) {
    SLOT(ropes, length, s) = (Scalar)setup->length;
    SLOT(ropes, gravity, s) = (Scalar)setup->gravity;
    SLOT(ropes, pull, s) = (Scalar)setup->pull;
    SLOT(ropes, stiffness, s) = (Scalar)setup->stiffness;
    SLOT(ropes, kick, s) = (Scalar)setup->kick;
    SLOT(ropes, one, s) = (Scalar)setup->one;
    SLOT(ropes, x, s) = (Scalar)setup->start.x;
    SLOT(ropes, y, s) = (Scalar)setup->start.y;
    SLOT(ropes, vx, s) = (Scalar)setup->start.vx;
    SLOT(ropes, vy, s) = (Scalar)setup->start.vy;
    SLOT(ropes, largest, s) = SLOT(ropes, stretched, s) = 0;
    ropes[group_of(s)].spares_divider = spares_divider();
}

// A vacant slot has a weightless bob at rest, to which nothing ever happens.
static void vacate(Ropes *all, int s) {
    all->pool.busy &= ~slot_bit(s);
    load(all->ropes, s, &(Setup){.start = {1, 1, 0, 0}, .length = 2, .one = 1});
}

// Releases the next rope in this slot, if there is one.
static bool refill(Ropes *all, int s) {
    while (pool_refill(&all->pool, s)) {
        if (!kine_rope_start(all->batch, all->job, all->pool.problem[s], LIMIT, &all->runs[s]))
            continue;
        load(all->ropes, s, &all->runs[s].setup);
        return true;
    }
    vacate(all, s);
    return false;
}

KINE_INLINE kine_state state_in(const Rope *ropes, int s) {
    return (kine_state){(double)SLOT(ropes, x, s), (double)SLOT(ropes, y, s),
                        (double)SLOT(ropes, vx, s), (double)SLOT(ropes, vy, s)};
}

KINE_INLINE bool has_overflowed(const Rope *ropes, int s) {
    return (double)SLOT(ropes, largest, s) > LIMIT;
}

// Ends the run in this slot. An overflow below 32 bits only sends it on to the integers.
static void finish(Ropes *all, int s, int status) {
    const int stretched = SLOT(all->ropes, stretched, s) != 0 ? KINE_DOUBT_STRETCHED : 0;
    if (status == KINE_OK) status = status_with(all->runs[s].setup.doubts | stretched);
    if (has_overflowed(all->ropes, s)) status = LIMIT < INT32_MAX ? ROPE_WAITING : KINE_DIVERGED;
    kine_rope_finish(all->batch, all->job, &all->runs[s], status);
}

#endif
