// The speed whose path peaks at a given height, found by raising it until it is enough.
#include "kine/inverse/shooter.h"

// The speed is unit*exp(s), where unit would just reach the apex in a vacuum.
typedef struct {
    Shooter shooter;
    double cosine, sine, apex;
    double unit; // m/s
} Climb;

static double excess_height(void *context, double s) {
    const Climb *c = context;
    const double speed = c->unit * exp(s);
    return apex_of_shot(&c->shooter, (Velocity){speed * c->cosine, speed * c->sine}) - c->apex;
}

static double climb(Climb c) {
    const kine_function excess = {excess_height, &c};
    // Drag only lowers the apex, so this speed falls short. Only the sign of its value is exact.
    kine_sample low = {-1, -c.apex};
    for (int i = 0; c.unit * exp(low.x) < FASTEST_SHOT; i++) {
        const kine_sample high =
            kine_sample_at(excess, fmin(low.x + 1.5 + i, log(2 * FASTEST_SHOT / c.unit)));
        if (high.value >= 0) return c.unit * exp(kine_find_root(excess, low, high, 1e-15));
        low = high;
    }
    return NAN;
}

double kine_speed_for_apex(double apex, double cosine, double sine, kine_air air, int *status) {
    const Shooter shooter = shooter_in(air, status);
    if (!is_answerable(apex + cosine + sine, &shooter) || !(sine > 0)) return NAN;
    const double in_vacuum = sqrt(2 * air.gravity * apex) / sine, k = air.quadratic_drag;
    if (has_closed_form(&shooter) || apex == 0) return in_vacuum;
    if (has_plain_paths(&shooter) && cosine == 0 && air.wind == 0 && air.linear_drag == 0 &&
        k * apex > 1e-100) {
        const double speed = in_vacuum * sqrt(expm1(2 * k * apex) / (2 * k * apex));
        return speed <= FASTEST_SHOT ? speed : NAN;
    }
    return climb((Climb){shooter, cosine, sine, apex, in_vacuum});
}
