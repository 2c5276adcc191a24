#include "kine/rope.h"
#include "python/entry.h"

// length angle gravity dt, vx vy, frac_bits pull stiffness kick; scheme arithmetic rounding degrees
#define ROPES "dddd dd dddd dddd"
enum { AFTER_ROPES = 14 };

static kine_ropes ropes_of(const kine_column *in) {
    return (kine_ropes){.length = in[0],
                        .angle = in[1],
                        .gravity = in[2],
                        .dt = in[3],
                        .vx = in[4],
                        .vy = in[5],
                        .frac_bits = in[6],
                        .pull = in[7],
                        .stiffness = in[8],
                        .kick = in[9],
                        .scheme = (kine_scheme)choice(in[10]),
                        .arithmetic = (kine_arithmetic)choice(in[11]),
                        .rounding = (kine_rounding)choice(in[12]),
                        .degrees = choice(in[13])};
}

// Results carry frac_bits in their own shape and kind of array, to label tables and plots.
static void echo_frac_bits(const kine_batch *batch, const kine_ropes *ropes, kine_column out) {
    for (size_t i = 0; i < batch->count; i++) {
        double bits = kine_get(ropes->frac_bits, i);
        kine_put_count(out, i, bits >= 0 && bits <= KINE_MAX_FRAC_BITS ? (int64_t)bits : -1);
    }
}

static kine_rope_swing_args swing_args(const kine_column *in, const kine_column *out) {
    return (kine_rope_swing_args){.ropes = ropes_of(in),
                                  .t = out[0],
                                  .state = state_columns(out + 1),
                                  .energy = out[5],
                                  .taut = out[6],
                                  .crossed = out[7],
                                  .pulls = out[8],
                                  .crossings = out[9]};
}

static void swing(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_rope_swing_args args = swing_args(in, out);
    kine_rope_swing(batch, &args);
}

static void swing_raw(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_rope_swing_args args = swing_args(in, out);
    args.ropes.arithmetic = KINE_FIXED;
    args.raw = state_columns(out + 10);
    kine_rope_swing(batch, &args);
    echo_frac_bits(batch, &args.ropes, out[14]);
}

static void damping(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_rope_damping_args args = {.ropes = ropes_of(in),
                                   .cycles = (int64_t)out[0].length,
                                   .max_steps = whole_option(in[AFTER_ROPES]),
                                   .amplitude = out[0],
                                   .half_life = out[1],
                                   .period = out[2],
                                   .initial = out[3]};
    kine_rope_damping(batch, &args);
    echo_frac_bits(batch, &args.ropes, out[4]);
}

static void budget(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_rope_budget_args args = {.ropes = ropes_of(in),
                                  .max_steps = whole_option(in[AFTER_ROPES]),
                                  .cycles = whole_option(in[AFTER_ROPES + 1]),
                                  .scheme = out[0],
                                  .rounding = out[1],
                                  .total = out[2]};
    kine_rope_budget(batch, &args);
    echo_frac_bits(batch, &args.ropes, out[3]);
}

static void fit(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_ropes ropes = ropes_of(in);
    for (size_t i = 0; i < batch->count; i++) {
        kine_rope_fit found = kine_rope_fit_of(&ropes, i);
        kine_put(out[0], i, found.gravity_error);
        kine_put(out[1], i, found.stiffness_error);
        kine_put_count(out[2], i, found.fewest_bits);
        kine_put_count(out[3], i, found.most_bits);
        kine_put_status(batch, i, KINE_OK);
    }
}

static void angle(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    for (size_t i = 0; i < batch->count; i++) {
        double radians = atan2(kine_get(in[0], i), 0 - kine_get(in[1], i));
        kine_put(out[0], i, kine_angle_out(radians, choice(in[2])));
        kine_put_status(batch, i, KINE_OK);
    }
}

static void period(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_put(out[0], i,
                 kine_rope_period(kine_get(in[0], i), kine_get(in[1], i), kine_get(in[2], i),
                                  choice(in[3])));
        kine_put_status(batch, i, KINE_OK);
    }
}

static void ideal(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    for (size_t i = 0; i < batch->count; i++) {
        double t = kine_get(in[0], i), length = kine_get(in[1], i), start = kine_get(in[2], i);
        double gravity = kine_get(in[3], i);
        double now = kine_rope_ideal(t, length, start, gravity, choice(in[4]));
        bool lost = isnan(now) && !isnan(t + length + start + gravity);
        kine_put(out[0], i, now);
        kine_put_status(batch, i, lost ? KINE_ROPE_PHASE_LOST : KINE_OK);
    }
}

const Entry rope_entries[] = {
    {"rope_swing", swing, ROPES, "D DDDD D FFI i"},
    {"rope_swing_raw", swing_raw, ROPES, "D DDDD D FFI i IIII i"},
    {"rope_damping", damping, ROPES " d", "Dddd i"},
    {"rope_budget", budget, ROPES " dd", "ddd i"},
    {"rope_fit", fit, ROPES, "dd ii"},
    {"rope_angle", angle, "dd d", "d"},
    {"rope_period", period, "ddd d", "d"},
    {"rope_ideal", ideal, "dddd d", "d"},
    {0},
};
