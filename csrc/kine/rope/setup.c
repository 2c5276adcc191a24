#include "kine/rope/setup.h"

static const double TOLERATED_ERROR = 0.01;
static const double FLOAT32_SHORTEST = 1e-15; // the square of a shorter rope would lose bits

static double larger(double a, double b) { return a > b ? a : b; }

static double largest_of(const Setup *s) {
    double speed = larger(larger(fabs(s->start.vx), fabs(s->start.vy)), s->kick);
    return larger(larger(larger(s->length, s->gravity), larger(s->pull, s->stiffness)), speed);
}

static Setup per_frame(const kine_ropes *ropes, size_t i) {
    double length = kine_get(ropes->length, i), dt = kine_get(ropes->dt, i);
    kine_state rope = kine_launch(length, kine_get(ropes->angle, i), 0,
                                  ropes->degrees ? KINE_DEGREES : KINE_RADIANS);
    return (Setup){
        .start = {rope.vy, 0 - rope.vx, kine_get(ropes->vx, i) * dt, kine_get(ropes->vy, i) * dt},
        .length = length,
        .gravity = kine_get(ropes->gravity, i) * (dt * dt),
        .pull = ropes->scheme == KINE_PULLBACK ? kine_get(ropes->pull, i) : 0,
        .stiffness = ropes->scheme == KINE_SPRING ? kine_get(ropes->stiffness, i) * (dt * dt) : 0,
        .kick = kine_get(ropes->kick, i) * dt,
        .one = 1,
        .dt = dt};
}

// C's round() takes ties away from zero.
static Setup in_fixed_point(Setup s, int frac_bits) {
    double one = (double)(INT64_C(1) << frac_bits);
    return (Setup){.start = {round(s.start.x * one), round(s.start.y * one),
                             round(s.start.vx * one), round(s.start.vy * one)},
                   .length = round(s.length * one),
                   .gravity = round(s.gravity * one),
                   .pull = round(s.pull * one),
                   .stiffness = round(s.stiffness * one),
                   .kick = round(s.kick * one),
                   .one = one,
                   .dt = s.dt};
}

static double error_of(double rounded, double exact) { return exact > 0 ? rounded / exact - 1 : 0; }

static bool vanished(double rounded, double exact) { return rounded == 0 && exact != 0; }

static int rounding_doubts(const Setup *fixed, const Setup *exact) {
    int doubts = vanished(fixed->kick, exact->kick) ? KINE_DOUBT_KICK : 0;
    if (fabs(error_of(fixed->gravity, exact->gravity * fixed->one)) > TOLERATED_ERROR)
        doubts |= KINE_DOUBT_GRAVITY;
    if (fabs(error_of(fixed->stiffness, exact->stiffness * fixed->one)) > TOLERATED_ERROR)
        doubts |= KINE_DOUBT_STIFFNESS;
    return doubts;
}

static int set_up_fixed(const Setup *exact, double frac_bits, Setup *setup) {
    if (isnan(frac_bits)) return ROPE_UNKNOWN;
    if (frac_bits < 0) return KINE_ROPE_TOO_SMALL;
    if (frac_bits > KINE_MAX_FRAC_BITS) return KINE_ROPE_TOO_LARGE;
    *setup = in_fixed_point(*exact, (int)frac_bits);
    setup->largest = largest_of(setup);
    setup->doubts = rounding_doubts(setup, exact);
    if (setup->largest > FIXED_LIMIT) return KINE_ROPE_TOO_LARGE;
    if (setup->length == 0 || vanished(setup->gravity, exact->gravity) ||
        vanished(setup->pull, exact->pull) || vanished(setup->stiffness, exact->stiffness))
        return KINE_ROPE_TOO_SMALL;
    return KINE_OK;
}

static int set_up_floating(const Setup *exact, bool single, Setup *setup) {
    *setup = *exact;
    setup->largest = largest_of(setup);
    // Adding g to a position rounds it, by about this much.
    double rounding = exact->length * (single ? 0x1p-25 : 0x1p-54);
    if (exact->gravity > 0 && rounding > TOLERATED_ERROR * exact->gravity)
        setup->doubts = KINE_DOUBT_GRAVITY;
    if (setup->largest > (single ? FLOAT32_LIMIT : FLOAT64_LIMIT)) return KINE_ROPE_TOO_LARGE;
    return single && exact->length < FLOAT32_SHORTEST ? KINE_ROPE_TOO_SMALL : KINE_OK;
}

int kine_rope_set_up(const kine_ropes *ropes, size_t i, Setup *setup) {
    Setup exact = per_frame(ropes, i);
    if (isnan(exact.start.x + exact.start.vx + exact.start.vy + exact.gravity + exact.pull +
              exact.stiffness + exact.kick))
        return ROPE_UNKNOWN;
    if (exact.length <= 0 || exact.dt <= 0 || exact.gravity < 0 || exact.pull < 0 ||
        exact.stiffness < 0 || exact.kick < 0)
        return KINE_ROPE_TOO_SMALL;

    int status = ropes->arithmetic == KINE_FIXED
                     ? set_up_fixed(&exact, kine_get(ropes->frac_bits, i), setup)
                     : set_up_floating(&exact, ropes->arithmetic == KINE_FLOAT32, setup);
    if (status != KINE_OK) return status;
    if (exact.pull > exact.length / 100) setup->doubts |= KINE_DOUBT_PULL;
    if (exact.stiffness > 4) setup->doubts |= KINE_DOUBT_UNSTABLE;
    return KINE_OK;
}

// How far from the pivot the bob can get, if it gains no energy.
static double reach_of(const Setup *s) {
    double sag = s->stiffness > 0 ? s->gravity / s->stiffness : 0;
    double speed = sqrt(s->start.vx * s->start.vx + s->start.vy * s->start.vy +
                        4 * s->gravity * (s->length + sag));
    double stretch = s->stiffness > 0 ? sag + speed / sqrt(s->stiffness) : 0;
    return s->length + stretch + speed + s->gravity + s->kick;
}

// Stricter than set_up_fixed: these formats raise no doubt, and have room for the motion too.
static bool works_well(const Setup *exact, int frac_bits) {
    Setup fixed;
    // Under two units, a truncated pull-back vector is (0, 0) for most directions.
    return set_up_fixed(exact, frac_bits, &fixed) == KINE_OK && !fixed.doubts &&
           reach_of(exact) * fixed.one <= FIXED_LIMIT && (exact->pull == 0 || fixed.pull >= 2);
}

kine_rope_fit kine_rope_fit_of(const kine_ropes *ropes, size_t i) {
    Setup exact = per_frame(ropes, i), fixed = exact;
    (void)set_up_fixed(&exact, kine_get(ropes->frac_bits, i), &fixed);
    int most = KINE_MAX_FRAC_BITS;
    while (most >= 0 && !works_well(&exact, most)) most--;
    int fewest = most < 0 ? 0 : most;
    while (fewest > 0 && works_well(&exact, fewest - 1)) fewest--;
    return (kine_rope_fit){error_of(fixed.gravity, exact.gravity * fixed.one),
                           error_of(fixed.stiffness, exact.stiffness * fixed.one), fewest, most};
}
