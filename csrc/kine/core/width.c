#include "kine/batch.h"
#include "kine/core/exact_root.h"
#include "kine/core/widths.h"

#ifdef __GNUC__
#define CPU(feature) __builtin_cpu_supports(feature)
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

// Intel's take about 19 cycles for eight square roots, and AMD's Zen 5 under half of that.
bool kine_has_slow_divider(void) {
#if KINE_MAX_WIDTH >= 8
    return __builtin_cpu_is("intel");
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
