// Turns a swing's bottom crossings and widest points into amplitudes, a half-life and a period.
#include "kine/rope/job.h"

enum { PERIODS_OF_PATIENCE = 8, LEAST_PATIENCE = 16 };

static void put_if_wanted(kine_column column, size_t i, double value) {
    if (column.data) kine_put(column, i, value);
}

static void put_amplitudes(const kine_rope_damping_args *args, size_t i, int64_t first, int64_t end,
                           double radians) {
    if (!args->amplitude.data) return;
    for (int64_t cycle = first; cycle < end; cycle++)
        kine_put(kine_series(args->amplitude, i), (size_t)cycle,
                 kine_angle_out(radians, args->ropes.degrees));
}

// 1 - cos(angle), without the cancellation.
static double rise(double radians) { return 2 * sin(radians / 2) * sin(radians / 2); }

// How far a thread stretches under the bob's weight.
static double sag_of(const Setup *s) {
    return s->stiffness > 0 ? s->gravity * s->one / s->stiffness : 0;
}

// The frames after which a bob that has not crossed the bottom is taken to have stopped.
static int64_t patience_of(const Setup *s, kine_arithmetic arithmetic) {
    double length = s->length + sag_of(s);
    double frames = PERIODS_OF_PATIENCE * 2 * KINE_PI * sqrt(length / s->gravity);
    if (arithmetic == KINE_FIXED) {
        // Within length/step units of the vertical, the rope's sideways pull rounds to nothing. A
        // bob can coast out through that zone and back at one unit a frame: allow twice as long.
        double step = s->pull > 0 ? fmin(s->pull, s->gravity) : s->gravity;
        frames += 4 * length / step;
    }
    return LEAST_PATIENCE + (int64_t)fmin(frames, 0x1p60);
}

Decay kine_rope_start_decay(const kine_rope_damping_args *args, const Run *run) {
    const kine_ropes *ropes = &args->ropes;
    const size_t i = run->index;
    // The start is taken before any rounding, so that all arithmetics are measured against one.
    double gravity = kine_get(ropes->gravity, i), length = kine_get(ropes->length, i);
    double vx = kine_get(ropes->vx, i), vy = kine_get(ropes->vy, i);
    double half_sine = kine_launch(1, kine_get(ropes->angle, i) / 2, 0,
                                   ropes->degrees ? KINE_DEGREES : KINE_RADIANS)
                           .vy;
    double reach = hypot(half_sine, sqrt((vx * vx + vy * vy) / (4 * gravity * length)));

    double initial = 2 * asin(fmin(reach, 1));
    return (Decay){.initial = initial,
                   .amplitude = initial,
                   .initial_rise = 2 * reach * reach,
                   .first_crossing = NAN,
                   .half_life = NAN,
                   .patience = patience_of(&run->setup, ropes->arithmetic)};
}

// Notes the amplitude after `cycle` cycles. Between cycles the decay is taken as exponential, or as
// linear down to a standstill.
static void note_amplitude(Decay *decay, int64_t cycle, double amplitude) {
    double before = decay->amplitude, half = decay->initial / 2;
    if (isnan(decay->half_life) && amplitude <= half && half > 0) {
        double part =
            amplitude > 0 ? log(before / half) / log(before / amplitude) : 1 - half / before;
        decay->half_life = (double)(cycle - 1) + part;
    }
    decay->amplitude = amplitude;
}

void kine_rope_end_cycle(const kine_rope_damping_args *args, const Run *run, Decay *decay,
                         double time, double wide_x, double wide_y) {
    decay->last_crossing = time;
    if (isnan(decay->first_crossing)) { // only the swing down from the release
        decay->first_crossing = time;
        return;
    }
    // atan is quicker than atan2, and this is a good part of a cycle's cost.
    double angle = wide_y < 0 ? atan(wide_x / -wide_y) : atan2(wide_x, -wide_y);
    note_amplitude(decay, ++decay->cycles, angle);
    put_amplitudes(args, run->index, decay->cycles - 1, decay->cycles, decay->amplitude);
}

// The share of the energy at release that is left. Both are taken as heights, in rope lengths.
static double share_left(const Setup *s, const Decay *decay, kine_state now) {
    double energy_per_rise = s->gravity * s->length / ((s->one * s->dt) * (s->one * s->dt));
    double initial = decay->initial_rise + sag_of(s) / (2 * s->length);
    // A rope that turns below the pivot is at rest there, so its amplitude tells its energy, free
    // of the jitter in its length. A thread, or a bob that goes higher, may still be moving.
    bool at_rest = s->stiffness == 0 && decay->amplitude <= KINE_PI / 2;
    double left = at_rest ? rise(decay->amplitude) : energy_of(s, now) / energy_per_rise;
    return initial > 0 ? left / initial : NAN;
}

void kine_rope_end_decay(const kine_rope_damping_args *args, const Run *run, Decay *decay,
                         kine_state now) {
    const size_t i = run->index;
    const double cycles = (double)decay->cycles;
    if (decay->cycles < args->cycles) {
        note_amplitude(decay, decay->cycles + 1, 0);
        put_amplitudes(args, i, decay->cycles, args->cycles, 0);
    }
    if (isnan(decay->half_life) && decay->initial > 0)
        decay->half_life = decay->amplitude < decay->initial
                               ? cycles / log2(decay->initial / decay->amplitude)
                               : INFINITY;

    double duration = (decay->last_crossing - decay->first_crossing) * run->setup.dt;
    put_if_wanted(args->initial, i, kine_angle_out(decay->initial, args->ropes.degrees));
    put_if_wanted(args->half_life, i, decay->half_life);
    put_if_wanted(args->period, i, cycles > 0 ? duration / cycles : NAN);
    if (args->lost.data) kine_put(args->lost, i, 1 - share_left(&run->setup, decay, now));
}

void kine_rope_blank_damping(const kine_rope_damping_args *args, size_t i) {
    put_amplitudes(args, i, 0, args->cycles, NAN);
    put_if_wanted(args->initial, i, NAN);
    put_if_wanted(args->half_life, i, NAN);
    put_if_wanted(args->period, i, NAN);
    put_if_wanted(args->lost, i, NAN);
}
