// What a frame loop computes: motion in fixed steps of dt, by one of the six methods.
// From the same state, these give the same bits at every vector width.
#ifndef KINE_FRAMES_H
#define KINE_FRAMES_H

#include "kine/model.h"

// One frame, with no ground. Gravity may have either sign.
kine_state kine_step_one(kine_state state, kine_air air, double dt, kine_method method);

typedef struct {
    kine_state_columns state;
    kine_air_columns air;
    kine_column dt;
    kine_method method;
    kine_state_columns next; // out
} kine_step_args;

// kine_step_one for a batch.
void kine_step(const kine_batch *batch, const kine_step_args *args);

#endif
