// The rope in float32: C's float, with every operation rounded to it.
#include "kine/core/lanes.h"
#include "kine/rope/job.h"

#define LIMIT FLOAT32_LIMIT
#define ON_OVERFLOW KINE_DIVERGED

typedef float Number, Scalar;

KINE_INLINE Number number_of(int n) { return (float)n; }
KINE_INLINE Number size_of(Number a) { return fabsf(a); }
KINE_INLINE Number pick(Mask mask, Number a, Number b) { return mask ? a : b; }
KINE_INLINE Number root(Number a) { return sqrtf(a); }

KINE_INLINE Number quotient(Number a, Number b, kine_rounding rounding) {
    (void)rounding;
    return a / b;
}

KINE_INLINE Number hold(Number a, Number *largest) {
    *largest = pick(size_of(a) > *largest, size_of(a), *largest);
    return a;
}

KINE_INLINE Number hold_speed(Number a, Number *largest) {
    (void)largest;
    return a;
}

#include "kine/rope/loops.h"

void kine_rope_in_float32(const kine_batch *batch, const Job *job) { run_job(batch, job); }
