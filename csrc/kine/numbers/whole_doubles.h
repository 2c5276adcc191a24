// The number vocabulary in fixed point, with its integers in double lanes: CPUs divide doubles
// several at a time, but not integers. While every held value is within LIMIT, products and their
// sums are below 2^51 - 2^28, and a double holds every integer up to 2^53. So + - and * are exact,
// and the comments below show that root() and quotient() are too.
//
// hold() checks that condition in every frame. What breaks it must be run again in integers.h.
#ifndef KINE_NUMBERS_WHOLE_DOUBLES_H
#define KINE_NUMBERS_WHOLE_DOUBLES_H

#include "kine/numbers/double_lanes.h"

#define LIMIT (0x1p25 - 4)
#define HAS_EXACT_PRODUCTS // so fusing one with a sum changes no bit

KINE_INLINE Lanes round_down(Lanes a) {
#if KINE_WIDTH >= 4
    return X86(floor)(a);
#else
    Lanes nearest = lanes_round(a);
    return nearest - lanes_select(nearest > a, lanes_of(1), lanes_of(0));
#endif
}

KINE_INLINE Lanes round_toward_zero(Lanes a) {
#if KINE_WIDTH == 8
    return _mm512_roundscale_pd(a, _MM_FROUND_TRUNC);
#elif KINE_WIDTH == 4
    return _mm256_round_pd(a, _MM_FROUND_TRUNC);
#else
    return lanes_copysign(round_down(lanes_abs(a)), a);
#endif
}

// If sqrt(a) is below a whole number n <= 2^26, it is so by over 1/(2n) >= 2^-27, and the square
// root errs by at most 2^-28.
KINE_INLINE Number root(Number a) { return round_down(lanes_sqrt(a)); }

#if KINE_WIDTH == 8
#define HAS_ROOT_BY_MULTIPLYING
// The same for a slow divider, as in core/roots.h. One step of Newton's method takes the guess's
// relative error from 2^-14 to 1.51*2^-28, and the root is below 2^25.5, so `twice` is within 0.54
// of twice the root. The nearest whole number n to its half is then the answer or one more.
KINE_INLINE Number root_by_multiplying(Number a) {
    const Lanes inverse = _mm512_rsqrt14_pd(lanes_max(a, lanes_of(1))), guess = a * inverse;
    const Lanes factor = _mm512_fnmadd_pd(guess, inverse, lanes_of(3)); // twice = guess*factor
    const Lanes even = lanes_mul_add(guess, factor, lanes_of(0x1p53));  // doubles are 2 apart there
    const Number n = lanes_mul_add(even, lanes_of(0.5), lanes_of(-0x1p52));
    return _mm512_mask_sub_pd(n, _mm512_cmp_pd_mask(n * n, a, _CMP_GT_OQ), n, lanes_of(1));
}
#endif

// Quotients by one b share one division, for its inverse. That is made a little too large, so that
// the product cannot fall short of a whole a/b. Nor can it reach the next whole number, which is at
// least 1/b further: with both roundings it is too large by about |a/b|*2^-51, and that is less.
KINE_INLINE Number quotient(Number a, Number b, kine_rounding rounding) {
    const Lanes inverse = (1 + 0x1p-52) / b;
    if (rounding == KINE_FLOOR) a -= pick(a < 0.0, b - 1.0, number_of(0));
    if (rounding == KINE_NEAREST) a += lanes_copysign(round_down(0.5 * b), a);
    return round_toward_zero(a * inverse);
}

#endif
