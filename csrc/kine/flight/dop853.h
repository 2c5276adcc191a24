// One step of the true-flight solver, and the choice of its size.
//
// The force depends on the air velocity u alone, so only u goes through the stages, and the
// position is a weighted sum of them afterwards. That halves the work of a general solver.
#ifndef KINE_DOP853_H
#define KINE_DOP853_H

#include "kine/core/air.h"
#include "kine/core/elementary.h"
#include "kine/flight/dop853_tableau.h"
#include "kine/path.h"

enum { SOLVER_GROUPS = 4 };

typedef struct {
    Vector velocity;     // its change over the step
    Vector mean;         // the mean velocity over the step, less that at its start
    Lanes error_squared; // of the velocity, estimated
} Increment;

// start + the sum of weights[j] * k[j], over the first `count` stages.
KINE_INLINE Vector weigh(Vector start, const double *weights, const Vector *k, int count) {
    KINE_UNROLL
    for (int j = 0; j < count; j++) {
        if (weights[j] == 0) continue;
        start.x = lanes_mul_add(lanes_of(weights[j]), k[j].x, start.x);
        start.y = lanes_mul_add(lanes_of(weights[j]), k[j].y, start.y);
    }
    return start;
}

KINE_INLINE Lanes length_squared(Vector v) { return lanes_mul_add(v.x, v.x, v.y * v.y); }

KINE_INLINE void dop853_step(int groups, const Air *air, const Vector *u, const Lanes *h,
                             Increment *change) {
    // The force law is linear in its three constants, so scaling them by h gives h*a directly.
    Air scaled[SOLVER_GROUPS];
    EACH(g, groups) {
        scaled[g] = (Air){air[g].gravity * h[g], air[g].quadratic_drag * h[g],
                          air[g].linear_drag * h[g], air[g].wind};
    }
    Vector k[SOLVER_GROUPS][STAGES];
    KINE_UNROLL
    for (int i = 0; i < STAGES; i++) {
        KINE_UNROLL
        EACH(g, groups)
            k[g][i] = acceleration_through_air(&scaled[g], weigh(u[g], DOP853_A[i], k[g], i));
    }
    const Vector zero = {lanes_of(0), lanes_of(0)};
    EACH(g, groups) {
        Lanes fifth = length_squared(weigh(zero, DOP853_E5, k[g], STAGES));
        Lanes third = length_squared(weigh(zero, DOP853_E3, k[g], STAGES));
        change[g].velocity = weigh(zero, DOP853_B, k[g], STAGES);
        change[g].mean = weigh(zero, DOP853_BA, k[g], STAGES);
        change[g].error_squared = fifth * (fifth / (fifth + 0.01 * third + 1e-300));
    }
}

// At the top of a steep shot |u| turns so sharply that it is nearly a kink, which the error
// estimate cannot see. So a step may change u by only a share of |u|, and steps shrink as the kink
// nears. Below the speed given here, the drag is too weak for the kink to matter.
KINE_INLINE Lanes speed_floor(const Air *air, Lanes flight_speed, const kine_tolerance *tolerance) {
    const double share = tolerance->speed_floor;
    Lanes drag_speed = lanes_sqrt(lanes_min(air->gravity / air->quadratic_drag, lanes_of(1e200)));
    Lanes own_speed = lanes_min(terminal_speed(air), flight_speed);
    return share * lanes_sqrt(drag_speed * (own_speed + share * share * drag_speed));
}

// The longest step that keeps to that share. `speed` is |u|, or the floor if that is more.
KINE_INLINE Lanes longest_step(const Air *air, Vector u, Lanes speed,
                               const kine_tolerance *tolerance) {
    Lanes drag = drag_rate(air, speed) * speed;
    Lanes pull = lanes_select(u.y > 0.0, air->gravity + drag, lanes_max(air->gravity, drag));
    return tolerance->step_reach * speed / pull;
}

// The square of the step's error over what is allowed. The step stands if this is at most 1.
KINE_INLINE Lanes error_ratio_squared(const Increment *change, Lanes speed,
                                      const kine_tolerance *tolerance) {
    Lanes allowed = tolerance->step_error * speed;
    return change->error_squared / (allowed * allowed);
}

// By how much to scale the next step: the error goes as h^8. A NaN error shrinks it the most.
KINE_INLINE Lanes step_factor(Lanes ratio_squared) {
    Lanes factor = 0.85 * lanes_rough_inverse_root_16(lanes_min(ratio_squared, lanes_of(1e10)));
    return lanes_min(factor, lanes_of(4));
}

#endif
