#include "kine/frames.h"
#include "python/entry.h"

static void step(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_step(batch, &(kine_step_args){.state = state_columns(in),
                                       .air = air_columns(in + 4),
                                       .dt = in[8],
                                       .method = (kine_method)choice(in[9]),
                                       .next = state_columns(out)});
}

const Entry frame_entries[] = {
    {"step", step, "dddd dddd d d", "dddd"},
    {0},
};
