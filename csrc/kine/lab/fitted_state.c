// A fitted throw, followed to any time.
#include "kine/lab/follow.h"

enum { MOST_STEPS = 400000 };

static void move_state(void *context, size_t j, Moved moved) {
    kine_state *s = context;
    (void)j;
    *s = (kine_state){s->x + moved.x[0], s->y + moved.y[0], moved.vx[0], moved.vy[0]};
}

void kine_fitted_state(const kine_batch *batch, const kine_fitted_state_args *args) {
    for (size_t i = 0; i < batch->count && !kine_should_stop(batch); i++) {
        const kine_air air = kine_get_air(&args->air, i);
        const double tilt = in_radians(kine_get(args->tilt, i), args->degrees);
        const double t0 = kine_get(args->t0, i), t = kine_get(args->t, i);
        kine_state s = {kine_get(args->start.x, i), kine_get(args->start.y, i),
                        kine_get(args->start.vx, i), kine_get(args->start.vy, i)};
        const Throw thrown = throw_of(s, air, tilt);
        const bool is_given =
            kine_state_is_finite(s) && !kine_air_is_nan(air) && !isnan(tilt + t0 + t);
        bool arrived = false;
        const kine_follow_args one = {.throws = &thrown,
                                      .count = 1,
                                      .wind = air.wind,
                                      .scale_height = air.scale_height,
                                      .t0 = t0,
                                      .duration = fabs(t - t0),
                                      .times = {kine_cell(args->t, i), 0, 0, 1},
                                      .most_steps = MOST_STEPS,
                                      .visit = move_state,
                                      .context = &s,
                                      .arrived = &arrived};
        if (is_given) kine_follow(batch, &one);
        arrived = arrived && kine_state_is_finite(s);
        kine_put(args->time, i, arrived ? t : NAN);
        kine_put_state(&args->state, i, arrived ? s : kine_no_state());
        kine_put_status(batch, i, arrived || !is_given ? KINE_OK : KINE_DIVERGED);
    }
}
