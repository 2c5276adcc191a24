// The angle of the longest flight: by sweep.h for plain paths over level ground, and else by
// flying.
#include "kine/flight.h"
#include "kine/inverse/sweep.h"
#include "kine/inverse/walk.h"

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

// For plain paths over level ground.
static double best_by_sweep(const Shooter *shooter, double speed, double level) {
    Sweep sweep = {.shooter = *shooter, .speed = speed, .level = level};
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
    return level > 0 ? clear_the_ledge(sweep, angle) : angle;
}

// ------------------------------------------------------------------------ any path, any ground

enum { SAMPLES = 64 };

// Shots of one speed over one ground, from which the shooter's height is measured.
typedef struct {
    Shooter shooter;
    double speed, slope;
} Field;

// A shot that does not land scores below all that do.
static const double NO_LANDING = -1e200;

static double range_at(void *context, double angle) {
    const Field *f = context;
    if (!may_shoot(&f->shooter)) return NO_LANDING;
    const kine_state launch = kine_launch(f->speed, angle, f->shooter.height, KINE_RADIANS);
    const kine_flight flight =
        kine_fly_to_slope(launch, f->shooter.air, f->slope, f->shooter.tolerance);
    if (flight.status != KINE_OK) *f->shooter.status = flight.status;
    return fmax(flight.range, NO_LANDING);
}

// The same for many angles, in lanes.
static void sample_ranges(Field *f, kine_sample *samples, int count) {
    // A path that never settles is slow to fail. One at a time, the first to do so ends the search.
    const bool may_not_settle = f->shooter.air.scale_height != 0;
    for (int i = 0; i < (may_not_settle ? count : 1); i++)
        samples[i].value = range_at(f, samples[i].x);
    if (may_not_settle || !may_shoot(&f->shooter)) return;

    int8_t statuses[MOST_SHOTS];
    double unread = 0, ground_angle = atan(f->slope);
    kine_batch batch;
    kine_fly_args args = {.rtol = 1e-9, .ground_angle = kine_constant(&ground_angle)};
    open_batch(&f->shooter, count, statuses, &batch, &args.air);
    args.launch = (kine_launch_columns){kine_constant(&f->speed), COLUMN_OF(samples, x),
                                        kine_constant(&f->shooter.height), KINE_RADIANS};
    const kine_column rest = kine_constant(&unread);
    args.flight =
        (kine_flight_columns){rest, COLUMN_OF(samples, value), rest, rest, rest, rest, false};
    kine_fly(&batch, &args);
    for (int i = 0; i < count && may_shoot(&f->shooter); i++) {
        *f->shooter.status = (uint8_t)statuses[i];
        samples[i].value = fmax(samples[i].value, NO_LANDING);
    }
}

typedef struct {
    double slope, clearance;
} Rise;

static double climb_rate(const void *rise, kine_state s) {
    return s.vy - ((const Rise *)rise)->slope * s.vx;
}

static bool look_for_top(void *context, const Piece *piece) {
    Rise *rise = context;
    if (climb_rate(rise, piece->to.state) > 0) return true;
    if (climb_rate(rise, piece->from.state) > 0)
        rise->clearance =
            kine_gap(kine_ground(rise->slope), kine_locate(piece, climb_rate, rise, 1e-7).state);
    return false;
}

// How far a shot from under the ground gets over it, on its first rise toward it.
static double clearance_at(void *context, double angle) {
    const Field *f = context;
    const Velocity launch = velocity_at(f->speed, angle);
    const double longest = 4 * f->speed * hypot(1, f->slope) / f->shooter.air.gravity;
    Rise rise = {f->slope, f->shooter.height};
    kine_walk(&f->shooter, launch, -f->shooter.height, longest, look_for_top, &rise);
    return rise.clearance;
}

