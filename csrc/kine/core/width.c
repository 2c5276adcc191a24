#include "kine/batch.h"
#include "kine/core/lanes.h"
#include "kine/core/widths.h"

#if KINE_MAX_WIDTH >= 4
#include <cpuid.h>

enum { IS_KNOWN = 1, IS_INTEL = 2 }; // two bits that no feature below has

// Not __builtin_cpu_supports, which is always false with Zig's run-time library.
// The features' bits come from two registers, in which they have different places.
static unsigned ask_cpu(void) {
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(0, &a, &b, &c, &d)) return 0;
    const unsigned maker = b == signature_INTEL_ebx ? IS_INTEL : 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX)) return 0;
    const unsigned fma = c & bit_FMA;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0)); // the registers that the OS saves
    if ((saved & 0x06) != 0x06 || !__get_cpuid_count(7, 0, &a, &b, &c, &d)) return 0;
    const unsigned avx512 = bit_AVX512F | bit_AVX512DQ | bit_AVX512VL;
    return maker | fma | (b & bit_AVX2) | ((saved & 0xe0) == 0xe0 ? b & avx512 : 0);
}

// Asking takes microseconds in a virtual machine. Threads that race here store the same value.
static unsigned cpu_features(void) {
    static unsigned known;
    unsigned features = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (!features) __atomic_store_n(&known, features = ask_cpu() | IS_KNOWN, __ATOMIC_RELAXED);
    return features;
}

#define CPU(feature) (cpu_features() & bit_##feature)
#endif

int kine_usable_width(int limit) {
    const int most = limit > 0 ? limit : KINE_MAX_WIDTH;
    int usable = 1;
#define ROW(width, name, flags, runs, extra)                                                       \
    if ((width) <= most && (runs)) usable = width;
    KINE_WIDTHS(ROW, )
#undef ROW
    return usable;
}

// Intel's is slow beside its multipliers. AMD's Zen 4 multiplies at half their rate, and its Zen 5
// takes roots at twice. KINE_OTHER_DIVIDER lets tests on one maker's CPU run the other's code.
bool kine_has_slow_divider(void) {
#if KINE_MAX_WIDTH >= 8 && defined(KINE_OTHER_DIVIDER)
    return !(cpu_features() & IS_INTEL);
#elif KINE_MAX_WIDTH >= 8
    return cpu_features() & IS_INTEL;
#else
    return false;
#endif
}

const char *kine_width_name(int wanted) {
#define ROW(width, name, flags, runs, extra)                                                       \
    if ((width) == wanted) return name;
    KINE_WIDTHS(ROW, )
#undef ROW
    return "unknown";
}
