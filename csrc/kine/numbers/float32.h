// The number vocabulary in float32: C's float, with every operation rounded to it.
#ifndef KINE_NUMBERS_FLOAT32_H
#define KINE_NUMBERS_FLOAT32_H

#include "kine/numbers/numbers.h"

#define LIMIT FLOAT32_LIMIT

typedef float Scalar;
#if KINE_WIDTH == 1
typedef float Number;
#else
typedef float Number __attribute__((vector_size(sizeof(Lanes))));
#endif
#include "kine/numbers/truth.h"

#if KINE_WIDTH > 1

KINE_INLINE Number number_of(int n) { return (float)n - (Number){0}; }
KINE_INLINE Number size_of(Number a) { return (Number)((Truth)a & INT32_MAX); }
KINE_INLINE Number pick(Truth truth, Number a, Number b) { return mixed_bits(truth, a, b); }

#else

KINE_INLINE Number number_of(int n) { return (float)n; }
KINE_INLINE Number size_of(Number a) { return fabsf(a); }
KINE_INLINE Number pick(Mask mask, Number a, Number b) { return mask ? a : b; }
KINE_INLINE Number root(Number a) { return sqrtf(a); }

KINE_INLINE Number quotient(Number a, Number b, kine_rounding rounding) {
    (void)rounding;
    return a / b;
}

#endif

#if KINE_WIDTH == 8
KINE_INLINE Number lesser(Number a, Number b) { return _mm512_min_ps(a, b); }
KINE_INLINE Number greater(Number a, Number b) { return _mm512_max_ps(a, b); }
#elif KINE_WIDTH == 4
KINE_INLINE Number lesser(Number a, Number b) { return _mm256_min_ps(a, b); }
KINE_INLINE Number greater(Number a, Number b) { return _mm256_max_ps(a, b); }
#else
KINE_INLINE Number lesser(Number a, Number b) { return pick(a < b, a, b); }
KINE_INLINE Number greater(Number a, Number b) { return pick(a > b, a, b); }
#endif

KINE_INLINE Number hold(Number a, Number *largest) {
    *largest = pick(size_of(a) > *largest, size_of(a), *largest);
    return a;
}

KINE_INLINE Number hold_speed(Number a, Number *largest) {
    (void)largest;
    return a;
}

#endif
