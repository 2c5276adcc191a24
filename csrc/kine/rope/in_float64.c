// The rope in float64.
#include "kine/rope/double_lanes.h"
#include "kine/rope/job.h"

#define LIMIT FLOAT64_LIMIT
#define ON_OVERFLOW KINE_DIVERGED

KINE_INLINE Number root(Number a) { return lanes_sqrt(a); }

KINE_INLINE Number quotient(Number a, Number b, kine_rounding rounding) {
    (void)rounding;
    return a / b;
}

#include "kine/rope/loops.h"

KINE_KERNEL(kine_rope_in_float64) { run_job(batch, args); }
