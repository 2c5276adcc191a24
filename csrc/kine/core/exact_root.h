// The divider's square root, to the bit, by multiplications alone. On a CPU whose divider is slow,
// a frame loop takes some of its roots in this way, so that both units are at work.
#ifndef KINE_EXACT_ROOT_H
#define KINE_EXACT_ROOT_H

#include "kine/core/lanes.h"

// sqrt(a), correctly rounded, for a = 0 and for finite a above 1e-290.
//
// The guess has 14 bits, and each of two Newton steps doubles them. The last line is one more, from
// the exact remainder. Before it rounds, it is within 2^-49 of a last place of the true root. So it
// rounds rightly unless that lies as near to the middle between two doubles, and for only some
// dozens of digit patterns does it. tests/test_exact_root.py works those out, and tries them all.
KINE_INLINE Lanes sqrt_by_multiplying(Lanes a) {
#if KINE_WIDTH == 8
    const Lanes inverse = lanes_min(_mm512_rsqrt14_pd(a), lanes_of(1e200)); // finite at a = 0
    Lanes root = a * inverse, half_inverse = 0.5 * inverse;
    KINE_UNROLL
    for (int step = 0; step < 2; step++) {
        const Lanes shortfall = _mm512_fnmadd_pd(root, half_inverse, lanes_of(0.5));
        root = lanes_mul_add(root, shortfall, root);
        half_inverse = lanes_mul_add(half_inverse, shortfall, half_inverse);
    }
    return lanes_mul_add(_mm512_fnmadd_pd(root, root, a), half_inverse, root);
#else
    return lanes_sqrt(a);
#endif
}

#endif
