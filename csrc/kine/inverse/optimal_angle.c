#include "kine/inverse/sweep.h"

// A peak is flat, so comparing values finds it to only half their digits. The zero of the slope,
// from five points around it, has them all.
static double polish(kine_function range, double phase, double width) {
    double h = 2e-3 * width;
    for (int round = 0; round < 3; round++) {
        double f[5];
        for (int i = 0; i < 5; i++) f[i] = kine_sample_at(range, phase + (i - 2) * h).value;
        double slope = 8 * (f[3] - f[1]) - (f[4] - f[0]);
        double bend = 16 * (f[3] + f[1]) - (f[4] + f[0]) - 30 * f[2];
        double shift = -h * slope / bend;
        if (!(bend < 0 && fabs(shift) < 2 * h)) break;
        phase += shift;
        if (fabs(shift) < 1e-3 * h) break;
    }
    return phase;
}

// In a headwind the best shot may be the one that only just reaches a ledge. This moves it far
// enough inside for a flight, with errors of its own, to land there too.
static double clear_the_ledge(Sweep sweep, double angle) {
    sweep.level *= 1 + EDGE_SLACK;
    if (apex_over_level(&sweep, angle) >= 0 || !open_sweep(&sweep)) return angle;
    return fmin(fmax(angle, sweep.first), sweep.last);
}

double kine_optimal_angle(double speed, double level, kine_air air, int *status) {
    if (!is_answerable(speed + level, air, status) || air.gravity == 0) return NAN;
    if (!kine_has_drag(air) || speed == 0) {
        if (level == 0) return KINE_PI / 4;
        return atan2(speed, sqrt(speed * speed - 2 * air.gravity * level));
    }
    Sweep sweep = {.shooter = shooter_in(air, status), .speed = speed, .level = level};
    if (!open_sweep(&sweep)) return NAN;

    // Only downward crossings are landings: all of the loop below the launch point, else half.
    const double spacing = 2 * KINE_PI / SWEEP_SAMPLES;
    const bool whole_loop = level < 0;
    kine_function range = {sweep_miss, &sweep};
    kine_sample best = kine_sample_at(range, 0);
    for (int i = whole_loop ? 1 - SWEEP_SAMPLES / 2 : 1; i <= SWEEP_SAMPLES / 2; i++) {
        kine_sample sample = kine_sample_at(range, i * spacing);
        if (sample.value > best.value && (level != 0 || i < SWEEP_SAMPLES / 2)) best = sample;
    }
    double low = best.x - spacing, high = best.x + spacing;
    if (!whole_loop) {
        low = fmax(low, 0);
        high = fmin(high, KINE_PI);
    }
    double phase = kine_find_peak(range, low, high, best, 1e-8, INFINITY).x;

    // A peak is no wider than its distance from a level launch, or from the end of the half loop.
    double width = whole_loop ? fmax(fabs(phase), 1e-2) : fmin(phase, KINE_PI - phase);
    sweep.shooter.tolerance = kine_tolerance_for(1e-13);
    double angle = sweep_angle(&sweep, polish(range, phase, fmin(width, 1)));
    if (level > 0) angle = clear_the_ledge(sweep, angle);
    return *status == KINE_OK ? angle : NAN;
}
