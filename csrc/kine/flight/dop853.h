// One step of the true-flight solver, and the choice of its size.
//
// In uniform air the force depends on the air velocity u alone, so only u goes through the stages,
// and the position is a weighted sum of them afterwards. That halves the work of a general solver.
#ifndef KINE_DOP853_H
#define KINE_DOP853_H

#include "kine/core/air.h"
#include "kine/core/elementary.h"
#include "kine/core/roots.h"
#include "kine/flight/dop853_tableau.h"
#include "kine/path.h"

enum { SOLVER_GROUPS = 8 };

// Drag damps a step's errors, and lift does not: the general law is solved to this share of rtol.
#define GENERAL_MARGIN 0.5

// A step to try.
typedef struct {
    const Air *air;
    Vector u;
    Lanes speed, h;   // |u|, and the step's length
    Lanes y, density; // for the general law
} Trial;

typedef struct {
    Vector velocity; // its change over the step
    Vector mean;     // the mean velocity over the step, less that at its start
} Change;

typedef struct {
    Change change;
    Lanes fifth, third; // the squares of two estimates of the velocity's error
} Increment;

KINE_INLINE Lanes length_squared(Vector v) { return lanes_mul_add(v.x, v.x, v.y * v.y); }

KINE_INLINE void add_weighed(Vector *sum, double weight, const Vector *k) {
    if (weight == 0) return;
    sum->x = lanes_mul_add(lanes_of(weight), k->x, sum->x);
    sum->y = lanes_mul_add(lanes_of(weight), k->y, sum->y);
}

// start + the sum of weights[j] * k[j]. Stages still to come have no weight.
KINE_INLINE Vector weigh(Vector start, const double *weights, const Vector *k) {
    KINE_UNROLL
    for (int j = 0; j < STAGES; j++) add_weighed(&start, weights[j], &k[j]);
    return start;
}

// The sums that end a step. They grow side by side, so that none waits for its own last term.
KINE_INLINE Increment sum_stages(const Vector *k) {
    Vector gain = {lanes_of(0), lanes_of(0)}, mean = gain, fifth = gain, third = gain;
    KINE_UNROLL
    for (int j = 0; j < STAGES; j++) {
        add_weighed(&gain, DOP853_B[j], &k[j]);
        add_weighed(&mean, DOP853_BA[j], &k[j]);
        add_weighed(&fifth, DOP853_E5[j], &k[j]);
        add_weighed(&third, DOP853_E3_LESS_B[j], &k[j]);
    }
    third = (Vector){gain.x + third.x, gain.y + third.y};
    return (Increment){{gain, mean}, length_squared(fifth), length_squared(third)};
}

KINE_INLINE Lanes weigh_one(const double *weights, const Lanes *values) {
    Lanes sum = lanes_of(0);
    KINE_UNROLL
    for (int j = 0; j < STAGES; j++)
        if (weights[j] != 0) sum = lanes_mul_add(lanes_of(weights[j]), values[j], sum);
    return sum;
}

// The logarithm of the density changes by this much per unit of height.
KINE_INLINE Lanes thinning_of(const Air *air) {
    return lanes_select(air->scale_height == 0.0, lanes_of(0), -1.0 / air->scale_height);
}

// exp(z), for the little that longest_step() lets the density change in a step.
KINE_INLINE Lanes small_exp(Lanes z) {
    static const double terms[] = {1,         1,         1 / 2.0,    1 / 6.0,     1 / 24.0,
                                   1 / 120.0, 1 / 720.0, 1 / 5040.0, 1 / 40320.0, 1 / 362880.0};
    return polynomial(true, terms, 10, z);
}

// h*a for one stage in uniform air, where the constants of `scaled` have been multiplied by -h.
KINE_INLINE Vector uniform_kick(const Air *scaled, Vector u, Lanes speed) {
    Lanes rate = lanes_mul_add(scaled->quadratic_drag, speed, scaled->linear_drag);
    return (Vector){rate * u.x, lanes_mul_add(rate, u.y, scaled->gravity)};
}

