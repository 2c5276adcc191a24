#include "kine/flight.h"
#include "python/entry.h"

static void flight(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_fly(batch, &(kine_fly_args){.launch = launch_columns(in, in[7]),
                                     .air = air_columns(in + 3),
                                     .rtol = option(in[9]),
                                     .flight = flight_columns(out, in[8])});
}

static void state_at(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_state_at(batch, &(kine_state_at_args){.launch = launch_columns(in, in[8]),
                                               .air = air_columns(in + 3),
                                               .target = in[7],
                                               .by_x = choice(in[9]) != 0,
                                               .rtol = option(in[10]),
                                               .t = out[0],
                                               .state = state_columns(out + 1)});
}

static void path(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_sample_path(batch, &(kine_sample_path_args){.launch = launch_columns(in, in[9]),
                                                     .air = air_columns(in + 3),
                                                     .time = in[7],
                                                     .range = in[8],
                                                     .rtol = option(in[10]),
                                                     .times = in[11],
                                                     .t = out[0],
                                                     .state = state_columns(out + 1)});
}

static void launch_velocity(const kine_batch *batch, const kine_column *in,
                            const kine_column *out) {
    kine_launch_form form = (kine_launch_form)choice(in[2]);
    for (size_t i = 0; i < batch->count; i++) {
        kine_state launch = kine_launch(kine_get(in[0], i), kine_get(in[1], i), 0, form);
        kine_put(out[0], i, launch.vx);
        kine_put(out[1], i, launch.vy);
        kine_put_status(batch, i, KINE_OK);
    }
}

static void drag_factor(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_put(out[0], i,
                 kine_drag_factor(kine_get(in[0], i), kine_get(in[1], i), kine_get(in[2], i),
                                  kine_get(in[3], i)));
        kine_put_status(batch, i, KINE_OK);
    }
}

const Entry flight_entries[] = {
    {"flight", flight, "ddd dddd ddd", "dddddd"},
    {"state_at", state_at, "ddd dddd d ddd", "d dddd"},
    {"path", path, "ddd dddd dd dd D", "D DDDD"},
    {"launch_velocity", launch_velocity, "dd d", "dd"},
    {"drag_factor", drag_factor, "dddd", "d"},
    {0},
};
