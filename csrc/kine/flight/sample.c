// Samples along true paths. The solver takes its own steps, whatever the sample times, and each
// sample is one more step from the start of the one that holds it. Those are taken a lane each.
#include "kine/flight.h"
#include "kine/flight/advance.h"
#include "kine/flight/dop853.h"

enum { PENDING_LANES = SOLVER_GROUPS * KINE_WIDTH };

typedef struct {
    kine_state_columns out;
    Air air[SOLVER_GROUPS];
    int count;
    size_t sample[PENDING_LANES];
    Body start[SOLVER_GROUPS];
    Vector u[SOLVER_GROUPS];
    Lanes h[SOLVER_GROUPS];
} Pending;

static void flush(Pending *pending) {
    if (pending->count == 0) return;
    Increment change[SOLVER_GROUPS];
    Body end[SOLVER_GROUPS];
    Lanes speed[SOLVER_GROUPS];
    EACH(g, SOLVER_GROUPS) speed[g] = length(pending->u[g]);
    dop853_step(SOLVER_GROUPS, pending->air, pending->u, speed, pending->h, change);
    EACH(g, SOLVER_GROUPS) {
        Body b = pending->start[g];
        end[g] = (Body){b.x + (b.vx + change[g].mean.x) * pending->h[g],
                        b.y + (b.vy + change[g].mean.y) * pending->h[g],
                        b.vx + change[g].velocity.x, b.vy + change[g].velocity.y};
    }
    for (int i = 0; i < pending->count; i++)
        kine_put_state(&pending->out, pending->sample[i],
                       body_lane(&end[i / KINE_WIDTH], i % KINE_WIDTH));
    pending->count = 0;
}

static void take_sample(Pending *pending, size_t sample, const kine_path *start, double t) {
    if (start->air.quadratic_drag == 0) {
        kine_put_state(&pending->out, sample, kine_path_after(start, t - start->t).state);
        return;
    }
    int g = pending->count / KINE_WIDTH, lane = pending->count % KINE_WIDTH;
    body_set_lane(&pending->start[g], lane, start->state);
    LANE(pending->u[g].x, lane) = start->ux;
    LANE(pending->u[g].y, lane) = start->state.vy;
    LANE(pending->h[g], lane) = t - start->t;
    pending->sample[pending->count++] = sample;
    if (pending->count == PENDING_LANES) flush(pending);
}

static int sample_one(const kine_batch *batch, const kine_sample_path_args *args, size_t i,
                      kine_tolerance tolerance) {
    const kine_air air = kine_get_air(&args->air, i);
    const kine_column times = kine_series(args->times, i), t_out = kine_series(args->t, i);
    const double time = kine_get(args->time, i);
    const kine_path launch = kine_path_start(kine_get_launch(&args->launch, i), air, tolerance);
    Pending pending = {.out = kine_state_series(&args->state, i)};
    EACH(g, SOLVER_GROUPS) pending.air[g] = air_of(air);

    kine_path start = launch, end = launch; // of the step in hand
    for (size_t j = 0; j < t_out.length; j++) {
        if (j % 4096 == 4095 && kine_should_stop(batch)) break;
        double share = (double)j / (double)(t_out.length - 1);
        double t = times.length ? kine_get(times, j) : (isinf(time) ? NAN : time * share);
        kine_put(t_out, j, t);
        if (!(t <= time) || end.status != KINE_OK) {
            kine_put_state(&pending.out, j, kine_no_state());
            continue;
        }
        if (t < start.t) start = end = launch;
        while (end.t < t && start.air.quadratic_drag > 0) {
            start = end;
            kine_path_advance(&end, time);
        }
        take_sample(&pending, j, &start, t);
        if (t < time) continue;
        flush(&pending); // the landing point is the flight's own, to the last bit
        kine_put(pending.out.x, j, kine_get(args->range, i));
        kine_put(pending.out.y, j, 0);
    }
    flush(&pending);
    return end.status;
}

KINE_KERNEL(kine_sample_path) {
    kine_tolerance tolerance = kine_tolerance_for(args->rtol);
    for (size_t i = 0; i < batch->count && !kine_should_stop(batch); i++)
        kine_put_status(batch, i, sample_one(batch, args, i, tolerance));
}
