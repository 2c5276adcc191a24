// The exact rigid pendulum, by Jacobi's elliptic functions of modulus k = sin(angle/2).
#include "kine/rope.h"

enum { MOST_MEANS = 16 };                // each doubles the digits, once the two are near
static const double LAST_PHASE = 0x1p40; // radians; beyond it, rounding shifts a swing visibly

// The arithmetic-geometric mean of 1 and k' = sqrt(1 - k^2), with the pairs on the way to it.
typedef struct {
    double a[MOST_MEANS + 1], b[MOST_MEANS + 1];
    int steps;
} Means;

static Means means_of(double complement) {
    Means m = {.a = {1}, .b = {complement}};
    for (int n = 0; n < MOST_MEANS && m.a[n] - m.b[n] > 0x1p-52 * m.a[n]; m.steps = ++n) {
        m.a[n + 1] = (m.a[n] + m.b[n]) / 2;
        m.b[n + 1] = sqrt(m.a[n] * m.b[n]);
    }
    return m;
}

// Landen's transformation, from the circular functions back up to modulus k. It only adds positive
// terms, so a small cn keeps its relative accuracy, which a release near the top needs.
static double jacobi_cn(double u, const Means *m) {
    double sn = sin(u * m->a[m->steps]), cn = cos(u * m->a[m->steps]), dn = 1;
    for (int n = m->steps - 1; n >= 0; n--) {
        double sum = m->a[n] + m->b[n], k = (m->a[n] - m->b[n]) / sum;
        double divisor = 1 + k * sn * sn, next_dn = (2 * m->b[n] / sum + k * cn * cn) / divisor;
        sn *= (1 + k) / divisor;
        cn *= dn / divisor;
        dn = next_dn;
    }
    return cn;
}

typedef struct {
    double k, complement; // k has the sign of the side on which the bob starts
} Modulus;

static Modulus modulus_of(double angle, bool degrees) {
    kine_state half = kine_launch(1, angle / 2, 0, degrees ? KINE_DEGREES : KINE_RADIANS);
    return (Modulus){half.vx < 0 ? -half.vy : half.vy, fabs(half.vx)};
}

double kine_rope_period(double length, double angle, double gravity, bool degrees) {
    double complement = modulus_of(angle, degrees).complement;
    double small_swings = 2 * KINE_PI * sqrt(length / gravity);
    if (isnan(complement)) return NAN;
    if (complement == 0) return small_swings * INFINITY; // balanced on top
    Means m = means_of(complement);
    return small_swings / m.a[m.steps];
}

double kine_rope_ideal(double t, double length, double angle, double gravity, bool degrees) {
    double u = t * sqrt(gravity / length);
    Modulus modulus = modulus_of(angle, degrees);
    if (isnan(u)) return NAN;
    if (u == 0 || modulus.k == 0 || modulus.complement == 0) return angle;
    if (fabs(u) > LAST_PHASE) return NAN;

    Means m = means_of(modulus.complement);
    double now = 2 * atan2(modulus.k * jacobi_cn(u, &m), modulus.complement);
    if (fabs(angle) <= (degrees ? 180 : KINE_PI)) return kine_angle_out(now, degrees);
    // It swings about the nearest whole turn.
    return angle + kine_angle_out(now - 2 * atan2(modulus.k, modulus.complement), degrees);
}
