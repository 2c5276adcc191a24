// The six frame-loop integrators, for any force and any vector width.
//
// Read `EACH(g, n)` as "for every body", and each function is its textbook scheme. Each rounds
// after every operation, and so gives the bits that the same lines give in any language.
#ifndef KINE_METHODS_H
#define KINE_METHODS_H

#include "kine/core/body.h"

enum { MAX_GROUPS = 8 };

// The acceleration of one group of bodies at time t. `law` holds the force's own constants.
typedef Vector (*Force)(const void *law, int group, Lanes t, Body body);

// One step to take. With `force` and `groups` known at compile time, all of this inlines.
typedef struct {
    Force force;
    const void *law;
    int groups;         // at most MAX_GROUPS
    const Lanes *dt;    // per group
    Lanes t;            // at the start of the step
    const Lanes *sixth; // optional: dt/6, for a loop that would rather divide only once
} Step;

// The acceleration of b, a `fraction` of the way through the step.
KINE_INLINE Vector acceleration(Step s, int g, double fraction, Body b) {
    return s.force(s.law, g, s.t + fraction * s.dt[g], b);
}

// The time derivative of the whole state: (velocity, acceleration).
KINE_INLINE Body slope(Step s, int g, double fraction, Body b) {
    Vector a = acceleration(s, g, fraction, b);
    return (Body){b.vx, b.vy, a.x, a.y};
}

// b + k*h, for each component.
KINE_INLINE Body along(Body b, Body k, Lanes h) {
    return (Body){b.x + k.x * h, b.y + k.y * h, b.vx + k.vx * h, b.vy + k.vy * h};
}

KINE_INLINE Body plus(Body a, Body b) {
    return (Body){a.x + b.x, a.y + b.y, a.vx + b.vx, a.vy + b.vy};
}

// a + 2*k. Doubling is exact, so fusing it with the sum changes no bit, short of overflow.
KINE_INLINE Body plus_twice(Body a, Body k) {
    const Lanes two = lanes_of(2);
    return (Body){lanes_mul_add(two, k.x, a.x), lanes_mul_add(two, k.y, a.y),
                  lanes_mul_add(two, k.vx, a.vx), lanes_mul_add(two, k.vy, a.vy)};
}

// Position first, with the old velocity. Order 1.
KINE_INLINE void explicit_euler(Step s, const Body *b, Body *next) {
    Vector a[MAX_GROUPS];
    EACH(g, s.groups) a[g] = acceleration(s, g, 0, b[g]);
    EACH(g, s.groups) next[g] = kick(drift(b[g], s.dt[g]), a[g], s.dt[g]);
}

// Velocity first, then position with the new velocity. Order 1, symplectic.
KINE_INLINE void semi_implicit_euler(Step s, const Body *b, Body *next) {
    Vector a[MAX_GROUPS];
    EACH(g, s.groups) a[g] = acceleration(s, g, 0, b[g]);
    EACH(g, s.groups) next[g] = drift(kick(b[g], a[g], s.dt[g]), s.dt[g]);
}

// The slope half-way along an Euler step. Order 2.
KINE_INLINE void midpoint(Step s, const Body *b, Body *next) {
    Body half[MAX_GROUPS];
    EACH(g, s.groups) half[g] = along(b[g], slope(s, g, 0, b[g]), 0.5 * s.dt[g]);
    EACH(g, s.groups) next[g] = along(b[g], slope(s, g, 0.5, half[g]), s.dt[g]);
}

// The mean of the slopes at both ends of an Euler step. Order 2.
KINE_INLINE void heun(Step s, const Body *b, Body *next) {
    Body k1[MAX_GROUPS], k2[MAX_GROUPS];
    EACH(g, s.groups) k1[g] = slope(s, g, 0, b[g]);
    EACH(g, s.groups) k2[g] = slope(s, g, 1, along(b[g], k1[g], s.dt[g]));
    EACH(g, s.groups) next[g] = along(b[g], plus(k1[g], k2[g]), 0.5 * s.dt[g]);
}

// Velocity Verlet: half a kick, a drift, half a kick. Order 2, symplectic without drag. The second
// force is taken at the velocity v + a*dt; at the half-kicked one, drag would cut the order to 1.
KINE_INLINE void verlet(Step s, const Body *b, Body *next) {
    Vector a[MAX_GROUPS];
    EACH(g, s.groups) a[g] = acceleration(s, g, 0, b[g]);
    EACH(g, s.groups) {
        Body moved = drift(kick(b[g], a[g], 0.5 * s.dt[g]), s.dt[g]);
        Body kicked = kick(b[g], a[g], s.dt[g]);
        Body ahead = {moved.x, moved.y, kicked.vx, kicked.vy};
        next[g] = kick(moved, acceleration(s, g, 1, ahead), 0.5 * s.dt[g]);
    }
}

// The classical Runge-Kutta method. Order 4.
KINE_INLINE void rk4(Step s, const Body *b, Body *next) {
    Body k1[MAX_GROUPS], k2[MAX_GROUPS], k3[MAX_GROUPS];
    EACH(g, s.groups) k1[g] = slope(s, g, 0, b[g]);
    EACH(g, s.groups) k2[g] = slope(s, g, 0.5, along(b[g], k1[g], 0.5 * s.dt[g]));
    EACH(g, s.groups) k3[g] = slope(s, g, 0.5, along(b[g], k2[g], 0.5 * s.dt[g]));
    EACH(g, s.groups) {
        Body k4 = slope(s, g, 1, along(b[g], k3[g], s.dt[g]));
        Body sum = plus(plus_twice(plus_twice(k1[g], k2[g]), k3[g]), k4);
        next[g] = along(b[g], sum, s.sixth ? s.sixth[g] : s.dt[g] / 6.0);
    }
}

// One step of `method` from b to next, which may be the same array.
KINE_INLINE void take_step(kine_method method, Step s, const Body *b, Body *next) {
    // clang-format off
    switch (method) {
    case KINE_EXPLICIT_EULER:      explicit_euler(s, b, next);      return;
    case KINE_SEMI_IMPLICIT_EULER: semi_implicit_euler(s, b, next); return;
    case KINE_MIDPOINT:            midpoint(s, b, next);            return;
    case KINE_HEUN:                heun(s, b, next);                return;
    case KINE_VERLET:              verlet(s, b, next);              return;
    default:                       rk4(s, b, next);                 return;
    }
    // clang-format on
}

#endif