KINE_INLINE Vector general_kick(const Trial *trial, Vector u, Lanes flux) {
    Vector d = deceleration(KINE_LAW_GENERAL, trial->air, u, flux);
    return (Vector){d.x * -trial->h, d.y * -trial->h};
}

// How that changes, in uniform air, when u changes by a little `du`.
KINE_INLINE Vector nudged_kick(const Air *scaled, Vector u, Lanes speed, Vector du) {
    Lanes rate = lanes_mul_add(scaled->quadratic_drag, speed, scaled->linear_drag);
    Lanes more = scaled->quadratic_drag * lanes_mul_add(u.x, du.x, u.y * du.y) / speed;
    return (Vector){lanes_mul_add(more, u.x, rate * du.x), lanes_mul_add(more, u.y, rate * du.y)};
}

// One group's numbers on their way through the stages.
typedef struct {
    Vector start;   // u
    Air scaled;     // by -h. Uniform air is linear in its constants, so that makes k = h*a.
    Lanes thinning; // over a height of h*1 m/s
    Vector k[STAGES];
    Lanes uy[STAGES]; // of each stage, for the height and so the density
} Stages;

KINE_INLINE void begin_stages(kine_law law, const Trial *trial, Stages *s) {
    s->start = (Vector){trial->u.x, trial->u.y}; // GCC may copy a whole struct by half vectors
    s->scaled.gravity = trial->air->gravity * -trial->h;
    s->scaled.quadratic_drag = trial->air->quadratic_drag * -trial->h;
    s->scaled.linear_drag = trial->air->linear_drag * -trial->h;
    if (law == KINE_LAW_GENERAL) s->thinning = thinning_of(trial->air) * trial->h;
}

// Works out k[i]. Given a `nudge` to u, it also works out dk[i], what that does to k[i].
KINE_INLINE void take_stage(kine_law law, int i, const Trial *trial, bool thins, bool multiplies,
                            Stages *s, const Vector *nudge, Vector *dk) {
    const Vector u = weigh(s->start, DOP853_A[i], s->k);
    const Lanes speed = i == 0       ? trial->speed
                        : multiplies ? length_by_multiplying(u)
                                     : lanes_sqrt(length_squared(u));
    if (law == KINE_LAW_GENERAL) {
        Lanes density = trial->density;
        if (thins && i > 0) density *= small_exp(s->thinning * weigh_one(DOP853_A[i], s->uy));
        s->uy[i] = u.y;
        s->k[i] = general_kick(trial, u, density * speed);
    } else {
        s->k[i] = uniform_kick(&s->scaled, u, speed);
    }
    if (nudge) dk[i] = nudged_kick(&s->scaled, u, speed, weigh(*nudge, DOP853_A[i], dk));
}

// Tries a step in each group. Given a `nudge` to each u, it also finds how that nudge changes.
KINE_INLINE void dop853_step(kine_law law, int groups, const Trial *trials, Increment *out,
                             const Vector *nudge, Change *nudge_change) {
    Stages stages[SOLVER_GROUPS];
    Vector dk[SOLVER_GROUPS][STAGES];
    const bool multiplies = spares_divider();
    bool thins = false;
    if (law == KINE_LAW_GENERAL)
        STAGE(g, groups) thins |= mask_any(trials[g].air->scale_height != 0.0);

    KINE_UNROLL
    for (int i = 1; i < STAGES; i++) {
        STAGE(g, groups) {
            const Vector *own_nudge = nudge ? &nudge[g] : NULL;
            if (i == 1) { // stage 0 takes no root, so nothing need wait for it
                begin_stages(law, &trials[g], &stages[g]);
                take_stage(law, 0, &trials[g], thins, multiplies, &stages[g], own_nudge, dk[g]);
            }
            take_stage(law, i, &trials[g], thins, multiplies, &stages[g], own_nudge, dk[g]);
        }
    }
    STAGE(g, groups) out[g] = sum_stages(stages[g].k);
    if (nudge)
        STAGE(g, groups) nudge_change[g] = sum_stages(dk[g]).change;
}

