// The textbook's closed forms: flight with gravity alone, which must be positive.
#ifndef KINE_VACUUM_H
#define KINE_VACUUM_H

#include "kine/core/body.h"

typedef struct {
    Lanes time, range, apex, apex_time;
    Vector impact; // velocity
    Mask lands;    // false for a start below the ground that never gets above it
} VacuumFlight;

// The state a time t after a launch from (0, height). Here gravity may be zero too.
KINE_INLINE Body vacuum_state(Lanes height, Vector v, Lanes gravity, Lanes t) {
    return (Body){v.x * t + 0.0, height + (v.y - 0.5 * gravity * t) * t, v.x, v.y - gravity * t};
}

// Energy gives the speed of the fall: vy^2 grows by 2*g*h.
KINE_INLINE Lanes vacuum_fall_speed(Lanes height, Lanes vy, Lanes gravity) {
    return lanes_sqrt(vy * vy + 2.0 * gravity * height);
}

KINE_INLINE VacuumFlight vacuum_flight_from(Lanes fall_speed, Lanes height, Vector v,
                                            Lanes gravity) {
    Mask rises = v.y > 0.0, above = height >= 0.0;
    // From above, it is no less than |vy|, even if that is too small to square.
    fall_speed = lanes_select(above, lanes_max(lanes_abs(v.y), fall_speed), fall_speed);

    // The later root of h + vy*t - g*t^2/2 = 0, in whichever form does not subtract near equals.
    Lanes sum = fall_speed + lanes_abs(v.y);
    Lanes time = lanes_select(rises, sum, 2.0 * height + 0.0) /
                 lanes_select(rises | (sum == 0.0), gravity, sum);
    Lanes apex_time = lanes_max(v.y, lanes_of(0)) / gravity;
    return (VacuumFlight){.time = time,
                          .range = v.x * time + 0.0,
                          .apex = height + 0.5 * v.y * apex_time,
                          .apex_time = apex_time,
                          .impact = {v.x, 0.0 - fall_speed},
                          .lands = (fall_speed >= 0.0) & (above | rises)};
}

KINE_INLINE VacuumFlight vacuum_flight(Lanes height, Vector v, Lanes gravity) {
    return vacuum_flight_from(vacuum_fall_speed(height, v.y, gravity), height, v, gravity);
}

// The time in which b comes down to the ground y = slope*x, and its state there. The time is NaN if
// it never does. Seen as a height over the ground, a parabola is one still, under the same gravity.
KINE_INLINE Lanes vacuum_landing(Body b, Lanes gravity, Lanes slope, Body *end) {
    const VacuumFlight f =
        vacuum_flight(b.y - slope * b.x, (Vector){b.vx, b.vy - slope * b.vx}, gravity);
    const Lanes x = b.x + f.range;
    *end = (Body){x, slope * x + 0.0, b.vx, f.impact.y + slope * b.vx};
    return lanes_select(f.lands, f.time, lanes_of(NAN));
}

#endif
