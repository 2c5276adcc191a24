// How every kernel takes its work: columns of numbers, one row per element.
#ifndef KINE_BATCH_H
#define KINE_BATCH_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// These enclose every public header, so that C++ can include it.
#ifdef __cplusplus
#define KINE_BEGIN_API extern "C" {
#define KINE_END_API }
#else
#define KINE_BEGIN_API
#define KINE_END_API
#endif

KINE_BEGIN_API

// One quantity for all the elements of a batch. It holds doubles unless its declaration says
// otherwise. A series (a path, say) has `length` values per element.
typedef struct {
    char *data;
    ptrdiff_t stride; // bytes from one element to the next; 0 gives them all the same value
    ptrdiff_t step;   // series only: bytes from one value of an element to its next
    size_t length;    // series only
} kine_column;

// What became of an element. NaN input, and a fair question with no answer, give NaN and KINE_OK.
enum {
    KINE_OK,
    KINE_DIVERGED,         // the numbers blew up; the results are NaN
    KINE_STEP_LIMIT,       // it needs more than max_steps; the results are NaN
    KINE_NEEDS_GRAVITY,    // zero gravity together with drag; the results are NaN
    KINE_FEATURE_STATUSES, // a feature numbers its own statuses from here
    KINE_OVERSHOOTS = 32   // dt is so long that drag turns the motion round; the results stand
};

// Whether a status leaves no result. Those from KINE_OVERSHOOTS on are only warnings.
static inline bool kine_is_failure(int status) {
    return status != KINE_OK && status < KINE_OVERSHOOTS;
}

typedef struct {
    size_t count;       // elements
    kine_column status; // out, int8_t: every kernel writes one per element
    int width;          // the widest vector to use, in doubles; 0 for the best there is
    // Optional. Long kernels ask now and then, and on `true` return with their outputs unfinished.
    // Once it has said true it must keep saying so.
    bool (*should_stop)(void *context);
    void *context;
} kine_batch;

// The widest vector, at most `limit` doubles (0: no limit), that this build and this CPU can run.
int kine_usable_width(int limit);

// The instructions of that width, such as "AVX2".
const char *kine_width_name(int width);

static inline kine_column kine_array(double *values) {
    kine_column column = {(char *)values, sizeof(double), 0, 0};
    return column;
}

static inline kine_column kine_constant(double *value) {
    kine_column column = {(char *)value, 0, 0, 0};
    return column;
}

static inline void *kine_cell(kine_column column, size_t i) {
    return column.data + (ptrdiff_t)i * column.stride;
}

// Element i's series, as a column of its own whose rows are the values.
static inline kine_column kine_series(kine_column column, size_t i) {
    kine_column series = {(char *)kine_cell(column, i), column.step, 0, column.length};
    return series;
}

static inline double kine_get(kine_column column, size_t i) {
    return *(const double *)kine_cell(column, i);
}

static inline void kine_put(kine_column column, size_t i, double value) {
    *(double *)kine_cell(column, i) = value;
}

static inline void kine_put_count(kine_column column, size_t i, int64_t count) {
    *(int64_t *)kine_cell(column, i) = count;
}

static inline void kine_put_flag(kine_column column, size_t i, bool flag) {
    *(uint8_t *)kine_cell(column, i) = flag;
}

static inline void kine_put_status(const kine_batch *batch, size_t i, int status) {
    *(int8_t *)kine_cell(batch->status, i) = (int8_t)status;
}

// Costs about as much as one force evaluation: ask every few thousand steps, not in each.
static inline bool kine_should_stop(const kine_batch *batch) {
    return batch && batch->should_stop && batch->should_stop(batch->context);
}

// Sets a series to NaN from value `first` on. That takes seconds for the longest, so it may stop.
static inline void kine_blank_series(const kine_batch *batch, kine_column series, size_t first) {
    for (size_t j = first; j < series.length; j++) {
        if (j % 65536 == 65535 && kine_should_stop(batch)) return;
        kine_put(series, j, NAN);
    }
}

KINE_END_API

#endif
