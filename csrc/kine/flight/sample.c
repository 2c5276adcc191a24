// Samples along true paths. The solver takes its own steps, whatever the sample times, and each
// sample is one more step from the start of the one that holds it. Those are taken a lane each.
#include "kine/flight.h"
#include "kine/flight/advance.h"
#include "kine/flight/dop853.h"
#include "kine/flight/vacuum.h"

enum { PENDING_LANES = SOLVER_GROUPS * KINE_WIDTH, SAMPLES_BETWEEN_CHECKS = 65536 };

// One path, and where its samples go.
typedef struct {
    const kine_batch *batch;
    kine_column times;
    kine_state_columns out;
    double time, range, ground; // of its landing
} Samples;

// Samples that wait until they fill the lanes.
typedef struct {
    kine_state_columns out;
    kine_law law;
    Air air;
    int count;
    size_t sample[PENDING_LANES];
    Body start[SOLVER_GROUPS];
    Trial trials[SOLVER_GROUPS];
} Pending;

static bool is_stopped(const Samples *s, size_t j) {
    return j > 0 && j % SAMPLES_BETWEEN_CHECKS == 0 && kine_should_stop(s->batch);
}

static void flush(Pending *pending) {
    const int groups = (pending->count + KINE_WIDTH - 1) / KINE_WIDTH;
    Increment tried[SOLVER_GROUPS];
    Body end[SOLVER_GROUPS];
    EACH(g, groups) {
        Trial *trial = &pending->trials[g];
        trial->air = &pending->air;
        trial->speed = length(trial->u);
        trial->y = pending->start[g].y;
        trial->density = solver_density(pending->law, trial->air, trial->y);
    }
    solver_step(pending->law, groups, pending->trials, tried);
    EACH(g, groups) {
        const Body b = pending->start[g];
        const Change change = tried[g].change;
        const Lanes h = pending->trials[g].h;
        end[g] = (Body){b.x + (b.vx + change.mean.x) * h, b.y + (b.vy + change.mean.y) * h,
                        b.vx + change.velocity.x, b.vy + change.velocity.y};
    }
    for (int i = 0; i < pending->count; i++)
        kine_put_state(&pending->out, pending->sample[i],
                       body_lane(&end[i / KINE_WIDTH], i % KINE_WIDTH));
    pending->count = 0;
}

static void take_sample(Pending *pending, size_t sample, const kine_path *start, double t) {
    if (start->law < KINE_LAW_UNIFORM) {
        kine_put_state(&pending->out, sample, kine_path_after(start, t - start->t).state);
        return;
    }
    int g = pending->count / KINE_WIDTH, lane = pending->count % KINE_WIDTH;
    body_set_lane(&pending->start[g], lane, start->state);
    LANE(pending->trials[g].u.x, lane) = start->ux;
    LANE(pending->trials[g].u.y, lane) = start->state.vy;
    LANE(pending->trials[g].h, lane) = t - start->t;
    pending->sample[pending->count++] = sample;
    if (pending->count == PENDING_LANES) flush(pending);
}

// Writes the sample times: those given, or else even ones from the launch to the landing.
static void lay_out_times(const Samples *s, kine_column given) {
    const size_t count = s->times.length;
    const double span = isinf(s->time) ? NAN : s->time;
    Lanes index = lanes_of(0);
    for (int lane = 0; lane < KINE_WIDTH; lane++) LANE(index, lane) = lane;
    for (size_t j = 0; j < count && !is_stopped(s, j); j += KINE_WIDTH, index += KINE_WIDTH) {
        Lanes t = given.length ? lanes_load(given, j, count) : span * (index / (double)(count - 1));
        lanes_store(s->times, j, count, t);
    }
}

static void sample_vacuum(const Samples *s, kine_state launch, double gravity) {
    const Vector v = {lanes_of(launch.vx), lanes_of(launch.vy)};
    const size_t count = s->times.length;
    for (size_t j = 0; j < count && !is_stopped(s, j); j += KINE_WIDTH) {
        Lanes t = lanes_load(s->times, j, count);
        Body state = vacuum_state(lanes_of(launch.y), v, lanes_of(gravity), t);
        if (!mask_all(t < s->time)) {
            Body landed = {lanes_of(s->range), lanes_of(s->ground), state.vx, state.vy};
            state = body_select(t < s->time, state,
                                body_select(t == s->time, landed, body_of(kine_no_state())));
        }
        body_store(&s->out, j, count, state);
    }
}

static int sample_in_air(const Samples *s, const kine_path *launch) {
    Pending pending = {.out = s->out, .law = launch->law, .air = air_of(launch->air)};
    kine_path start = *launch, end = *launch; // of the step in hand
    for (size_t j = 0; j < s->times.length; j++) {
        double t = kine_get(s->times, j);
        if (t < start.t) start = end = *launch;
        if ((end.t < t || j % 4096 == 4095) && j % 16 == 15 && kine_should_stop(s->batch)) break;
        while (end.t < t && t <= s->time && start.law >= KINE_LAW_UNIFORM) {
            start = end;
            kine_path_advance(&end, s->time);
        }
        if (!(t <= s->time) || end.status != KINE_OK) {
            kine_put_state(&s->out, j, kine_no_state());
            continue;
        }
        take_sample(&pending, j, &start, t);
        if (t < s->time) continue;
        flush(&pending); // the landing point is the flight's own, to the last bit
        kine_put(s->out.x, j, s->range);
        kine_put(s->out.y, j, s->ground);
    }
    flush(&pending);
    return end.status;
}

KINE_KERNEL(kine_sample_path) {
    const kine_tolerance tolerance = kine_tolerance_for(args->rtol);
    for (size_t i = 0; i < batch->count && !kine_should_stop(batch); i++) {
        const kine_air air = kine_get_air(&args->air, i);
        const kine_state launch = kine_get_launch(&args->launch, i);
        const double slope = kine_get_slope(args->ground_angle, i, args->degrees);
        const double range = kine_get(args->range, i);
        const Samples samples = {batch,
                                 kine_series(args->t, i),
                                 kine_state_series(&args->state, i),
                                 kine_get(args->time, i),
                                 range,
                                 slope * range + 0.0};
        int status = KINE_OK;
        lay_out_times(&samples, kine_series(args->times, i));
        if (kine_law_of(air) == KINE_LAW_VACUUM) {
            sample_vacuum(&samples, launch, air.gravity);
        } else {
            kine_path path = kine_path_start(launch, air, tolerance);
            status = sample_in_air(&samples, &path);
        }
        kine_put_status(batch, i, status);
    }
}
