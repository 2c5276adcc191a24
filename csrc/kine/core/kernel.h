// Lane kernels: one source, compiled once per row of widths.h and chosen at run time.
#ifndef KINE_KERNEL_H
#define KINE_KERNEL_H

#include "kine/batch.h"
#include "kine/core/lanes.h"
#include "kine/core/widths.h"

#define KINE_PASTE_NOW(name, width) name##_x##width
#define KINE_AT_WIDTH(name, width) KINE_PASTE_NOW(name, width)
#define KINE_SIGNATURE(name, width)                                                                \
    void KINE_AT_WIDTH(name, width)(const kine_batch *batch, const name##_args *args)

#if KINE_WIDTH > 1
#define KINE_DISPATCHER(name)
#else
#define KINE_DECLARE(width, title, flags, runs, name) KINE_SIGNATURE(name, width);
#define KINE_CALL(width, title, flags, runs, name)                                                 \
    if (usable == (width)) name##_x##width(batch, args);
#define KINE_DISPATCHER(name)                                                                      \
    KINE_WIDTHS(KINE_DECLARE, name)                                                                \
    void name(const kine_batch *batch, const name##_args *args) {                                  \
        const int usable = kine_usable_width(batch->width);                                        \
        KINE_WIDTHS(KINE_CALL, name)                                                               \
    }
#endif

// Opens the definition of `void name(const kine_batch *batch, const name_args *args)`.
#define KINE_KERNEL(name) KINE_DISPATCHER(name) KINE_SIGNATURE(name, KINE_WIDTH)

// How many of the lanes that start at element `first` hold an element.
KINE_INLINE int lanes_filled(size_t first, size_t count) {
    if (first >= count) return 0;
    return count - first < KINE_WIDTH ? (int)(count - first) : KINE_WIDTH;
}

// The elements from `first` on. Lanes past the end of the batch repeat its last element.
KINE_INLINE Lanes lanes_load(kine_column column, size_t first, size_t count) {
    if (column.stride == 0) return lanes_of(kine_get(column, 0));
    Lanes values = lanes_of(0);
    if (column.stride == sizeof(double) && first + KINE_WIDTH <= count) {
        memcpy(&values, kine_cell(column, first), sizeof values);
        return values;
    }
    for (int lane = 0; lane < KINE_WIDTH; lane++)
        LANE(values, lane) = kine_get(column, first + lane < count ? first + lane : count - 1);
    return values;
}

KINE_INLINE void lanes_store(kine_column column, size_t first, size_t count, Lanes values) {
    if (column.stride == sizeof(double) && first + KINE_WIDTH <= count) {
        memcpy(kine_cell(column, first), &values, sizeof values);
        return;
    }
    for (int lane = 0; lane < KINE_WIDTH && first + lane < count; lane++)
        kine_put(column, first + lane, LANE(values, lane));
}

// A tile is several vectors of consecutive elements. Its column's layout is looked at only once.
enum { TILE_GROUPS = KINE_WIDTH == 8 ? 8 : 16, TILE_LANES = TILE_GROUPS * KINE_WIDTH };

KINE_INLINE bool is_whole_tile(kine_column column, size_t first, size_t count) {
    return column.stride == sizeof(double) && first + TILE_LANES <= count;
}

// Asks for the memory of `n` columns two tiles after element `first`, to have it there in time.
KINE_INLINE void prefetch_later(const kine_column *columns, int n, size_t first, size_t count) {
#ifdef __GNUC__
    enum { DOUBLES_PER_CACHE_LINE = 8, LEAD = 2 * TILE_LANES };
    if (first % DOUBLES_PER_CACHE_LINE != 0 || first + LEAD >= count) return;
    KINE_UNROLL
    for (int k = 0; k < n; k++) __builtin_prefetch(kine_cell(columns[k], first + LEAD));
#else
    (void)columns, (void)n, (void)first, (void)count;
#endif
}

KINE_INLINE void tile_load(Lanes *tile, int groups, kine_column column, size_t first,
                           size_t count) {
    if (is_whole_tile(column, first, count)) {
        const double *values = kine_cell(column, first);
        EACH(g, TILE_GROUPS) memcpy(&tile[g], values + (size_t)g * KINE_WIDTH, sizeof(Lanes));
    } else if (column.stride == 0) {
        Lanes value = lanes_of(column.data ? kine_get(column, 0) : 0);
        EACH(g, groups) tile[g] = value;
    } else {
        STAGE(g, groups) tile[g] = lanes_load(column, first + (size_t)g * KINE_WIDTH, count);
    }
}

KINE_INLINE void tile_store(const Lanes *tile, int groups, kine_column column, size_t first,
                            size_t count) {
    if (is_whole_tile(column, first, count)) {
        double *values = kine_cell(column, first);
        EACH(g, TILE_GROUPS) memcpy(values + (size_t)g * KINE_WIDTH, &tile[g], sizeof(Lanes));
    } else {
        STAGE(g, groups) lanes_store(column, first + (size_t)g * KINE_WIDTH, count, tile[g]);
    }
}

// Gives `status` to the lanes that `failed`, and KINE_OK to the others.
KINE_INLINE void lanes_store_status(const kine_batch *batch, size_t first, Mask failed,
                                    int status) {
    if (!mask_any(failed) && batch->status.stride == 1 && first + KINE_WIDTH <= batch->count) {
        memset(kine_cell(batch->status, first), KINE_OK, KINE_WIDTH);
        return;
    }
    for (int lane = 0; lane < lanes_filled(first, batch->count); lane++)
        kine_put_status(batch, first + lane, mask_lane(failed, lane) ? status : KINE_OK);
}

#endif
