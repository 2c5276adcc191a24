// One jump, over a hurdle or a pit.
#include "entries/declare.h"
#include "kine/hurdles.h"

#define ARGS kine_approach_columns
static OPERANDS(true_approach, INPUT(speed), INPUT(hurdle_height), INPUT(thickness),
                INPUT(body_width), INPUT(margin), GROUP(air, air_inputs), OPTION(tolerance.rtol));
static OPERANDS(stepped_approach, INPUT(speed), INPUT(hurdle_height), INPUT(thickness),
                INPUT(body_width), INPUT(margin), GROUP(air, air_inputs), INPUT(dt),
                OPTION(rules.method), OPTION(rules.collision), OPTION(rules.max_steps));
#undef ARGS

// Works out the fields that follow from the operands.
static void complete(kine_approach_columns *approach) {
    approach->in_frames = approach->dt.data != NULL;
    if (!approach->in_frames) approach->tolerance = kine_tolerance_for(approach->tolerance.rtol);
}

static void find_windows(const kine_batch *batch, const kine_window_args *given) {
    kine_window_args args = *given;
    complete(&args.approach);
    kine_window(batch, &args);
}

#define ARGS kine_window_args
#define WINDOW                                                                                     \
    OUTPUT_AS("near", near_end, REAL), OUTPUT_AS("far", far_end, REAL), OUTPUT(best, REAL),        \
        OUTPUT(width, REAL), OUTPUT(duration, REAL)
ENTRY(hurdle_window, find_windows, INPUT(jump_speed), GROUP(approach, true_approach), WINDOW);
ENTRY_AND_TWIN(hurdle_stepped_window, find_windows, own, INPUT(jump_speed),
               GROUP(approach, stepped_approach), WINDOW, OUTPUT(frames, COUNT));
#undef ARGS

static void find_pit_windows(const kine_batch *batch, const kine_pit_args *given) {
    kine_pit_args args = *given;
    complete(&args.window.approach);
    kine_pit_window(batch, &args);
}

#define ARGS kine_window_args
#define LEAP                                                                                       \
    INPUT(jump_speed), INPUT(approach.speed), INPUT(approach.body_width),                          \
        GROUP(approach.air, air_inputs), WINDOW
static OPERANDS(true_leap, LEAP, OPTION(approach.tolerance.rtol));
static OPERANDS(stepped_leap, LEAP, INPUT(approach.dt), OPTION(approach.rules.method),
                OPTION(approach.rules.max_steps), OUTPUT(frames, COUNT));
#undef ARGS

#define ARGS kine_pit_args
#define PIT INPUT(span), INPUT(rise), INPUT(coyote)
ENTRY(pit_window, find_pit_windows, GROUP(window, true_leap), PIT);
ENTRY_AND_TWIN(pit_stepped_window, find_pit_windows, window.own, GROUP(window, stepped_leap), PIT);
#undef ARGS

static void find_least_jumps(const kine_batch *batch, const kine_min_jump_speed_args *given) {
    kine_min_jump_speed_args args = *given;
    complete(&args.approach);
    kine_min_jump_speed(batch, &args);
}

#define ARGS kine_min_jump_speed_args
ENTRY(hurdle_min_jump, find_least_jumps, INPUT(width), GROUP(approach, true_approach),
      OUTPUT(jump_speed, REAL));
ENTRY(hurdle_stepped_min_jump, find_least_jumps, INPUT(width), GROUP(approach, stepped_approach),
      OUTPUT(jump_speed, REAL));
#undef ARGS

#define ARGS kine_rhythm_args
ENTRY(hurdle_rhythm, kine_rhythm, INPUT(speed), INPUT(jump_speed), INPUT(spacing), INPUT(steps),
      INPUT(max_step), INPUT(max_cadence), INPUT(gravity), OUTPUT(flight_length, REAL),
      OUTPUT(step_length, REAL), OUTPUT(cadence, REAL), OUTPUT(feasible, FLAG));
#undef ARGS

const Entry *const window_entries[] = {&hurdle_window_entry,   WITH_TWIN(hurdle_stepped_window),
                                       &pit_window_entry,      WITH_TWIN(pit_stepped_window),
                                       &hurdle_min_jump_entry, &hurdle_stepped_min_jump_entry,
                                       &hurdle_rhythm_entry,   NULL};
