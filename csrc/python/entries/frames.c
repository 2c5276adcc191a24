#include "kine/frames.h"
#include "python/entry.h"

static void step(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_step(batch, &(kine_step_args){.state = state_columns(in),
                                       .air = air_columns(in + 4),
                                       .dt = in[8],
                                       .method = (kine_method)choice(in[9]),
                                       .next = state_columns(out)});
}

static kine_fly_frames_args frame_arguments(const kine_column *in) {
    return (kine_fly_frames_args){
        .launch = launch_columns(in, in[8]),
        .air = air_columns(in + 3),
        .dt = in[7],
        .rules = {(kine_method)choice(in[9]), (kine_landing)choice(in[10]), whole_option(in[11])}};
}

static void frame_flight(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_fly_frames_args args = frame_arguments(in);
    args.flight = flight_columns(out, in[12]);
    args.frames = out[6];
    kine_fly_frames(batch, &args);
}

static void frame_path(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_fly_frames_args args = frame_arguments(in);
    args.t = out[0];
    args.path = state_columns(out + 1);
    kine_fly_frames(batch, &args);
    // frame_flight has already said which flights fail, in finding how long the paths are.
    for (size_t i = 0; i < batch->count; i++) kine_put_status(batch, i, KINE_OK);
}

static void bounce(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_bounce(batch, &(kine_bounce_args){.height = in[0],
                                           .restitution = in[1],
                                           .air = air_columns(in + 2),
                                           .dt = in[6],
                                           .method = (kine_method)choice(in[7]),
                                           .contact = (kine_contact)choice(in[8]),
                                           .max_steps = whole_option(in[9]),
                                           .peaks = out[0]});
}

static void substeps(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_state_columns end = state_columns(out);
    for (size_t i = 0; i < batch->count && !kine_should_stop(batch); i++) {
        kine_state start = {kine_get(in[0], i), kine_get(in[1], i), kine_get(in[2], i),
                            kine_get(in[3], i)};
        kine_frame_result result = kine_fly_substeps(start, kine_get(in[4], i), kine_get(in[5], i),
                                                     kine_get(in[6], i), whole_option(in[7]));
        kine_put_state(&end, i, result.state);
        kine_put(out[4], i, result.elapsed);
        kine_put_flag(out[5], i, result.landed);
        kine_put_status(batch, i, result.status);
    }
}

const Entry frame_entries[] = {
    {"step", step, "dddd dddd d d", "dddd"},
    {"frame_flight", frame_flight, "ddd dddd d d ddd d", "dddddd i"},
    {"frame_path", frame_path, "ddd dddd d d ddd", "D DDDD"},
    {"bounce", bounce, "dd dddd d ddd", "D"},
    {"substeps", substeps, "dddd ddd d", "dddd d f"},
    {0},
};
