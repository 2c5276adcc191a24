#include "kine/inverse.h"
#include "entries/declare.h"

#define ARGS kine_solve_args

// An entry for one kind of unknown.
#define SOLVER(name, kind, ...)                                                                    \
    static void name(const kine_batch *batch, const kine_solve_args *given) {                      \
        kine_solve_args args = *given;                                                             \
        args.unknown = kind;                                                                       \
        kine_solve(batch, &args);                                                                  \
    }                                                                                              \
    ENTRY(name, name, GROUP(air, air_inputs), OPTION(careful), __VA_ARGS__)

// The same, with a twin that takes a game's own loop.
#define SOLVER_AND_TWIN(name, kind, ...)                                                           \
    SOLVER(name, kind, __VA_ARGS__);                                                               \
    ENTRY(name##_by_loop, name, GROUP(air, air_inputs), __VA_ARGS__, GROUP(own, own_loop_operands))

#define LOOP OPTIONAL(dt), OPTION(rules.method), OPTION(rules.max_steps)

SOLVER_AND_TWIN(aim, KINE_AIM, INPUT(x), INPUT(y), INPUT(speed), INPUT(height), OPTION(degrees),
                LOOP, OUTPUT_AS("low", answer.angle, REAL),
                OUTPUT_AS("high", answer.high_angle, REAL));
SOLVER(optimal_angle, KINE_OPTIMAL_ANGLE, INPUT(speed), INPUT(height), OPTIONAL(ground_angle),
       OPTION(degrees), OUTPUT(answer.angle, REAL));
SOLVER(envelope, KINE_ENVELOPE, INPUT(x), INPUT(speed), INPUT(height), OUTPUT(answer.y, REAL));
SOLVER_AND_TWIN(required_speed, KINE_REQUIRED_SPEED, INPUT(x), INPUT(y), INPUT(angle),
                INPUT(height), OPTION(degrees), LOOP, OUTPUT(answer.speed, REAL));
#define LAUNCH                                                                                     \
    INPUT(x), INPUT(y), INPUT(height), OPTION(degrees), LOOP, OUTPUT(answer.speed, REAL),          \
        OUTPUT(answer.angle, REAL), OUTPUT(answer.vx, REAL), OUTPUT(answer.vy, REAL),              \
        OUTPUT(answer.time, REAL)
SOLVER_AND_TWIN(launch_to, KINE_LAUNCH_TO, OPTIONAL(time), LAUNCH);
SOLVER_AND_TWIN(launch_with_apex, KINE_LAUNCH_TO, INPUT(apex), LAUNCH);
SOLVER(jump_speed, KINE_JUMP_SPEED, INPUT(apex), OUTPUT(answer.speed, REAL));
#undef ARGS

const Entry *const inverse_entries[] = {
    WITH_TWIN(aim),       &optimal_angle_entry,        &envelope_entry,   WITH_TWIN(required_speed),
    WITH_TWIN(launch_to), WITH_TWIN(launch_with_apex), &jump_speed_entry, NULL};
