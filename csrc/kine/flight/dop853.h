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

enum { SOLVER_GROUPS = 8 };

typedef struct {
    Vector velocity;    // its change over the step
    Vector mean;        // the mean velocity over the step, less that at its start
    Lanes fifth, third; // the squares of two estimates of the velocity's error
} Increment;

// start + the sum of weights[j] * k[j]. Stages still to come have no weight.
KINE_INLINE Vector weigh(Vector start, const double *weights, const Vector *k) {
    KINE_UNROLL
    for (int j = 0; j < STAGES; j++) {
        if (weights[j] == 0) continue;
        start.x = lanes_mul_add(lanes_of(weights[j]), k[j].x, start.x);
        start.y = lanes_mul_add(lanes_of(weights[j]), k[j].y, start.y);
    }
    return start;
}

KINE_INLINE Lanes length_squared(Vector v) { return lanes_mul_add(v.x, v.x, v.y * v.y); }

// A step of length h from the air velocity u, whose size is `speed`.
KINE_INLINE void dop853_step(int groups, const Air *air, const Vector *u, const Lanes *speed,
                             const Lanes *h, Increment *change) {
    Air scaled[SOLVER_GROUPS];
    Vector k[SOLVER_GROUPS][STAGES], stage_u[SOLVER_GROUPS];
    Lanes stage_speed[SOLVER_GROUPS];
    EACH(g, groups) { // The force is linear in its constants, so scaling them makes k = h*a.
        scaled[g].gravity = air[g].gravity * -h[g];
        scaled[g].quadratic_drag = air[g].quadratic_drag * -h[g];
        scaled[g].linear_drag = air[g].linear_drag * -h[g];
        k[g][0] = deceleration(&scaled[g], u[g], speed[g]);
    }
    // A stage's square root is started a round before its force, so that nothing waits for it.
    KINE_UNROLL
    for (int i = 1; i < STAGES; i++) {
        STAGE(g, groups) {
            if (i > 1) k[g][i - 1] = deceleration(&scaled[g], stage_u[g], stage_speed[g]);
            stage_u[g] = weigh(u[g], DOP853_A[i], k[g]);
            stage_speed[g] = lanes_sqrt(length_squared(stage_u[g]));
        }
    }
    const Vector zero = {lanes_of(0), lanes_of(0)};
    STAGE(g, groups) {
        k[g][STAGES - 1] = deceleration(&scaled[g], stage_u[g], stage_speed[g]);
        change[g].velocity = weigh(zero, DOP853_B, k[g]);
        change[g].mean = weigh(zero, DOP853_BA, k[g]);
        change[g].fifth = length_squared(weigh(zero, DOP853_E5, k[g]));
        change[g].third = length_squared(weigh(zero, DOP853_E3, k[g]));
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

// The longest step that keeps to that share. `scale` is |u| plus the floor.
KINE_INLINE Lanes longest_step(const Air *air, Lanes uy, Lanes scale,
                               const kine_tolerance *tolerance) {
    Lanes drag = drag_rate(air, scale) * scale;
    Lanes pull = lanes_select(uy > 0.0, air->gravity + drag, lanes_max(air->gravity, drag));
    return tolerance->step_reach * scale / pull;
}

// The square of the step's error over what is allowed. The step stands if this is at most 1.
KINE_INLINE Lanes error_ratio_squared(const Increment *change, Lanes scale,
                                      const kine_tolerance *tolerance) {
    Lanes allowed = tolerance->step_error * scale;
    Lanes blend = change->fifth + 0.01 * change->third;
    return change->fifth * change->fifth / (blend * (allowed * allowed) + 1e-300);
}

// By how much to scale the next step: the error goes as h^8. A NaN error shrinks it the most.
KINE_INLINE Lanes step_factor(Lanes ratio_squared) {
    Lanes factor = 0.85 * lanes_rough_inverse_root_16(lanes_min(ratio_squared, lanes_of(1e10)));
    return lanes_min(factor, lanes_of(4));
}

#endif
