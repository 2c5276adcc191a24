#include "kine/frames/ending.h"

// Fills `peaks`, or returns why it could not.
static int bounce_one(const kine_batch *batch, const kine_loop *loop, kine_state now,
                      double restitution, kine_contact contact, kine_column peaks) {
    if (kine_will_pass_limit(loop, now) || (int64_t)peaks.length >= loop->rules.max_steps)
        return KINE_STEP_LIMIT;
    int status = kine_step_overshoots(loop, now) ? KINE_OVERSHOOTS : KINE_OK;
    size_t bounces = 0;
    double peak = now.y;
    for (int64_t frame = 0; frame < loop->rules.max_steps; frame++) {
        if (frame % 4096 == 4095 && kine_should_stop(batch)) break;
        kine_state next = kine_step_one(now, loop->air, loop->dt, loop->rules.method);
        bool touches = next.y <= 0 && next.vy < 0;
        if ((touches || !isfinite(next.y)) && kine_step_diverged(loop, now, next))
            return KINE_DIVERGED;
        if (touches) {
            if (kine_step_overshoots(loop, now) || kine_step_overshoots(loop, next))
                status = KINE_OVERSHOOTS;
            if (bounces > 0) kine_put(peaks, bounces - 1, peak);
            if (bounces++ == peaks.length) return status;
            next.vy = -restitution * next.vy;
            if (contact == KINE_CLAMP) next.y = 0;
            if (contact == KINE_MIRROR) next.y = -next.y;
        }
        if (touches || next.y > peak) peak = next.y;
        now = next;
    }
    return KINE_STEP_LIMIT;
}

void kine_bounce(const kine_batch *batch, const kine_bounce_args *args) {
    kine_loop_rules rules = {.method = args->method, .max_steps = args->max_steps};
    for (size_t i = 0; i < batch->count && !kine_should_stop(batch); i++) {
        kine_loop loop = {
            .air = kine_get_air(&args->air, i), .dt = kine_get(args->dt, i), .rules = rules};
        kine_state start = {0, kine_get(args->height, i), 0, 0};
        double restitution = kine_get(args->restitution, i);
        kine_column peaks = kine_series(args->peaks, i);

        bool unknown = isnan(start.y + restitution + loop.dt) || kine_air_is_nan(loop.air);
        int status =
            unknown ? KINE_OK : bounce_one(batch, &loop, start, restitution, args->contact, peaks);
        if (unknown || kine_is_failure(status)) kine_blank_series(batch, peaks, 0);
        kine_put_status(batch, i, status);
    }
}
