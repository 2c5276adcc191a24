// What the frame loops of all arithmetics share: the queue of ropes, and the writing of results.
#ifndef KINE_ROPE_JOB_H
#define KINE_ROPE_JOB_H

#include "kine/rope/setup.h"

// Either `swing` or `damping` is set. A loop takes the elements whose status is ROPE_WAITING.
typedef struct {
    const kine_ropes *ropes;
    const kine_rope_swing_args *swing;
    const kine_rope_damping_args *damping;
} Job;

typedef Job kine_rope_in_float64_args, kine_rope_in_whole_doubles_args;
void kine_rope_in_float64(const kine_batch *batch, const Job *job);
void kine_rope_in_float32(const kine_batch *batch, const Job *job);
void kine_rope_in_integers(const kine_batch *batch, const Job *job);
// Leaves waiting every element that doubles cannot be proved to carry exactly.
void kine_rope_in_whole_doubles(const kine_batch *batch, const Job *job);

// One element on its way through a loop.
typedef struct {
    bool running;
    size_t index;
    Setup setup;
    int64_t crossings; // counted by kine_rope_record
} Run;

// Starts the first waiting element from *next on whose constants are within `limit`, if there is
// one. On the way it settles those that cannot be simulated at all.
Run kine_rope_next_run(const kine_batch *batch, const Job *job, size_t *next, double limit);

// ---------------------------------------------------------------------------------------- swing

// A frame, in the loop's own units.
typedef struct {
    kine_state state;
    int pulls;
    bool taut, crossed;
} Sample;

void kine_rope_record(const kine_rope_swing_args *args, Run *run, size_t first_frame,
                      const Sample *samples, size_t count);
// Marks element i as unknown from `first_frame` on.
void kine_rope_blank_swing(const kine_rope_swing_args *args, size_t i, size_t first_frame);

// -------------------------------------------------------------------------------------- damping

// What is kept of a swing in place of its path. Times are in frames since the release.
typedef struct {
    double initial, amplitude;            // radians: at release, and after the last full cycle
    double initial_rise;                  // the energy at release, as a height in rope lengths
    double first_crossing, last_crossing; // of those that end a swing on the release side
    double side;                          // its sign is that of x on the release side; 0 at first
    double half_life;
    int64_t cycles;   // completed
    int64_t patience; // the most frames from one crossing to the next
} Decay;

Decay kine_rope_start_decay(const kine_rope_damping_args *args, const Run *run);
// Notes an odd crossing, which ends a swing on the release side that reached (wide_x, wide_y).
void kine_rope_end_cycle(const kine_rope_damping_args *args, const Run *run, Decay *decay,
                         double time, double wide_x, double wide_y);
// Writes the results. If cycles are missing, the bob has stopped.
void kine_rope_end_decay(const kine_rope_damping_args *args, const Run *run, Decay *decay,
                         kine_state now);
void kine_rope_blank_damping(const kine_rope_damping_args *args, size_t i);

#endif
