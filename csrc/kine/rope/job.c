// The public kernels: they hand a batch to the loop of its arithmetic.
#include "kine/rope/job.h"

static int status_of(const kine_batch *batch, size_t i) {
    return *(const int8_t *)kine_cell(batch->status, i);
}

Run kine_rope_next_run(const kine_batch *batch, const Job *job, size_t *next, double limit) {
    while (*next < batch->count) {
        size_t i = (*next)++;
        if (status_of(batch, i) != ROPE_WAITING) continue;
        Run run = {.running = true, .index = i};
        int status = kine_rope_set_up(job->ropes, i, &run.setup);
        if (status == KINE_OK) {
            // Only a spring divides by `one`. The integer loop can do so at any size.
            bool divisor_fits =
                run.setup.stiffness == 0 || limit >= FIXED_LIMIT || run.setup.one <= limit;
            if (run.setup.largest <= limit && divisor_fits) return run;
            continue;
        }
        if (job->swing)
            kine_rope_blank_swing(job->swing, i, 0);
        else
            kine_rope_blank_damping(job->damping, i);
        kine_put_status(batch, i, status == ROPE_UNKNOWN ? KINE_OK : status);
    }
    return (Run){.running = false};
}

static void run_in_its_arithmetic(const kine_batch *batch, const Job *job) {
    for (size_t i = 0; i < batch->count; i++) kine_put_status(batch, i, ROPE_WAITING);
    if (job->ropes->arithmetic == KINE_FLOAT32) {
        kine_rope_in_float32(batch, job);
    } else if (job->ropes->arithmetic == KINE_FIXED) {
        if (kine_usable_width(batch->width) > 1) kine_rope_in_whole_doubles(batch, job);
        kine_rope_in_integers(batch, job);
    } else {
        kine_rope_in_float64(batch, job);
    }
}

void kine_rope_swing(const kine_batch *batch, const kine_rope_swing_args *args) {
    run_in_its_arithmetic(batch, &(Job){.ropes = &args->ropes, .swing = args});
}

void kine_rope_damping(const kine_batch *batch, const kine_rope_damping_args *args) {
    run_in_its_arithmetic(batch, &(Job){.ropes = &args->ropes, .damping = args});
}
