// Samples along true paths. The solver takes its own steps, whatever the sample times, and each
// sample is one more step from the start of the one that holds it. Those are taken a lane each.
#include "kine/flight.h"
#include "kine/flight/advance.h"
#include "kine/flight/dop853.h"
#include "kine/flight/vacuum.h"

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

// Writes element i's sample times.
static void lay_out_times(const kine_sample_path_args *args, size_t i) {
    const kine_column given = kine_series(args->times, i), out = kine_series(args->t, i);
    const double time = kine_get(args->time, i), span = isinf(time) ? NAN : time;
    Lanes index = lanes_of(0);
    for (int lane = 0; lane < KINE_WIDTH; lane++) LANE(index, lane) = lane;
    for (size_t j = 0; j < out.length; j += KINE_WIDTH, index += KINE_WIDTH) {
        Lanes t = given.length ? lanes_load(given, j, out.length)
                               : span * (index / (double)(out.length - 1));
        lanes_store(out, j, out.length, t);
    }
}

static void sample_vacuum(kine_state launch, double gravity, double time, double range,
                          kine_column times, kine_state_columns out) {
    const Vector v = {lanes_of(launch.vx), lanes_of(launch.vy)};
    for (size_t j = 0; j < times.length; j += KINE_WIDTH) {
        Lanes t = lanes_load(times, j, times.length);
        Body state = vacuum_state(lanes_of(launch.y), v, lanes_of(gravity), t);
        if (!mask_all(t < time)) {
            Body landed = {lanes_of(range), lanes_of(0), state.vx, state.vy};
            state = body_select(t < time, state,
                                body_select(t == time, landed, body_of(kine_no_state())));
        }
        body_store(&out, j, times.length, state);
    }
}

static int sample_with_drag(const kine_batch *batch, const kine_path *launch, double time,
                            double range, kine_column times, kine_state_columns out) {
    Pending pending = {.out = out};
    EACH(g, SOLVER_GROUPS) pending.air[g] = air_of(launch->air);
    kine_path start = *launch, end = *launch; // of the step in hand
    for (size_t j = 0; j < times.length; j++) {
        if (j % 4096 == 4095 && kine_should_stop(batch)) break;
        double t = kine_get(times, j);
        if (!(t <= time) || end.status != KINE_OK) {
            kine_put_state(&out, j, kine_no_state());
            continue;
        }
        if (t < start.t) start = end = *launch;
        while (end.t < t && start.air.quadratic_drag > 0) {
            start = end;
            kine_path_advance(&end, time);
        }
        take_sample(&pending, j, &start, t);
        if (t < time) continue;
        flush(&pending); // the landing point is the flight's own, to the last bit
        kine_put(out.x, j, range);
        kine_put(out.y, j, 0);
    }
    flush(&pending);
    return end.status;
}

KINE_KERNEL(kine_sample_path) {
    const kine_tolerance tolerance = kine_tolerance_for(args->rtol);
    for (size_t i = 0; i < batch->count && !kine_should_stop(batch); i++) {
        const kine_air air = kine_get_air(&args->air, i);
        const kine_state launch = kine_get_launch(&args->launch, i);
        const kine_state_columns out = kine_state_series(&args->state, i);
        const kine_column times = kine_series(args->t, i);
        const double time = kine_get(args->time, i), range = kine_get(args->range, i);
        int status = KINE_OK;
        lay_out_times(args, i);
        if (kine_has_drag(air)) {
            kine_path path = kine_path_start(launch, air, tolerance);
            status = sample_with_drag(batch, &path, time, range, times, out);
        } else {
            sample_vacuum(launch, air.gravity, time, range, times, out);
        }
        kine_put_status(batch, i, status);
    }
}
