// An entry point: one engine kernel, offered to Python as a ufunc.
//
// To add one, write an adapter that names the columns and calls the kernel, and list it in its
// feature's table. Threads, Ctrl-C, the GIL and floating-point flags are already taken care of.
#ifndef PYKINE_ENTRY_H
#define PYKINE_ENTRY_H

#include "kine/flight.h"
#include "kine/model.h"

typedef void (*Adapter)(const kine_batch *batch, const kine_column *in, const kine_column *out);

// `inputs` and `outputs` have a letter per operand: d for double, i for int64 and f for a flag, or
// the capital for a series of them. Spaces are for the reader. An int8 status is added as the last
// output. Inputs come in this order: numbers that broadcast, then options and whole tables.
typedef struct {
    const char *name;
    Adapter adapter;
    const char *inputs, *outputs;
} Entry;

// Each table ends with an empty entry.
extern const Entry flight_entries[], inverse_entries[], frame_entries[], convergence_entries[],
    hurdle_entries[], rope_entries[];

// An option is an input that is the same for every element: a tolerance, a limit, a choice.
static inline double option(kine_column column) { return kine_get(column, 0); }

static inline int64_t whole_option(kine_column column) {
    double value = option(column);
    return fabs(value) < 0x1p62 ? (int64_t)value : 0;
}

static inline int choice(kine_column column) { return (int)whole_option(column); }

static inline kine_air_columns air_columns(const kine_column *c) {
    return (kine_air_columns){c[0], c[1], c[2], c[3]};
}

static inline kine_state_columns state_columns(const kine_column *c) {
    return (kine_state_columns){c[0], c[1], c[2], c[3]};
}

static inline kine_launch_columns launch_columns(const kine_column *c, kine_column form) {
    return (kine_launch_columns){c[0], c[1], c[2], (kine_launch_form)choice(form)};
}

static inline kine_flight_columns flight_columns(const kine_column *c, kine_column degrees) {
    return (kine_flight_columns){c[0], c[1], c[2], c[3], c[4], c[5], choice(degrees) != 0};
}

#endif
