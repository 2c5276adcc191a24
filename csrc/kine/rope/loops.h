// Both loops, for one arithmetic. Include it after the number vocabulary of frame.h, and after
// ON_OVERFLOW: the status of an element that passes LIMIT.
#ifndef KINE_ROPE_LOOPS_H
#define KINE_ROPE_LOOPS_H

#include "kine/rope/damping_loop.h"
#include "kine/rope/swing_loop.h"

static void run_job(const kine_batch *batch, const Job *job) {
    if (job->swing)
        swing_all(batch, job);
    else
        damp_all(batch, job);
}

#endif
