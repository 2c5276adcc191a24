// One frame of a game's loop, and what makes a frame go wrong. Every feature steps by this.
#ifndef KINE_FRAME_H
#define KINE_FRAME_H

#include "kine/core/air.h"
#include "kine/core/methods.h"

static inline Vector gravity_alone(const void *airs, int group, Lanes t, Body b) {
    (void)t, (void)b;
    return (Vector){lanes_of(-0.0), -((const Air *)airs)[group].gravity}; // -0 changes no vx
}

// Advances `groups` of bodies from `before` to `after`, which may be the same array. No lane's law
// may be more general than `law`; which of those that serve is passed does not change the bits.
KINE_INLINE void advance_frame(kine_law law, kine_method method, int groups, const Air *air,
                               const Lanes *dt, const Body *before, Body *after) {
    if (law == KINE_LAW_VACUUM)
        take_step(method, (Step){gravity_alone, air, groups, dt, lanes_of(0), NULL}, before, after);
    else if (law == KINE_LAW_LINEAR)
        take_step(method, (Step){linear_force, air, groups, dt, lanes_of(0), NULL}, before, after);
    else if (law == KINE_LAW_UNIFORM)
        take_step(method, (Step){uniform_force, air, groups, dt, lanes_of(0), NULL}, before, after);
    else
        take_step(method, (Step){air_force, air, groups, dt, lanes_of(0), NULL}, before, after);
}

KINE_INLINE bool is_euler(kine_method method) {
    return method == KINE_EXPLICIT_EULER || method == KINE_SEMI_IMPLICIT_EULER;
}

// Cuts a step where the straight line between its frames meets the ground, over which they are
// `from` and `to`. Returns the share of it that is left. The caller puts y on the ground.
KINE_INLINE Lanes cut_at_ground(Body before, Body *after, Lanes from, Lanes to) {
    const Lanes share = lanes_select(to == 0.0, lanes_of(1), from / (from - to));
    after->x = before.x + share * (after->x - before.x);
    after->vx = before.vx + share * (after->vx - before.vx);
    after->vy = before.vy + share * (after->vy - before.vy);
    return share;
}

// The time at h into the step from frame number `frame`.
KINE_INLINE Lanes time_into(Lanes frame, Lanes dt, Lanes h) {
    return lanes_select(h == dt, (frame + 1.0) * h, frame * dt + h);
}

KINE_INLINE Lanes air_speed_of(const Air *air, Body b) {
    return length(velocity_through_air(air, b));
}

// Drag can only lower the air speed. A frame in which it raised it, or overflowed, has diverged.
// Gravity may raise it, and so, a little, may a straight step along the curve that lift makes.
KINE_INLINE Mask frame_diverged(const Air *air, Lanes dt, Body before, Body after) {
    Lanes speed = air_speed_of(air, before), rounding = 1e-9 * (speed + lanes_abs(air->wind));
    Lanes most = speed + 1.001 * lanes_abs(air->gravity) * dt + rounding;
    if (mask_any(has_lift(air))) {
        Lanes turn = air->lift * density_at(air, lanes_min(before.y, after.y)) * most * dt;
        most += most * lanes_min(turn * turn, lanes_of(1));
    }
    return mask_not(body_is_finite(after) & (is_vacuum(air) | (air_speed_of(air, after) <= most)));
}

// The share of the air velocity that drag would take in a frame, at its present rate.
KINE_INLINE Lanes drag_per_frame(const Air *air, Lanes dt, Body b) {
    return drag_rate(air, density_at(air, b.y) * air_speed_of(air, b)) * dt;
}

// Drag can stop a body, but not turn it round. This tries whether the method's frame would.
KINE_INLINE Mask frame_overshoots(kine_method method, const Air *air, Lanes dt, Body before) {
    Mask strong = drag_per_frame(air, dt, before) > 1.0 + 1e-12;
    if (!mask_any(strong)) return strong;
    Air drag = {.quadratic_drag = air->quadratic_drag * density_at(air, before.y),
                .linear_drag = air->linear_drag};
    Body coasting = {.vx = air_speed_of(air, before)};
    advance_frame(KINE_LAW_UNIFORM, method, 1, &drag, &dt, &coasting, &coasting);
    return strong & ((coasting.x < 0.0) | (coasting.vx < 0.0));
}

#endif
