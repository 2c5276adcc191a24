// The lane pool: problems that take unequal times share the lanes. As soon as one ends, the next
// takes its place, so no lane waits for its neighbours.
//
// A kernel keeps its numbers in arrays of groups. A slot is one lane of one group, and a set of
// slots is the bits of an integer. The pool knows which slots are busy, and with which problems.
#ifndef KINE_POOL_H
#define KINE_POOL_H

#include "kine/core/kernel.h"

typedef uint64_t Slots;
enum { MAX_SLOTS = 64 };

typedef struct {
    size_t waiting, count; // the next problem, and how many there are
    int groups;            // in use: few problems need few
    Slots all, busy;
    size_t problem[MAX_SLOTS];
} Pool;

KINE_INLINE int group_of(int slot) { return (int)((unsigned)slot / KINE_WIDTH); }
KINE_INLINE int lane_of(int slot) { return (int)((unsigned)slot % KINE_WIDTH); }
KINE_INLINE Slots slot_bit(int slot) { return (Slots)1 << slot; }

KINE_INLINE Slots first_slots(int count) {
    return count < MAX_SLOTS ? slot_bit(count) - 1 : ~(Slots)0;
}

// The slots of group g in which `mask` is true.
KINE_INLINE Slots slots_where(Mask mask, int g) {
    return (Slots)mask_bits(mask) << (g * KINE_WIDTH);
}

// One slot of a field of an array of groups, to read or to assign.
#define SLOT(groups, field, slot) LANE((groups)[group_of(slot)].field, lane_of(slot))

// The same, for an array of Lanes.
#define AT(groups, slot) LANE(*(groups), slot)

// Visits each slot of a set, which is read once.
// NOLINTBEGIN(bugprone-macro-parentheses): `slot` is being declared
#define EACH_SLOT(slot, slots)                                                                     \
    for (Slots slot##_left = (slots); slot##_left; slot##_left &= slot##_left - 1)                 \
        for (int slot = lowest_bit(slot##_left); slot >= 0; slot = -1)
// NOLINTEND(bugprone-macro-parentheses)

// Copies one lane between two structs of the same type, which hold nothing but Lanes.
#define COPY_LANE(to, to_lane, from, from_lane)                                                    \
    copy_lane((double *)&(to) + (to_lane), (const double *)&(from) + (from_lane),                  \
              sizeof(to) / sizeof(Lanes))

KINE_INLINE void copy_lane(double *to, const double *from, size_t fields) {
    KINE_UNROLL
    for (size_t i = 0; i < fields; i++) to[i * KINE_WIDTH] = from[i * KINE_WIDTH];
}

// Opens a pool of at most `groups`, for problems 0 to count - 1. All its slots are vacant.
KINE_INLINE void pool_open(Pool *pool, size_t count, int groups) {
    if (count < (size_t)groups * KINE_WIDTH) groups = (int)((count + KINE_WIDTH - 1) / KINE_WIDTH);
    pool->waiting = pool->busy = 0;
    pool->count = count;
    pool->groups = groups;
    pool->all = first_slots(groups * KINE_WIDTH);
}

KINE_INLINE Slots pool_vacant(const Pool *pool) { return pool->all & ~pool->busy; }

// How many groups it takes to hold all the busy slots.
KINE_INLINE int pool_busy_groups(const Pool *pool) {
    int groups = pool->groups;
    while (groups > 0 && !(pool->busy >> ((groups - 1) * KINE_WIDTH))) groups--;
    return groups;
}

// Gives a slot to a problem of the caller's choice, which counts as the next.
KINE_INLINE void pool_seat(Pool *pool, int slot, size_t problem) {
    pool->problem[slot] = problem;
    pool->busy |= slot_bit(slot);
    pool->waiting++;
}

// Gives a slot to the next problem, in place of any that it had. With none left, it leaves the
// slot vacant and returns false.
KINE_INLINE bool pool_refill(Pool *pool, int slot) {
    if (pool->waiting == pool->count) {
        pool->busy &= ~slot_bit(slot);
        return false;
    }
    pool_seat(pool, slot, pool->waiting);
    return true;
}

#endif
