// The one table of vector widths. The dispatcher, the names and setup.py's flags all come from it.
//
// Every file is compiled at width 1, and that alone is a complete engine. For SIMD, compile each
// file that defines a KINE_KERNEL again for each further row, with -DKINE_WIDTH=<its width> and its
// flags, and give every file -DKINE_MAX_WIDTH=<the widest of these>. Only x86-64 has rows past 2.
#ifndef KINE_WIDTHS_H
#define KINE_WIDTHS_H

// ROW(width, name, flags, whether this CPU runs it, extra)
#define KINE_WIDTHS(ROW, extra)                                                                    \
    ROW(1, "plain C", "", 1, extra)                                                                \
    KINE_FROM_2(ROW(2, "baseline SIMD", "", 1, extra))                                             \
    KINE_FROM_4(ROW(4, "AVX2", "-mavx2 -mfma", CPU(AVX2) && CPU(FMA), extra))                      \
    KINE_FROM_8(ROW(8, "AVX-512", "-mavx512f -mavx512dq -mavx512vl -mfma",                         \
                    CPU(AVX512F) && CPU(AVX512DQ) && CPU(AVX512VL) && CPU(FMA), extra))

#ifndef KINE_MAX_WIDTH
#define KINE_MAX_WIDTH 1
#endif

#if KINE_MAX_WIDTH >= 2
#define KINE_FROM_2(row) row
#else
#define KINE_FROM_2(row)
#endif
#if KINE_MAX_WIDTH >= 4
#define KINE_FROM_4(row) row
#else
#define KINE_FROM_4(row)
#endif
#if KINE_MAX_WIDTH >= 8
#define KINE_FROM_8(row) row
#else
#define KINE_FROM_8(row)
#endif

#endif
