// The part of the number vocabulary that joins Numbers to the doubles and masks of core/lanes.h.
// A Number is as large as a Lanes, so one of floats has two PARTS of KINE_WIDTH lanes each.
// Comparing Numbers gives a Truth.
#ifndef KINE_NUMBERS_TRUTH_H
#define KINE_NUMBERS_TRUTH_H

// NOLINTNEXTLINE(bugprone-sizeof-expression): at width 1 they are the same type
enum { NUMBER_WIDTH = sizeof(Number) / sizeof(Scalar), PARTS = NUMBER_WIDTH / KINE_WIDTH };

// Lane i of an array of Numbers, to read or to assign.
#define NUMBER_LANE(numbers, i) (((Scalar *)(numbers))[i])

#if KINE_WIDTH == 1

typedef Mask Truth;

KINE_INLINE Truth truth_of(const Mask *parts) { return *parts; }
KINE_INLINE Lanes lanes_from(const Number *numbers, int part) { return (Lanes)numbers[part]; }

#else

typedef __typeof__((Number){0} < (Number){0}) Truth;

KINE_INLINE Number mixed_bits(Truth truth, Number a, Number b) {
    return (Number)((truth & (Truth)a) | (~truth & (Truth)b));
}

KINE_INLINE Truth truth_of(const Mask *parts) {
    if (PARTS == 1) return (Truth)parts[0];
    int32_t own_bit __attribute__((vector_size(sizeof(Truth)))) = {0};
    KINE_UNROLL
    for (int lane = 0; lane < NUMBER_WIDTH; lane++) own_bit[lane] = 1 << lane;
    const unsigned bits = mask_bits(parts[0]) | mask_bits(parts[PARTS - 1]) << KINE_WIDTH;
    return (Truth)((own_bit & (int32_t)bits) != 0);
}

// One part of an array of Numbers, as doubles.
KINE_INLINE Lanes lanes_from(const Number *numbers, int part) {
    typedef Scalar Part __attribute__((vector_size(sizeof(Scalar) * KINE_WIDTH)));
    Part values;
    memcpy(&values, (const Part *)numbers + part, sizeof values);
#if KINE_WIDTH == 8 // GCC would convert floats in two halves
    if (PARTS == 2) return _mm512_cvtps_pd(*(__m256 *)&values);
#endif
    return __builtin_convertvector(values, Lanes);
}

#endif

#endif
