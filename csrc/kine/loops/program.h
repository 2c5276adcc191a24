// A game's own loop, made ready to run. This is plain C, the same for every vector width.
#ifndef KINE_LOOPS_PROGRAM_H
#define KINE_LOOPS_PROGRAM_H

#include "kine/loops.h"
#include "kine/path.h"

typedef struct {
    uint8_t operation, comparison;
} kine_instruction;

typedef struct kine_program {
    // The same for a whole batch.
    const kine_own_loop *own;
    int count, substeps, frac_bits; // `count` is 0 if the lines are malformed
    kine_arithmetic arithmetic;
    kine_instruction lines[KINE_MAX_LINES];

    // For the element in hand.
    double gravity, linear_drag, dt, hold_frames;
    int status;                       // whether the arithmetic holds the constants
    double h, one;                    // the sub-step; 2^frac_bits, or 1 in floating point
    double constants[KINE_MAX_LINES]; // one for each line, as the arithmetic holds it
} kine_program;

// Reads the lines. Returns `program`, or NULL if there is no such loop.
kine_program *kine_program_open(kine_program *program, const kine_own_loop *own);

static inline double kine_hold_frames(const kine_own_loop *own, size_t i) {
    return own->hold_frames.data ? kine_get(own->hold_frames, i) : INFINITY;
}

// Works out the constants for element i, and returns their status.
int kine_program_prepare(kine_program *program, size_t i, const kine_air *air, double dt);

// The greatest size that the arithmetic holds.
double kine_program_limit(const kine_program *program);

// The numbers that the loop holds for a state, which are infinite if they do not fit. In fixed
// point they are whole, and the unit of time is the sub-step.
kine_state kine_as_held(const kine_program *program, kine_state state);

// The way back. It loses nothing: kine_as_held() gives the same numbers again.
static inline kine_state kine_as_state(const kine_program *program, kine_state held) {
    if (program->arithmetic != KINE_FIXED) return held;
    const double one = program->one, unit_speed = one * program->h;
    return (kine_state){held.x / one, held.y / one, held.vx / unit_speed, held.vy / unit_speed};
}

// Prepares element i, and rounds its starting state to the arithmetic. Returns its status. The
// state becomes NaN if that is a failure, or if any input is NaN.
int kine_program_start(kine_program *program, size_t i, const kine_air *air, double dt,
                       kine_state *state);

// Frame number `frame` of one body, which gives NaN if it overflows. `trail` may be NULL; it is a
// hash to which the outcome of each test of the velocity is added.
kine_state kine_program_frame(const kine_program *program, int64_t frame, kine_state now,
                              uint64_t *trail);

// How many frames take about as long as a few thousand plain steps: when to ask whether to stop.
static inline int64_t kine_frames_between_checks(const kine_program *program) {
    return 1 + 8192 / (1 + program->count * program->substeps);
}

// False if the body is sure to get no further along `axis`, in the direction of `sign`, ever.
bool kine_program_may_advance(const kine_program *program, int64_t frame, kine_state now,
                              kine_axis axis, double sign);

#endif
