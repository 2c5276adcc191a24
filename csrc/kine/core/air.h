// The force law: gravity, and drag against the motion through the air.
#ifndef KINE_AIR_H
#define KINE_AIR_H

#include "kine/core/body.h"

// kine_air, one per lane.
typedef struct {
    Lanes gravity, quadratic_drag, linear_drag, wind;
} Air;

KINE_INLINE Lanes length(Vector v) { return lanes_sqrt(v.x * v.x + v.y * v.y); }

// The share of its air speed that a body loses to drag per unit time, in 1/s.
KINE_INLINE Lanes drag_rate(const Air *air, Lanes air_speed) {
    return air->linear_drag + air->quadratic_drag * air_speed;
}

// Weight and drag per unit mass, for a body that moves at u relative to the air; air_speed = |u|.
KINE_INLINE Vector deceleration(const Air *air, Vector u, Lanes air_speed) {
    Lanes rate = drag_rate(air, air_speed);
    return (Vector){rate * u.x, air->gravity + rate * u.y};
}

KINE_INLINE Vector acceleration_through_air(const Air *air, Vector u) {
    Vector d = deceleration(air, u, length(u));
    return (Vector){-d.x, -d.y};
}

KINE_INLINE Vector velocity_through_air(const Air *air, Body b) {
    return (Vector){b.vx - air->wind, b.vy};
}

// The same law as a `Force` for the integrators. `airs` is an array of Air, one per group.
static inline Vector air_force(const void *airs, int group, Lanes t, Body b) {
    const Air *air = (const Air *)airs + group;
    (void)t;
    return acceleration_through_air(air, velocity_through_air(air, b));
}

// The speed at which drag balances gravity: the positive root of k*v^2 + c*v = g.
KINE_INLINE Lanes terminal_speed(const Air *air) {
    Lanes g = air->gravity, k = air->quadratic_drag, c = air->linear_drag;
    return 2.0 * g / (c + lanes_sqrt(c * c + 4.0 * k * g));
}

KINE_INLINE Mask air_is_nan(const Air *air) {
    return lanes_is_nan(air->gravity) | lanes_is_nan(air->quadratic_drag) |
           lanes_is_nan(air->linear_drag) | lanes_is_nan(air->wind);
}

KINE_INLINE Air air_of(kine_air air) {
    return (Air){lanes_of(air.gravity), lanes_of(air.quadratic_drag), lanes_of(air.linear_drag),
                 lanes_of(air.wind)};
}

KINE_INLINE kine_air air_lane(const Air *air, int lane) {
    return (kine_air){LANE(air->gravity, lane), LANE(air->quadratic_drag, lane),
                      LANE(air->linear_drag, lane), LANE(air->wind, lane)};
}

KINE_INLINE void air_set_lane(Air *airs, int lane, kine_air air) {
    LANE(airs->gravity, lane) = air.gravity;
    LANE(airs->quadratic_drag, lane) = air.quadratic_drag;
    LANE(airs->linear_drag, lane) = air.linear_drag;
    LANE(airs->wind, lane) = air.wind;
}

KINE_INLINE Air air_load(const kine_air_columns *c, size_t first, size_t count) {
    return (Air){lanes_load(c->gravity, first, count), lanes_load(c->quadratic_drag, first, count),
                 lanes_load(c->linear_drag, first, count), lanes_load(c->wind, first, count)};
}

#endif
