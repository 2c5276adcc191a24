// When and how a frame loop's flight ends. It is plain C, the same for every vector width.
#ifndef KINE_ENDING_H
#define KINE_ENDING_H

#include "kine/frames.h"

typedef struct {
    kine_air air;
    double dt;
    kine_loop_rules rules;
} kine_loop;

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

// Tells whether it is over in the step from frame number `frame`.
bool kine_ends_in_step(const kine_loop *loop, int64_t frame, kine_state before, kine_state after,
                       kine_ending *ending);

// Drag can only lower the air speed. A step in which it raised it, or overflowed, is unstable.
bool kine_step_diverged(kine_air air, double dt, kine_state before, kine_state after);

// Whether a higher frame may follow. With much drag and a long dt, a step can lose height although
// the body is still moving up.
static inline bool kine_may_rise(kine_state before, kine_state after) {
    return after.y > before.y || after.vy > 0;
}

#endif
