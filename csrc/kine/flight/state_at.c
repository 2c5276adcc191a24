// One point of each true path: by a closed form, by a stream of DOP853 steps, or else with care.
#include "kine/flight.h"
#include "kine/flight/linear.h"
#include "kine/flight/locate.h"
#include "kine/flight/routes.h"
#include "kine/flight/vacuum.h"

typedef struct {
    const kine_batch *batch;
    const kine_state_at_args *args;
    Tile tile;
} Job;

// Returns false if there is no such point.
static bool follow(kine_path *path, const kine_state_at_args *args, double target) {
    if (args->by_x) return kine_path_to_level(path, KINE_X, target);
    const double side = args->rising ? -1 : 1;
    if (args->by_y) return kine_path_to_line(path, (kine_line){0, side, side * target}, NULL);
    kine_path_to_time(path, target);
    return true;
}

static void find_carefully(const Job *job, size_t i) {
    const kine_state_at_args *args = job->args;
    const kine_air air = kine_get_air(&args->air, i);
    if (kine_law_of(air) >= KINE_LAW_UNIFORM && kine_should_stop(job->batch)) return;
    const kine_state launch = kine_get_launch(&args->launch, i);
    const double target = kine_get(args->target, i);
    kine_path path = kine_path_start(launch, air, careful_tolerance(args->rtol));
    const bool known = kine_state_is_finite(launch) && !kine_air_is_nan(air) && !isnan(target);
    const bool found = known && follow(&path, args, target);
    kine_put(args->t, i, found ? path.t : NAN);
    kine_put_state(&args->state, i, found ? path.state : kine_no_state());
    kine_put_status(job->batch, i, path.status);
}

KINE_INLINE Goal goal_for(const kine_state_at_args *args, Lanes target) {
    const Lanes zero = lanes_of(0), back = lanes_copysign(lanes_of(1), -target);
    const double side = args->rising ? -1 : 1;
    if (args->by_x) return (Goal){back, zero, zero, back * target};
    if (args->by_y) return (Goal){zero, lanes_of(side), zero, side * target};
    return (Goal){zero, zero, lanes_of(-1), -target};
}

// What was asked for comes back to the last bit.
KINE_INLINE void pin(const kine_state_at_args *args, Lanes target, Lanes *t, Body *state) {
    *(args->by_x ? &state->x : args->by_y ? &state->y : t) = target;
}

KINE_INLINE Lanes time_in_vacuum(const kine_state_at_args *args, Body launch, Lanes gravity,
                                 Lanes target) {
    if (args->by_x) return target / launch.vx + 0.0;
    if (!args->by_y) return target;
    const double side = args->rising ? -1 : 1;
    const Lanes t = time_to_zero(side * (launch.y - target), side * launch.vy, -side * gravity);
    return t + 0.0;
}

// Writes results for a whole group. Those on other routes are overwritten later.
KINE_INLINE void find_by_formula(Job *job, int g) {
    const kine_state_at_args *args = job->args;
    Tile *tile = &job->tile;
    const Air *air = &tile->air[g];
    const Body launch = tile->launch[g];
    const size_t first = first_of_group(tile, g);
    const Lanes target = lanes_load(args->target, first, tile->count);
    Lanes t = time_in_vacuum(args, launch, air->gravity, target);
    Body state = vacuum_state(launch.y, (Vector){launch.vx, launch.vy}, air->gravity, t);
    const Mask dragged = tile->route[g] == (double)KINE_LAW_LINEAR;
    if (mask_any(dragged)) {
        const Goal goal = goal_for(args, target);
        if (args->by_x || args->by_y)
            t = lanes_select(dragged, linear_time_to(air, launch, &goal), t);
        state = body_select(dragged, linear_state(air, launch, decay_after(air->linear_drag, t)),
                            state);
    }
    const Mask found = (t >= 0.0) & (t < 1e100) & body_is_finite(state);
    pin(args, target, &t, &state);
    lanes_store(args->t, first, tile->count, t);
    body_store(&args->state, first, tile->count, state);
    pass_on(tile, g, KINE_LAW_VACUUM, found);
    pass_on(tile, g, KINE_LAW_LINEAR, found);
}

static void put_streamed(Stream *stream) {
    const Job *job = stream->job;
    const kine_state_at_args *args = job->args;
    Point end[SOLVER_GROUPS];
    Mask trusted[SOLVER_GROUPS] = {0};
    locate(stream, false, end, trusted);
    STAGE(g, group_of(stream->count + KINE_WIDTH - 1)) {
        const Flyer *f = &stream->ended[g];
        const Mask never = f->outcome == (double)NEVER;
        Body state = {end[g].x, end[g].y, end[g].u.x + f->air.wind, end[g].u.y};
        pin(args, f->goal.level * (f->goal.nx + f->goal.ny + f->goal.nt), &end[g].t, &state);
        state = body_select(never, body_of(kine_no_state()), state);
        const Lanes t = lanes_select(never, lanes_of(NAN), end[g].t);
        const size_t first = (size_t)g * KINE_WIDTH;
        for (int lane = 0; lane < lanes_filled(first, (size_t)stream->count); lane++) {
            const size_t i = stream->element[first + lane];
            kine_put(args->t, i, LANE(t, lane));
            kine_put_state(&args->state, i, body_lane(&state, lane));
            if (!mask_lane(trusted[g] | never, lane)) find_carefully(job, i);
        }
    }
}

KINE_INLINE void stream_tile(Job *job, Stream *stream) {
    const Tile *tile = &job->tile;
    Departures departures;
    STAGE(g, tile->groups) {
        const size_t first = first_of_group(tile, g);
        const Body launch = tile->launch[g];
        const Goal goal = departures.goal[g] =
            goal_for(job->args, lanes_load(job->args->target, first, tile->count));
        const Lanes gap = gap_at(&goal, lanes_of(0), launch.x, launch.y);
        const Mask leaves_to_return = (gap == 0.0) & (goal.ny * launch.vy > 1e-100);
        const unsigned ahead = mask_bits((lanes_abs(gap) > 1e-100) | leaves_to_return);
        const unsigned chosen = lanes_on_route(tile, g, stream->law);
        departures.chosen[g] = chosen & ahead;
        EACH_SLOT(lane, chosen & ~ahead) find_carefully(job, first + lane);
    }
    send_off(stream, tile, &departures);
}

static unsigned take_tile(void *context, Stream *stream, size_t first) {
    Job *job = context;
    Tile *tile = &job->tile;
    load_tile(tile, job->batch, first, &job->args->launch, &job->args->air);
    const unsigned routes = routes_in(tile);
    if (stream->law == FIRST_PASS) {
        STAGE(g, tile->groups) {
            if (mask_any(tile->route[g] <= (double)KINE_LAW_LINEAR)) find_by_formula(job, g);
            EACH_SLOT(lane, lanes_on_route(tile, g, CAREFUL_ROUTE))
                find_carefully(job, first_of_group(tile, g) + lane);
        }
    }
    if (routes & (1U << stream->law)) stream_tile(job, stream);
    return routes;
}

KINE_KERNEL(kine_state_at) {
    Job job;
    job.batch = batch;
    job.args = args;
    take_routes(batch, args->rtol / 2, take_tile, put_streamed, &job);
}
