#include "kine/frames.h"
#include "entries/declare.h"

#define ARGS kine_step_args
#define STEP                                                                                       \
    GROUP(state, state_inputs), GROUP(air, air_inputs), INPUT(dt), GROUP(next, state_outputs)
ENTRY(step, kine_step, STEP, OPTION(method));
ENTRY(step_by_loop, kine_step, STEP, GROUP(own, own_loop_operands), INPUT(frame));
#undef ARGS

static void record_frames(const kine_batch *batch, const kine_fly_frames_args *args) {
    kine_fly_frames(batch, args);
    // frame_flight has already said which flights fail, in finding how long the paths are.
    for (size_t i = 0; i < batch->count; i++) kine_put_status(batch, i, KINE_OK);
}

#define ARGS kine_fly_frames_args
#define LOOP                                                                                       \
    GROUP(launch, launch_inputs), GROUP(air, air_inputs), INPUT(dt), OPTIONAL(ground_angle),       \
        OPTION(rules.method), OPTION(rules.landing), OPTION(rules.max_steps)
ENTRY_AND_TWIN(frame_flight, kine_fly_frames, own, LOOP, GROUP(flight, flight_outputs),
               OUTPUT(frames, COUNT));
ENTRY_AND_TWIN(frame_path, record_frames, own, LOOP, OPTION(flight.degrees), SERIES(t, REAL),
               GROUP(path, state_series));
#undef ARGS

#define ARGS kine_frame_state_at_args
#define FRAME_POINT                                                                                \
    GROUP(launch, launch_inputs), GROUP(air, air_inputs), INPUT(dt), OPTION(rules.method),         \
        OPTION(rules.max_steps), OPTION(goal), OUTPUT(t, REAL), GROUP(state, state_outputs)
ENTRY_AND_TWIN(frame_state_at_t, kine_frame_state_at, own, INPUT_AS("t", target), FRAME_POINT);
ENTRY_AND_TWIN(frame_state_at_x, kine_frame_state_at, own, INPUT_AS("x", target), FRAME_POINT);
ENTRY_AND_TWIN(frame_state_at_y, kine_frame_state_at, own, INPUT_AS("y", target), FRAME_POINT);
#undef ARGS

#define ARGS kine_bounce_args
ENTRY(bounce, kine_bounce, INPUT(height), INPUT(restitution), GROUP(air, air_inputs), INPUT(dt),
      OPTION(method), OPTION(contact), OPTION(max_steps), SERIES(peaks, REAL));
#undef ARGS

#define ARGS kine_frame_jumps_args
ENTRY_AND_TWIN(frame_jump_speed, kine_frame_jumps, own, GROUP(air, air_inputs), INPUT(apex),
               INPUT(dt), OPTION(rules.method), OPTION(rules.max_steps), OUTPUT(speed, REAL));
#undef ARGS

const Entry *const frame_entries[] = {WITH_TWIN(step),
                                      WITH_TWIN(frame_flight),
                                      WITH_TWIN(frame_path),
                                      WITH_TWIN(frame_state_at_t),
                                      WITH_TWIN(frame_state_at_x),
                                      WITH_TWIN(frame_state_at_y),
                                      &bounce_entry,
                                      WITH_TWIN(frame_jump_speed),
                                      NULL};
