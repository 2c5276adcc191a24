// A point mass in each lane, and the two moves from which every integrator is made.
#ifndef KINE_BODY_H
#define KINE_BODY_H

#include "kine/core/kernel.h"
#include "kine/model.h"

typedef struct {
    Lanes x, y;
} Vector;

typedef struct {
    Lanes x, y, vx, vy;
} Body;

// Changes the velocity at a fixed position.
KINE_INLINE Body kick(Body b, Vector a, Lanes dt) {
    return (Body){b.x, b.y, b.vx + a.x * dt, b.vy + a.y * dt};
}

// Changes the position at a fixed velocity.
KINE_INLINE Body drift(Body b, Lanes dt) {
    return (Body){b.x + b.vx * dt, b.y + b.vy * dt, b.vx, b.vy};
}

KINE_INLINE Body body_select(Mask mask, Body yes, Body no) {
    return (Body){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y),
                  lanes_select(mask, yes.vx, no.vx), lanes_select(mask, yes.vy, no.vy)};
}

KINE_INLINE Mask body_is_finite(Body b) {
    return lanes_is_finite(b.x) & lanes_is_finite(b.y) & lanes_is_finite(b.vx) &
           lanes_is_finite(b.vy);
}

KINE_INLINE Body body_of(kine_state s) {
    return (Body){lanes_of(s.x), lanes_of(s.y), lanes_of(s.vx), lanes_of(s.vy)};
}

KINE_INLINE kine_state body_lane(const Body *b, int lane) {
    return (kine_state){LANE(b->x, lane), LANE(b->y, lane), LANE(b->vx, lane), LANE(b->vy, lane)};
}

KINE_INLINE void body_set_lane(Body *b, int lane, kine_state s) {
    LANE(b->x, lane) = s.x;
    LANE(b->y, lane) = s.y;
    LANE(b->vx, lane) = s.vx;
    LANE(b->vy, lane) = s.vy;
}

KINE_INLINE Body body_load(const kine_state_columns *c, size_t first, size_t count) {
    return (Body){lanes_load(c->x, first, count), lanes_load(c->y, first, count),
                  lanes_load(c->vx, first, count), lanes_load(c->vy, first, count)};
}

KINE_INLINE void body_store(const kine_state_columns *c, size_t first, size_t count, Body b) {
    lanes_store(c->x, first, count, b.x);
    lanes_store(c->y, first, count, b.y);
    lanes_store(c->vx, first, count, b.vx);
    lanes_store(c->vy, first, count, b.vy);
}

#endif
