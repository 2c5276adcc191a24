#include "entries/declare.h"
#include "kine/flight.h"

#define SHOT GROUP(launch, launch_inputs), GROUP(air, air_inputs), OPTION(rtol)

#define ARGS kine_fly_args
ENTRY(flight, kine_fly, SHOT, OPTIONAL(ground_angle), GROUP(flight, flight_outputs));
#undef ARGS

#define ARGS kine_state_at_args
#define POINT                                                                                      \
    OPTION(by_x), OPTION(by_y), OPTION(rising), OUTPUT(t, REAL), GROUP(state, state_outputs)
ENTRY(state_at_t, kine_state_at, SHOT, INPUT_AS("t", target), POINT);
ENTRY(state_at_x, kine_state_at, SHOT, INPUT_AS("x", target), POINT);
ENTRY(state_at_y, kine_state_at, SHOT, INPUT_AS("y", target), POINT);
#undef ARGS

// The engine takes a series of times for each element. Here they all share one table.
static void sample_paths(const kine_batch *batch, const kine_sample_path_args *given) {
    kine_sample_path_args args = *given;
    args.times.stride = 0;
    kine_sample_path(batch, &args);
}

#define ARGS kine_sample_path_args
ENTRY(path, sample_paths, SHOT, OPTIONAL(ground_angle), OPTION(degrees), INPUT(time), INPUT(range),
      TABLE(times), SERIES(t, REAL), GROUP(state, state_series));
#undef ARGS

typedef struct {
    kine_column speed, angle, vx, vy;
    kine_launch_form form;
} LaunchVelocity;

static void split_launches(const kine_batch *batch, const LaunchVelocity *a) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_state launch = kine_launch(kine_get(a->speed, i), kine_get(a->angle, i), 0, a->form);
        kine_put(a->vx, i, launch.vx);
        kine_put(a->vy, i, launch.vy);
        kine_put_status(batch, i, KINE_OK);
    }
}

#define ARGS LaunchVelocity
ENTRY(launch_velocity, split_launches, INPUT(speed), INPUT(angle), OPTION(form), OUTPUT(vx, REAL),
      OUTPUT(vy, REAL));
#undef ARGS

const Entry *const flight_entries[] = {&flight_entry,
                                       &state_at_t_entry,
                                       &state_at_x_entry,
                                       &state_at_y_entry,
                                       &path_entry,
                                       &launch_velocity_entry,
                                       NULL};
