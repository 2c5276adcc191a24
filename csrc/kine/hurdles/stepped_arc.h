// The arc of a jump in a frame loop, one jump in each lane.
#ifndef KINE_HURDLES_STEPPED_ARC_H
#define KINE_HURDLES_STEPPED_ARC_H

#include "kine/frames/ending.h"
#include "kine/hurdles/arc.h"
#include "kine/hurdles/motion.h"
#include "kine/loops/program.h"

// A time that the flight is sure to outlast: that of the rise, were drag to stay at its strongest,
// and that of a free fall from there.
KINE_INLINE Lanes least_flight_time(const Air *air, Body b) {
    Lanes rise = b.vy / (air->gravity + drag_rate(air, air_speed_of(air, b)) * b.vy);
    return rise + lanes_sqrt(b.vy * rise / air->gravity);
}

// Whether no jump can diverge or overshoot. That spares each frame two square roots.
KINE_INLINE bool are_all_tame(kine_law law, const Approach *a, Body start) {
    if (law == KINE_LAW_VACUUM) return true;
    const Lanes air_speed = air_speed_of(&a->air, start);
    bool all = law < KINE_LAW_GENERAL;
    for (int lane = 0; lane < KINE_WIDTH; lane++)
        all &= is_gentle(air_lane(&a->air, lane), LANE(a->dt, lane), LANE(air_speed, lane));
    return all;
}

// Gives `status` to the lanes in flight that `fail`. Returns those that fly on.
KINE_INLINE Mask fail_where(Arc *arc, Mask flying, Mask fail, int status) {
    arc->status = lanes_select(flying & fail, lanes_of(status), arc->status);
    return flying & mask_not(fail);
}

// Notes that the runners are too low at x.
KINE_INLINE void narrow(Arc *arc, Mask where, Mask has_risen, Lanes x) {
    arc->rise = lanes_select(where & mask_not(has_risen), lanes_max(x, arc->rise), arc->rise);
    arc->fall = lanes_select(where & has_risen, lanes_min(x, arc->fall), arc->fall);
}

KINE_INLINE Body move_by_program(const kine_program *program, int64_t frame, Body from) {
    const Body to = body_of(kine_program_frame(program, frame, body_lane(&from, 0), NULL));
    return clamp_to_ground(to, to.y <= 0.0);
}

// `law` is as for advance_frame. Lanes with NaN in them get no arc. `program` is NULL, or at width
// 1 a game's own loop.
KINE_INLINE Arc stepped_arc(const kine_batch *batch, kine_law law, kine_frame_rules rules,
                            const Approach *a, Lanes jump_speed, const kine_program *program) {
    const Lanes zero = lanes_of(0), nan = lanes_of(NAN);
    const Lanes tunnel = rules.collision == KINE_PER_FRAME ? 2.0 * a->reach : nan;
    Arc arc = {.fall = lanes_of(INFINITY)};
    Body from = {zero, zero, a->speed, jump_speed};
    Mask flying = mask_not(approach_is_nan(a) | lanes_is_nan(jump_speed));
    if (!program) {
        flying = fail_where(&arc, flying, a->speed * a->dt >= tunnel, KINE_TUNNELS);
        flying = fail_where(
            &arc, flying, least_flight_time(&a->air, from) > a->dt * ((double)rules.max_steps + 3),
            KINE_STEP_LIMIT);
    }
    const int64_t between_checks =
        program ? kine_frames_between_checks(program) : FRAMES_BETWEEN_STOP_CHECKS;

    const bool is_tame = are_all_tame(law, a, from);
    Mask has_risen = zero != 0.0, overshot = has_risen;
    for (int64_t n = 1; n <= rules.max_steps && mask_any(flying); n++) {
        const Body to = program ? move_by_program(program, n - 1, from)
                                : move_runner(law, rules.method, &a->air, a->dt, from, is_tame);
        if (!is_tame) overshot |= runner_overshoots(rules.method, &a->air, a->dt, from) & flying;
        const Mask diverged = mask_not(lanes_is_finite(to.x + to.y + to.vx + to.vy));
        const Mask tunnels = lanes_abs(to.x - from.x) >= tunnel;
        if (mask_any(diverged | tunnels)) {
            flying = fail_where(&arc, flying, diverged, KINE_DIVERGED);
            flying = fail_where(&arc, flying, tunnels, KINE_TUNNELS);
        }

        const Mask low = to.y < a->top, crosses = flying & (low ^ (from.y < a->top));
        if (rules.collision == KINE_SWEPT && mask_any(crosses))
            narrow(&arc, crosses, has_risen, x_at_height(from, to, a->top));
        has_risen |= flying & mask_not(low);
        narrow(&arc, flying & low, has_risen, to.x);

        arc.frames = lanes_select(flying, lanes_of((double)n), arc.frames);
        arc.last_speed = lanes_select(flying, to.vx, arc.last_speed);
        flying &= to.y > 0.0;
        if (n % between_checks == 0 && kine_should_stop(batch)) break;
        from = to;
    }
    (void)fail_where(&arc, flying, flying, KINE_STEP_LIMIT);
    const Mask landed = arc.status == (double)KINE_OK;
    arc.rise = lanes_select(landed & has_risen, arc.rise, nan);
    arc.fall = lanes_select(landed & has_risen, arc.fall, nan);
    arc.status = lanes_select(landed & overshot, lanes_of(KINE_OVERSHOOTS), arc.status);
    return arc;
}

#endif
