// The lane vocabulary. `Lanes` is KINE_WIDTH doubles side by side, one problem in each lane.
// + - * / work on it as on a double, comparisons give a `Mask`, and masks combine with & and |.
// At width 1 it *is* a double, so code written in this vocabulary is also the plain C version.
#ifndef KINE_LANES_H
#define KINE_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef KINE_WIDTH
#define KINE_WIDTH 1
#endif

#ifdef __GNUC__
#define KINE_INLINE static inline __attribute__((always_inline))
#define KINE_APART static __attribute__((noinline, unused)) // its large frame is not the caller's
#else
#define KINE_INLINE static inline
#define KINE_APART static inline
#endif

// KINE_UNROLL goes before a loop over a constant table, so that its entries become constants in the
// code. KINE_KEEP_LOOP goes before one that, unrolled, would need more registers than there are.
#if defined(__clang__)
#define KINE_UNROLL _Pragma("unroll")
#define KINE_KEEP_LOOP _Pragma("nounroll")
#elif defined(__GNUC__)
#define KINE_UNROLL _Pragma("GCC unroll 32")
#define KINE_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define KINE_UNROLL
#define KINE_KEEP_LOOP
#endif

// Keeps what is in memory there. Without it GCC splits a loop of frames into one loop for each
// result, and works the velocities out again in every one.
#ifdef __GNUC__
#define KINE_KEEP_MEMORY() __asm__ volatile("" ::: "memory")
#else
#define KINE_KEEP_MEMORY() (void)0
#endif

// A step is a chain of dependent operations, and a square root takes some twenty cycles. Kernels
// keep the CPU busy meanwhile by taking each line of a step for several vectors ("groups") in turn.
// NOLINTNEXTLINE(bugprone-macro-parentheses): g is being declared
#define EACH(g, groups) for (int g = 0; (g) < (groups); (g)++)

// EACH, for one stage of a long calculation. Kept as a loop, it is not merged with the next stage.
#define STAGE(g, groups) KINE_KEEP_LOOP EACH(g, groups)

#if KINE_WIDTH == 1 // ---------------------------------------------------------------- plain C

typedef double Lanes;
typedef int Mask;

KINE_INLINE Lanes lanes_of(double value) { return value; }
KINE_INLINE Lanes lanes_sqrt(Lanes a) { return sqrt(a); }
KINE_INLINE Lanes lanes_abs(Lanes a) { return fabs(a); }
KINE_INLINE Lanes lanes_copysign(Lanes size, Lanes sign) { return copysign(size, sign); }
KINE_INLINE Lanes lanes_select(Mask mask, Lanes yes, Lanes no) { return mask ? yes : no; }
KINE_INLINE Mask mask_not(Mask mask) { return !mask; }
KINE_INLINE unsigned mask_bits(Mask mask) { return mask != 0; }

#else // ------------------------------------------------------ GCC and Clang vector extensions

#if KINE_WIDTH >= 4
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h> // SSE2 alone, which is far quicker to compile
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#if KINE_WIDTH == 8
#define X86(operation) _mm512_##operation##_pd
#elif KINE_WIDTH == 4
#define X86(operation) _mm256_##operation##_pd
#endif

typedef double Lanes __attribute__((vector_size(8 * KINE_WIDTH)));
typedef __typeof__((Lanes){0} < (Lanes){0}) Mask;

KINE_INLINE Lanes lanes_of(double value) { return value - (Lanes){0}; }
KINE_INLINE Mask mask_not(Mask mask) { return ~mask; }
KINE_INLINE Lanes lanes_abs(Lanes a) { return (Lanes)((Mask)a & INT64_MAX); }

KINE_INLINE Lanes lanes_copysign(Lanes size, Lanes sign) {
    return (Lanes)(((Mask)size & INT64_MAX) | ((Mask)sign & INT64_MIN));
}

