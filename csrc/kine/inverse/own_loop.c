// The searches, for a game's own loop. Its path jumps as the launch changes, and a root of the miss
// is often such a jump. There the last bit of an answer would decide which path it flies.
#include "kine/inverse/careful.h"
#include "kine/loops/program.h"

static const double SLACK = 1e-3;
// Far more than a change of units rounds away, and far less than a step of float32.
static const double STEP_ASIDE = 1e-11;

static Velocity launch_with(const Question *q, kine_unknown unknown, double value) {
    if (unknown == KINE_AIM) return velocity_at(q->speed, value);
    return (Velocity){value * q->cosine, value * q->sine};
}

double kine_step_aside(const Shooter *shooter, const Question *q, kine_unknown unknown,
                       double value) {
    if (isnan(value) || (q->x == 0 && q->y == 0)) return value;
    const double aside = STEP_ASIDE * (unknown == KINE_AIM ? 1 : value);
    const double values[] = {value - aside, value + aside};
    const Velocity launches[] = {launch_with(q, unknown, values[0]),
                                 launch_with(q, unknown, values[1])};
    Shot shots[2];
    kine_shoot_past(shooter, launches, 2, q, shots);
    const int best = fabs(shots[1].miss) < fabs(shots[0].miss) || isnan(shots[0].miss);
    return fabs(shots[best].miss) <= SLACK * distance_to(q) ? values[best] : NAN;
}

Answer kine_search_by_program(const kine_solve_args *args, size_t i, Shooter shooter, Question q) {
    kine_program program;
    kine_program_open(&program, &args->own);
    kine_state largest = {q.x, fmax(fabs(q.height), fabs(q.height + q.y)), q.speed, 0};
    const int at_start = kine_program_start(&program, i, &q.air, q.dt, &largest);
    if (kine_needs_gravity(q.air) || isnan(largest.x)) {
        *shooter.status = kine_needs_gravity(q.air) ? KINE_NEEDS_GRAVITY : at_start;
        return no_answer();
    }
    kine_own_loop own = args->own;
    own.hold_frames = kine_constant(&program.hold_frames);
    shooter.own = &own;
    shooter.own_gravity = q.air.gravity;
    shooter.slack = SLACK;
    shooter.blur = 0;
    if (q.air.gravity == 0) // as if it took some thirty frames to fall as far as the target
        q.air.gravity = shooter.air.gravity = 2e-3 * distance_to(&q) / (q.dt * q.dt);

    Answer answer = kine_search(&shooter, &q, args->unknown);
    if (args->unknown == KINE_LAUNCH_TO) {
        answer = kine_launch_by_halving(&shooter, &q, answer);
    } else {
        answer.speed = kine_step_aside(&shooter, &q, args->unknown, answer.speed);
        answer.angle = kine_step_aside(&shooter, &q, args->unknown, answer.angle);
        answer.high_angle = kine_step_aside(&shooter, &q, args->unknown, answer.high_angle);
    }
    if (*shooter.status == KINE_OK) *shooter.status = at_start;
    return kine_is_failure(*shooter.status) ? no_answer() : answer;
}
