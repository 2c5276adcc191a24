// A length that keeps off the CPU's divider, for work that needs no exact last bit.
//
// A slow divider takes twenty cycles over a vector, in which time the CPU could do forty
// multiplications. AVX-512 can look up a first guess instead, which a few of those then correct.
#ifndef KINE_ROOTS_H
#define KINE_ROOTS_H

#include <float.h>

#include "kine/core/body.h"

// |v| to a unit in the last place. Below 1e-146, where squares begin to underflow, it may be out by
// 2e-154; and above 1e154, where they overflow, it is infinite or NaN.
KINE_INLINE Lanes length_by_multiplying(Vector v) {
    const Lanes a = lanes_mul_add(v.x, v.x, lanes_mul_add(v.y, v.y, lanes_of(DBL_MIN)));
#if KINE_WIDTH == 8
    const Lanes inverse = _mm512_rsqrt14_pd(a), guess = a * inverse;
    // sqrt(a) = guess/sqrt(1 - e) = guess*(1 + e/2 + 3e^2/8 + 5e^3/16 + ...), where |e| < 2^-13.
    const Lanes e = _mm512_fnmadd_pd(guess, inverse, lanes_of(1));
    const Lanes series =
        lanes_mul_add(lanes_mul_add(e, lanes_of(5 / 16.0), lanes_of(3 / 8.0)), e, lanes_of(0.5));
    return lanes_mul_add(guess * e, series, guess);
#else
    return lanes_sqrt(a);
#endif
}

#endif
