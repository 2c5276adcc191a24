// One element of a batch of inverse problems, by a closed form or a careful search.
#include "kine/inverse/careful.h"

#include <float.h>

static Shooter shooter_for(const kine_batch *batch, const kine_solve_args *args, const Question *q,
                           int *status) {
    Shooter shooter = {.air = q->air,
                       .status = status,
                       .slack = EDGE_SLACK,
                       .dt = q->dt,
                       .rules = args->rules,
                       .batch = batch};
    if (!has_closed_form(&shooter)) shooter.tolerance = kine_tolerance_for(SHOT_RTOL);
    if (!has_plain_paths(&shooter) && (q->dt != 0 || q->air.scale_height != 0))
        shooter.height = q->height;
    if (q->height != 0) shooter.blur = DBL_EPSILON * fmax(fabs(q->y + q->height), fabs(q->height));
    return shooter;
}

// A frame loop may have found no answer because it diverges: at this speed, or even in a drop.
static void note_divergence(const Shooter *shooter, double speed) {
    const Velocity launches[] = {{0, speed}, {0, 0}};
    Shot shots[] = {{.t = shooter->dt},
                    {.t = shooter->dt * fmin(16, (double)shooter->rules.max_steps)}};
    kine_shoot_until(shooter, launches, 2, shots);
    if (shots[0].status == KINE_DIVERGED || shots[1].status == KINE_DIVERGED)
        *shooter->status = KINE_DIVERGED;
}

Answer kine_search(const Shooter *shooter, const Question *q, kine_unknown unknown) {
    if (unknown == KINE_LAUNCH_TO) return kine_search_launch(shooter, q);
    Answer answer = no_answer();
    if (unknown == KINE_AIM) {
        const kine_aim_angles angles = kine_search_aim(shooter, q);
        answer.angle = angles.low;
        answer.high_angle = angles.high;
    }
    if (unknown == KINE_OPTIMAL_ANGLE) answer.angle = kine_search_optimal_angle(shooter, q);
    if (unknown == KINE_ENVELOPE) answer.y = kine_search_envelope(shooter, q);
    if (unknown == KINE_REQUIRED_SPEED) answer.speed = kine_search_speed(shooter, q);
    if (unknown == KINE_JUMP_SPEED)
        answer.speed = kine_speed_for_apex(q->apex, 0, 1, q->air, shooter->status);
    return answer;
}

void kine_solve_one(const kine_batch *batch, const kine_solve_args *args, size_t i) {
    const Question q = question_at(args, i);
    int status = KINE_OK, steps = 0;
    Shooter shooter = shooter_for(batch, args, &q, &status);
    if (kine_law_of(q.air) == KINE_LAW_GENERAL) shooter.steps = &steps;
    const bool by_program = args->own.lines.data && q.dt != 0;
    const Answer answer = by_program ? kine_search_by_program(args, i, shooter, q)
                                     : kine_search(&shooter, &q, args->unknown);
    if (q.dt != 0 && !by_program && status == KINE_OK && isnan(answer.speed) &&
        isnan(answer.angle) && !isnan(q.x + q.y + q.cosine + q.time + q.apex))
        note_divergence(&shooter, q.speed);
    put_answer(args, i, answer);
    kine_put_status(batch, i, status);
}
