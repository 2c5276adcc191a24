// The part of the number vocabulary that is the same for any numbers carried in double lanes.
#ifndef KINE_NUMBERS_DOUBLE_LANES_H
#define KINE_NUMBERS_DOUBLE_LANES_H

#include "kine/numbers/numbers.h"

typedef Lanes Number;
typedef double Scalar;
#include "kine/numbers/truth.h"

KINE_INLINE Number number_of(int n) { return lanes_of(n); }
KINE_INLINE Number size_of(Number a) { return lanes_abs(a); }
KINE_INLINE Number pick(Mask mask, Number a, Number b) { return lanes_select(mask, a, b); }
KINE_INLINE Number lesser(Number a, Number b) { return lanes_min(a, b); }
KINE_INLINE Number greater(Number a, Number b) { return lanes_max(a, b); }

// A double that is too big does no harm, so it is enough to remember it. NaN, which can only come
// later, does not wipe that memory.
KINE_INLINE Number hold(Number a, Number *largest) {
#if KINE_WIDTH == 8
    enum { GREATER_SIZE = 11 }; // the same in one instruction
    *largest = _mm512_range_pd(a, *largest, GREATER_SIZE);
#else
    *largest = lanes_max(lanes_abs(a), *largest);
#endif
    return a;
}

KINE_INLINE Number hold_speed(Number a, Number *largest) {
    (void)largest;
    return a;
}

#endif
