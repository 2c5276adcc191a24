// Moves single ropes into and out of the lanes. Needs the number vocabulary: see frame.h.
#ifndef KINE_ROPE_SLOTS_H
#define KINE_ROPE_SLOTS_H

#include "kine/rope/frame.h"
#include "kine/rope/job.h"

// A slot is one lane of one group.
enum { SLOTS = GROUPS * KINE_WIDTH };
KINE_INLINE int group_of(int slot) { return slot / KINE_WIDTH; }
KINE_INLINE int lane_of(int slot) { return slot % KINE_WIDTH; }
#define SLOT(groups, field, s) (((Scalar *)&(groups)[group_of(s)].field)[lane_of(s)])

KINE_INLINE int groups_for(int slots) { return (slots + KINE_WIDTH - 1) / KINE_WIDTH; }

// A slot without a run gets a weightless bob at rest, to which nothing ever happens.
static void load(Rope *ropes, int s, const Run *run) {
    const Setup idle = {.start = {1, 1, 0, 0}, .length = 2, .one = 1};
    const Setup *setup = run->running ? &run->setup : &idle;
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
}

KINE_INLINE kine_state state_in(const Rope *ropes, int s) {
    return (kine_state){(double)SLOT(ropes, x, s), (double)SLOT(ropes, y, s),
                        (double)SLOT(ropes, vx, s), (double)SLOT(ropes, vy, s)};
}

KINE_INLINE bool has_overflowed(const Rope *ropes, int s) {
    return (double)SLOT(ropes, largest, s) > LIMIT;
}

// The status of a run that has come to its proper end.
KINE_INLINE int final_status(const Rope *ropes, int s, const Run *run) {
    bool stretched = SLOT(ropes, stretched, s) != 0;
    return status_with(run->setup.doubts | (stretched ? KINE_DOUBT_STRETCHED : 0));
}

#endif