// The same, with one copy of the code for each law.
KINE_APART void solver_step(kine_law law, int groups, Trial *trials, Increment *out) {
    if (law == KINE_LAW_GENERAL)
        dop853_step(KINE_LAW_GENERAL, groups, trials, out, NULL, NULL);
    else
        dop853_step(KINE_LAW_UNIFORM, groups, trials, out, NULL, NULL);
}

KINE_INLINE Lanes solver_density(kine_law law, const Air *air, Lanes y) {
    return law == KINE_LAW_GENERAL ? lanes_exp(thinning_of(air) * y) : lanes_of(1);
}

// At the top of a steep shot |u| turns so sharply that it is nearly a kink, which the error
// estimate cannot see. So a step may change u by only a share of |u|, and steps shrink as the kink
// nears. Below the speed given here, the air is too weak for the kink to matter.
KINE_INLINE Lanes speed_floor(kine_law law, const Air *given, Lanes density, Lanes flight_speed,
                              const kine_tolerance *tolerance) {
    const double share = tolerance->speed_floor;
    Air air = *given;
    if (law == KINE_LAW_GENERAL) // everything that acts over a length counts as drag here
        air.quadratic_drag =
            change_per_length(given) * lanes_max(density, lanes_of(1)) - thinning_of(given);
    Lanes drag_speed = lanes_sqrt(lanes_min(air.gravity / air.quadratic_drag, lanes_of(1e200)));
    Lanes own_speed = lanes_min(terminal_speed(&air), flight_speed);
    return share * lanes_sqrt(drag_speed * (own_speed + share * share * drag_speed));
}

// The longest step that keeps to that share. `scale` is |u| plus the floor.
KINE_INLINE Lanes longest_step(kine_law law, const Air *air, Vector u, Lanes y, Lanes density,
                               Lanes scale, const kine_tolerance *tolerance) {
    if (law == KINE_LAW_GENERAL) { // In a steady glide the forces cancel, and steps can be long.
        const Lanes forces = air->gravity + change_rate(air, density * scale) * scale;
        const Vector d = deceleration(law, air, u, density * scale);
        const Lanes pull = 1.5 * (lanes_abs(d.x) + lanes_abs(d.y)) + 0.15 * forces;
        const Lanes longest = tolerance->step_reach * scale / lanes_min(forces, pull);
        // Nor may the density change by much, unless there is next to no air.
        const Lanes H = air->scale_height, rise = lanes_abs(u.y) + tolerance->step_reach * scale;
        const Lanes room = lanes_max(0.6 * tolerance->step_reach * H, y - 100.0 * H);
        return lanes_select(H > 0.0, lanes_min(room / rise, longest), longest);
    }
    Lanes drag = drag_rate(air, scale) * scale;
    Lanes pull = lanes_select(u.y > 0.0, air->gravity + drag, lanes_max(air->gravity, drag));
    return tolerance->step_reach * scale / pull;
}

// Nothing is known of the error before the first step. Where drag outweighs gravity, the longest
// would nearly always be rejected, and two fifths of it nearly never.
KINE_INLINE Lanes longest_first_step(const Air *air, Lanes density, Lanes scale, Lanes step_reach) {
    return step_reach * scale / (air->gravity + 2.4 * drag_rate(air, density * scale) * scale);
}

// The square of the step's error over what is allowed. The step stands if this is at most 1.
KINE_INLINE Lanes error_ratio_squared(const Increment *step, Lanes scale,
                                      const kine_tolerance *tolerance) {
    Lanes allowed = tolerance->step_error * scale;
    Lanes blend = step->fifth + 0.01 * step->third;
    return step->fifth * step->fifth / (blend * (allowed * allowed) + 1e-300);
}

// By how much to scale the next step: the error goes as h^8. A NaN error shrinks it the most.
KINE_INLINE Lanes step_factor(Lanes ratio_squared) {
    Lanes factor = 0.85 * lanes_rough_inverse_root_16(lanes_min(ratio_squared, lanes_of(1e10)));
    return lanes_min(factor, lanes_of(4));
}

#endif
