#include "kine/core/extent.h"

#include "kine/core/kernel.h"

KINE_KERNEL(kine_widen_extent) {
    const kine_column column = args->values;
    const size_t count = batch->count;
    kine_extent *extent = args->extent;
    Lanes least = lanes_of(extent->least), greatest = lanes_of(extent->greatest);
    Lanes smallest = lanes_of(extent->smallest_size);
    for (size_t i = 0; i < count; i += KINE_WIDTH) {
        Lanes values = lanes_load(column, i, count);
        Lanes sizes = lanes_select(values == 0.0, lanes_of(INFINITY), lanes_abs(values));
        least = lanes_min(values, least);
        greatest = lanes_max(values, greatest);
        smallest = lanes_min(sizes, smallest);
    }
    for (int lane = 0; lane < KINE_WIDTH; lane++) {
        extent->least = fmin(extent->least, LANE(least, lane));
        extent->greatest = fmax(extent->greatest, LANE(greatest, lane));
        extent->smallest_size = fmin(extent->smallest_size, LANE(smallest, lane));
    }
}
