#include "kine/inverse/sweep.h"

#include <float.h>

// The path's equation is a quadratic in tan(angle).
static kine_aim_angles aim_in_vacuum(double x, double y, double blur, double speed, double g) {
    double v2 = speed * speed, distance = hypot(x, y);
    // The least speed that gets there has v^2 = g*(y + distance).
    double spare = v2 - g * (y >= 0 ? y + distance : x * x / (distance - y));
    if (spare < -(8 * DBL_EPSILON * v2 + 2 * g * blur) || (v2 == 0 && g == 0 && distance > 0))
        return (kine_aim_angles){NAN, NAN};
    double sum = v2 + sqrt(fmax(spare, 0) * (v2 + g * (distance - y)));
    double low = atan2(g * x * x + 2 * y * v2 + 0.0, x * sum + 0.0);
    return (kine_aim_angles){low, g == 0 ? low : atan2(sum, g * x + 0.0)};
}

static kine_aim_angles aim_by_sweep(Sweep sweep, double slack) {
    kine_aim_angles aim = {NAN, NAN};
    if (!open_sweep(&sweep)) return aim;

    // One full turn, and two samples more, so that every one has a neighbour on each side.
    kine_function miss = {sweep_miss, &sweep};
    kine_sample samples[SWEEP_SAMPLES + 2];
    for (int i = 0; i < SWEEP_SAMPLES + 2; i++) {
        double phase = 2 * KINE_PI * i / SWEEP_SAMPLES;
        samples[i] = i < SWEEP_SAMPLES ? kine_sample_at(miss, phase)
                                       : (kine_sample){phase, samples[i - SWEEP_SAMPLES].value};
    }
    double phases[2 * SWEEP_SAMPLES], earliest = INFINITY, latest = -INFINITY;
    int count = kine_find_roots(miss, samples, SWEEP_SAMPLES + 2, slack, phases, 2 * SWEEP_SAMPLES);
    for (int i = 0; i < count; i++) {
        double t = sweep_crossing(&sweep, phases[i]).t, angle = sweep_angle(&sweep, phases[i]);
        if (angle > KINE_PI) angle -= 2 * KINE_PI;
        if (t < earliest) aim.low = angle;
        if (t > latest) aim.high = angle;
        earliest = fmin(earliest, t);
        latest = fmax(latest, t);
    }
    return aim;
}

kine_aim_angles kine_aim(double x, double y, double blur, double speed, kine_air air, int *status) {
    const kine_aim_angles none = {NAN, NAN};
    if (!is_answerable(x + y + speed, air, status)) return none;
    if (!kine_has_drag(air)) return aim_in_vacuum(x, y, blur, speed, air.gravity);

    Sweep sweep = {.shooter = shooter_in(air, status), .speed = speed, .level = y, .x = x};
    double slack = EDGE_SLACK * hypot(x, y) + blur;
    kine_aim_angles aim = aim_by_sweep(sweep, slack);
    if (isnan(aim.low) && y > slack) { // the top of the envelope is flat: there the slack is in y
        sweep.level -= slack;
        aim = aim_by_sweep(sweep, slack);
    }
    return *status == KINE_OK ? aim : none;
}
