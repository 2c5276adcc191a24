// How a runner moves in one frame. Windows, plans, single races and batches all move by these.
#ifndef KINE_HURDLES_MOTION_H
#define KINE_HURDLES_MOTION_H

#include "kine/frames/frame.h"

enum { FRAMES_BETWEEN_STOP_CHECKS = 4096 };

// `gain` is acceleration*dt.
KINE_INLINE Lanes sped_up(Lanes speed, Lanes gain, Lanes max_speed) {
    return lanes_min(speed + gain, max_speed);
}

// The apex rule is the auto-player of the "Hurdle" post. Its three lengths are in metres.
static const double APEX_CLEARANCE = 0.15, APEX_TOLERANCE = 0.3, APEX_TOO_CLOSE = 0.5;

KINE_INLINE double apex_jump_speed(double gravity, double hurdle_height) {
    return sqrt(2 * gravity * (hurdle_height + APEX_CLEARANCE));
}

// It wants to peak over the hurdle, and jumps harder if it is too late for that. 0 means run on.
KINE_INLINE Lanes apex_rule(Body b, Lanes hurdle_x, Lanes jump_speed, Lanes gravity) {
    Lanes distance = hurdle_x - b.x, ideal = b.vx * jump_speed / gravity;
    if (!mask_any((b.y <= 0.0) & (distance - ideal <= APEX_TOLERANCE))) return lanes_of(0);
    Mask on_time = lanes_abs(distance - ideal) <= APEX_TOLERANCE;
    Mask late = (distance > APEX_TOO_CLOSE) & (distance < ideal - APEX_TOLERANCE);
    Lanes harder = jump_speed + gravity * (ideal - distance) / (2.0 * b.vx);
    return lanes_select(on_time, jump_speed, lanes_select(late, harder, lanes_of(0)));
}

KINE_INLINE Body take_off(Body b, Lanes jump_speed) {
    b.vy = lanes_select(b.y <= 0.0, jump_speed, b.vy);
    return b;
}

KINE_INLINE Mask is_airborne(Body b) { return (b.y > 0.0) | (b.vy > 0.0); }

KINE_INLINE Body clamp_to_ground(Body b, Mask down) {
    return (Body){b.x, lanes_select(down, lanes_of(0), b.y), b.vx,
                  lanes_select(down, lanes_of(0), b.vy)};
}

// One frame, which gives x = NaN if it diverges, unless it `is_tame`: known not to. `law` is as for
// advance_frame.
//
// A runner that drag does not act on keeps its stride: its x does not depend on the jumps or the
// method, to the last bit. The planner counts on that.
KINE_INLINE Body move_runner(kine_law law, kine_method method, const Air *air, Lanes dt, Body b,
                             bool is_tame) {
    Body next;
    advance_frame(law, method, 1, air, &dt, &b, &next);
    const Body striding = {drift(b, dt).x, next.y, b.vx, next.vy};
    if (law == KINE_LAW_VACUUM) return clamp_to_ground(striding, next.y <= 0.0);

    if (!is_tame) next.x = lanes_select(frame_diverged(air, dt, b, next), lanes_of(NAN), next.x);
    next = body_select(is_airborne(b) & mask_not(is_vacuum(air)), next, striding);
    return clamp_to_ground(next, (next.y <= 0.0) | mask_not(is_airborne(b)));
}

KINE_INLINE Mask runner_overshoots(kine_method method, const Air *air, Lanes dt, Body b) {
    return is_airborne(b) & frame_overshoots(method, air, dt, b);
}

#endif
