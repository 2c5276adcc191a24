// Splits a swing's loss of energy by running it twice: in its own arithmetic, and in float64.
#include "kine/rope/setup.h"

enum { AT_A_TIME = 256 }; // elements, whose second results fit on the stack

static kine_ropes ropes_from(kine_ropes r, size_t first) {
    kine_column *columns[] = {&r.length, &r.angle,     &r.gravity, &r.dt,        &r.vx,
                              &r.vy,     &r.frac_bits, &r.pull,    &r.stiffness, &r.kick};
    for (size_t k = 0; k < sizeof columns / sizeof columns[0]; k++)
        columns[k]->data = kine_cell(*columns[k], first);
    return r;
}

typedef struct {
    double lost[AT_A_TIME];
    int8_t status[AT_A_TIME];
} Losses;

static void measure(const kine_batch *batch, const kine_rope_budget_args *args, size_t first,
                    size_t count, kine_arithmetic arithmetic, Losses *losses) {
    kine_batch part = *batch;
    part.count = count;
    part.status = (kine_column){.data = (char *)losses->status, .stride = 1};
    kine_rope_damping_args damping = {.ropes = ropes_from(args->ropes, first),
                                      .cycles = args->cycles,
                                      .max_steps = args->max_steps,
                                      .lost = kine_array(losses->lost)};
    damping.ropes.arithmetic = arithmetic;
    kine_rope_damping(&part, &damping);
}

static int worse(int a, int b) {
    if (kine_is_failure(a)) return a;
    return kine_is_failure(b) ? b : a | b;
}

void kine_rope_budget(const kine_batch *batch, const kine_rope_budget_args *args) {
    for (size_t first = 0; first < batch->count; first += AT_A_TIME) {
        size_t count = batch->count - first < AT_A_TIME ? batch->count - first : AT_A_TIME;
        Losses own, float64;
        measure(batch, args, first, count, args->ropes.arithmetic, &own);
        if (args->ropes.arithmetic == KINE_FLOAT64)
            float64 = own;
        else
            measure(batch, args, first, count, KINE_FLOAT64, &float64);
        if (kine_should_stop(batch)) return;

        for (size_t k = 0; k < count; k++) {
            double rounding = own.lost[k] - float64.lost[k];
            kine_put(args->scheme, first + k, isnan(rounding) ? NAN : float64.lost[k]);
            kine_put(args->rounding, first + k, rounding);
            kine_put(args->total, first + k, isnan(rounding) ? NAN : own.lost[k]);
            kine_put_status(batch, first + k, worse(own.status[k], float64.status[k]));
        }
    }
}
