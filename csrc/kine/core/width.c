#include "kine/core/kernel.h"

static int widest(void) {
#if KINE_MAX_WIDTH >= 4
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? 4 : 2;
#else
    return KINE_MAX_WIDTH;
#endif
}

int kine_usable_width(int limit) {
    int width = widest();
    while (limit > 0 && width > limit) width /= 2;
    return width;
}
