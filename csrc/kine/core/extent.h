// The span of a column's values, from which a caller can check a whole array in one pass.
#ifndef KINE_EXTENT_H
#define KINE_EXTENT_H

#include "kine/batch.h"

// NaN is passed over.
typedef struct {
    double least, greatest;
    double smallest_size; // the least |value| that is not zero
} kine_extent;

typedef struct {
    kine_column values;
    kine_extent *extent; // in and out
} kine_widen_extent_args;

// Widens the extent to hold every value. It writes no statuses.
void kine_widen_extent(const kine_batch *batch, const kine_widen_extent_args *args);

#endif
