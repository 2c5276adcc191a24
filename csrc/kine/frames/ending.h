// When and how a frame loop's flight ends. It is plain C, the same for every vector width.
#ifndef KINE_ENDING_H
#define KINE_ENDING_H

#include "kine/frames.h"

typedef struct {
    kine_air air;
    double dt;
    kine_loop_rules rules;
    double slope; // of the ground
    bool is_tame; // known to be too gentle to diverge or overshoot, which spares the tests
    // A game's own loop, prepared for this flight, in place of the method; or else NULL.
    const struct kine_program *program;
} kine_loop;

// Whether drag takes so little in each frame, even at terminal speed, that the loop keeps the
// shape of the true path.
static inline bool is_gentle(kine_air air, double dt, double air_speed) {
    const double reach = air.quadratic_drag * dt;
    return air.linear_drag * dt <= 0.25 && reach * air_speed <= 0.25 &&
           reach * air.gravity * dt <= 0.05;
}

// Takes frame number `frame`, from 0, of one body. It is not finite if the numbers overflow.
kine_state kine_next_frame(const kine_loop *loop, int64_t frame, kine_state now);

typedef struct {
    int status;
    int64_t frames; // -1 if it does not land
    double time;    // NaN if it does not land, or infinite if it flies straight on for ever
    kine_state state;
} kine_ending;

// Tells whether the flight is over before its first step.
bool kine_ends_at_launch(const kine_loop *loop, kine_state launch, kine_ending *ending);

// Tells whether it is so far from landing that it is bound to pass max_steps.
bool kine_will_pass_limit(const kine_loop *loop, kine_state now);

// Tells whether a flight that has not landed by frame number `frame` is not going to, or not in
// time.
bool kine_is_given_up(const kine_loop *loop, int64_t frame, kine_state now, kine_ending *ending);

// Tells whether it is over in the step from frame number `frame`.
bool kine_ends_in_step(const kine_loop *loop, int64_t frame, kine_state before, kine_state after,
                       kine_ending *ending);

// The two tests of frame.h, for one body.
bool kine_step_diverged(const kine_loop *loop, kine_state before, kine_state after);
bool kine_step_overshoots(const kine_loop *loop, kine_state before);

#endif