// The best shot may only just get over the ground, or only just touch it, so that its neighbour
// fares far worse. This moves it far enough inside for a rougher flight to land there too.
static double clear_the_edge(Field field, kine_sample best, double size) {
    Field rough = field;
    rough.shooter.tolerance = kine_tolerance_for(1e-8);
    const double least = best.value - 1e-3 * size;
    for (int n = 0; n < 9; n++) {
        const double nudge = ldexp(2e-8, 2 * n);
        bool is_safe[2];
        for (int side = 0; side < 2; side++) {
            const double angle = best.x + (side ? nudge : -nudge);
            is_safe[side] = range_at(&rough, angle) > least && range_at(&field, angle) > least;
        }
        if (is_safe[0] && is_safe[1]) break;
        if (is_safe[0] || is_safe[1]) return best.x + (is_safe[1] ? 2 : -2) * nudge;
    }
    return best.x;
}

static double best_by_flights(Field field) {
    const double along = atan(field.slope),
                 turn = field.shooter.height == 0 ? KINE_PI : 2 * KINE_PI;
    // From the ground itself, only shots that leave it count.
    const int count = SAMPLES + (field.shooter.height == 0);
    kine_sample samples[MOST_SHOTS] = {0};
    for (int i = 0; i < count; i++) samples[i].x = along + turn * i / SAMPLES;
    sample_ranges(&field, samples, count);
    const kine_function range = {range_at, &field};
    kine_sample best = kine_find_highest(range, samples, count, count == SAMPLES, 4, 1e-9);
    if (best.value == NO_LANDING && field.shooter.height < 0) { // perhaps only a few get out
        const kine_function clearance = {clearance_at, &field};
        for (int i = 0; i < count; i++) samples[i] = kine_sample_at(clearance, samples[i].x);
        best = kine_sample_at(range, kine_find_highest(clearance, samples, count, true, 1, 1e-9).x);
        best = kine_find_peak(range, best.x - turn / SAMPLES, best.x + turn / SAMPLES, best, 1e-9,
                              INFINITY);
    }
    // If the wind takes every shot backward, or away for good, one into the ground does best.
    if (field.shooter.height == 0 && best.value < 0) return along - 1e-7;
    if (best.value == NO_LANDING) return NAN;

    const double size = fabs(best.value) + fabs(field.shooter.height);
    const double inside = clear_the_edge(field, best, size);
    if (inside != best.x) return inside;
    field.shooter.tolerance = kine_tolerance_for(1e-13);
    const double angle = polish(range, best.x, count == SAMPLES ? 0.3 : fmin(best.x - along, 0.3));
    return range_at(&field, angle) >= best.value - 1e-8 * size ? angle : best.x;
}

double kine_search_optimal_angle(const Shooter *shooter, const Question *q) {
    const double speed = q->speed, height = q->height, slope = q->slope, g = shooter->air.gravity;
    if (!is_answerable(speed + height + slope, shooter) || g == 0) return NAN;
    if (has_closed_form(shooter) || speed == 0) {
        if (height == 0) return KINE_PI / 4 + atan(slope) / 2;
        // The best path touches the envelope where that meets the ground.
        const double level = speed * speed + 2 * g * height, lean = slope * speed;
        const double root = sqrt(level + lean * lean),
                     run = lean > 0 ? level / (root + lean) : root - lean;
        // If that is behind the launch, the path only comes up out of the ground there.
        if (!(run < 0)) return atan2(speed, run);
    }
    Field field = {*shooter, speed, slope};
    field.shooter.height = height;
    const double angle = has_plain_paths(shooter) && slope == 0
                             ? best_by_sweep(shooter, speed, -height)
                             : remainder(best_by_flights(field), 2 * KINE_PI);
    return *shooter->status == KINE_OK ? angle : NAN;
}

double kine_optimal_angle(double speed, double level, kine_air air, int *status) {
    Shooter shooter = shooter_in(air, status);
    const Question q = {.speed = speed, .height = -level};
    // The air is given at the launch point, and is wanted at the ground.
    if (air.scale_height != 0) {
        const double density = exp(-level / air.scale_height);
        shooter.air.quadratic_drag *= density;
        shooter.air.lift *= density;
    }
    return kine_search_optimal_angle(&shooter, &q);
}