KINE_INLINE Lanes lanes_sqrt(Lanes a) {
#if KINE_WIDTH >= 4
    return X86(sqrt)(a);
#elif defined(__SSE2__)
    return _mm_sqrt_pd(a);
#elif defined(__aarch64__)
    return (Lanes)vsqrtq_f64((float64x2_t)a);
#else
    return (Lanes){sqrt(a[0]), sqrt(a[1])};
#endif
}

KINE_INLINE Lanes lanes_select(Mask mask, Lanes yes, Lanes no) {
#if KINE_WIDTH == 4
    return _mm256_blendv_pd(no, yes, (Lanes)mask);
#else
    // An "or" would do as well, but GCC makes one masked move only of this form.
    return (Lanes)((mask & (Mask)yes) ^ (~mask & (Mask)no));
#endif
}

// Bit i is set where lane i is true.
KINE_INLINE unsigned mask_bits(Mask mask) {
#if KINE_WIDTH == 8
    return _mm512_movepi64_mask((__m512i)mask);
#elif KINE_WIDTH == 4
    return (unsigned)_mm256_movemask_pd((Lanes)mask);
#elif defined(__SSE2__)
    return (unsigned)_mm_movemask_pd((Lanes)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2));
#endif
}

#endif // ---------------------------------------------------------------------- every width

// Lane i of a vector, to read or to assign. At width 1 it keeps its type, to serve any number.
#if KINE_WIDTH == 1
#define LANE(vector, i) ((&(vector))[i])
#else
#define LANE(vector, i) (((double *)&(vector))[i])
#endif

KINE_INLINE bool mask_any(Mask mask) { return mask_bits(mask) != 0; }
KINE_INLINE bool mask_all(Mask mask) { return mask_bits(mask) == (1U << KINE_WIDTH) - 1; }
KINE_INLINE bool mask_lane(Mask mask, int lane) { return (mask_bits(mask) >> lane) & 1U; }
KINE_INLINE Mask lanes_is_finite(Lanes a) { return lanes_abs(a) < (double)INFINITY; }
KINE_INLINE Mask lanes_is_nan(Lanes a) { return mask_not(lanes_abs(a) >= 0.0); }

// If either is NaN, min and max give the second.
KINE_INLINE Lanes lanes_min(Lanes a, Lanes b) {
#if KINE_WIDTH >= 4
    return X86(min)(a, b);
#else
    return lanes_select(a < b, a, b);
#endif
}

KINE_INLINE Lanes lanes_max(Lanes a, Lanes b) {
#if KINE_WIDTH >= 4
    return X86(max)(a, b);
#else
    return lanes_select(a > b, a, b);
#endif
}

// Assigns only the lanes in which `mask` is true.
KINE_INLINE void lanes_set_where(Mask mask, Lanes *to, Lanes value) {
#if KINE_WIDTH == 8
    _mm512_mask_store_pd(to, (__mmask8)mask_bits(mask), value);
#else
    *to = lanes_select(mask, value, *to);
#endif
}

// a*b + c, fused where that is faster. Its last bit depends on the width: not for frame loops.
KINE_INLINE Lanes lanes_mul_add(Lanes a, Lanes b, Lanes c) {
#if KINE_WIDTH >= 4
    return X86(fmadd)(a, b, c);
#else
    return a * b + c;
#endif
}

// The nearest whole number, ties to even, for |a| < 2^51: the sum has no bits left for a fraction.
KINE_INLINE Lanes lanes_round(Lanes a) { return (a + 0x1.8p52) - 0x1.8p52; }

// Whether this CPU gains by taking square roots with its multipliers, as only AVX-512 can.
bool kine_has_slow_divider(void);
KINE_INLINE bool spares_divider(void) { return KINE_WIDTH == 8 && kine_has_slow_divider(); }

// The index of the lowest set bit, to visit the true lanes of mask_bits() in turn.
KINE_INLINE int lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int index = 0;
    while (index < 63 && !((bits >> index) & 1U)) index++;
    return index;
#endif
}

#endif
