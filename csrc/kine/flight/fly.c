// Many true flights. Each takes the route of its law: a closed form, or a stream of DOP853 steps.
// Whatever is out of the ordinary goes to kine_fly_to_slope().
#include "kine/flight.h"
#include "kine/flight/linear.h"
#include "kine/flight/locate.h"
#include "kine/flight/routes.h"
#include "kine/flight/vacuum.h"

typedef struct {
    const kine_batch *batch;
    const kine_fly_args *args;
    bool is_level; // all of the ground
    Tile tile;
    Lanes slope[TILE_GROUPS];
} Job;

// The results of a tile of flights, or of a streamful.
typedef struct {
    Lanes time[TILE_GROUPS], range[TILE_GROUPS], apex[TILE_GROUPS], apex_time[TILE_GROUPS];
    Vector impact[TILE_GROUPS]; // the velocity, from which find_impacts() makes the last two
    Lanes speed[TILE_GROUPS], angle[TILE_GROUPS];
} Landings;

static void fly_carefully(const Job *job, size_t i) {
    const kine_fly_args *args = job->args;
    const kine_air air = kine_get_air(&args->air, i);
    if (kine_law_of(air) >= KINE_LAW_UNIFORM && kine_should_stop(job->batch)) return;
    const double slope = kine_get_slope(args->ground_angle, i, args->flight.degrees);
    kine_flight flight = kine_fly_to_slope(kine_get_launch(&args->launch, i), air, slope,
                                           careful_tolerance(args->rtol));
    kine_put_flight(&args->flight, i, flight);
    kine_put_status(job->batch, i, flight.status);
}

// On a rising slope it may land before it peaks.
KINE_INLINE void peak_by_landing(Landings *all, int g, Lanes y, Mask is_higher) {
    all->apex[g] = lanes_select(is_higher, y, all->apex[g]);
    all->apex_time[g] = lanes_select(is_higher, all->time[g], all->apex_time[g]);
}

KINE_INLINE void find_impacts(int groups, Landings *all, bool degrees) {
    lanes_angle(true, groups, all->impact, all->angle);
    if (degrees)
        STAGE(g, groups) all->angle[g] *= kine_angle_out(1, true);
    STAGE(g, groups) all->speed[g] = length(all->impact[g]);
}

// ---------------------------------------------------------------------------------- closed forms

// vacuum_landing() for a whole tile, with all its square roots started first. While the divider
// works, it asks for the memory of a later tile: asked for all at once, that would be waited for.
KINE_INLINE void land_in_vacuum(Job *job, Landings *all) {
    Tile *tile = &job->tile;
    const kine_launch_columns *in = &job->args->launch;
    const kine_flight_columns *out = &job->args->flight;
    const kine_column columns[] = {in->speed_or_vx, in->angle_or_vy,   in->height,
                                   out->time,       out->range,        out->apex,
                                   out->apex_time,  out->impact_speed, out->impact_angle};
    Lanes climb[TILE_GROUPS], fall[TILE_GROUPS];
    STAGE(g, tile->groups) {
        const Body *b = &tile->launch[g];
        prefetch_later(columns, 4, first_of_group(tile, g), tile->count);
        climb[g] = job->is_level ? b->vy : b->vy - job->slope[g] * b->vx;
        fall[g] = vacuum_fall_speed(b->y, climb[g], tile->air[g].gravity);
    }
    STAGE(g, tile->groups) {
        const Body *b = &tile->launch[g];
        const Lanes gravity = tile->air[g].gravity;
        prefetch_later(columns + 4, 5, first_of_group(tile, g), tile->count);
        VacuumFlight f = vacuum_flight_from(fall[g], b->y, (Vector){b->vx, climb[g]}, gravity);
        all->time[g] = f.time, all->range[g] = f.range;
        all->apex[g] = f.apex, all->apex_time[g] = f.apex_time;
        all->impact[g] = (Vector){f.impact.x, f.impact.y};
        pass_on(tile, g, KINE_LAW_VACUUM, f.lands);
        if (job->is_level) continue;
        VacuumFlight free = vacuum_flight(b->y, (Vector){b->vx, b->vy}, gravity);
        all->apex[g] = free.apex, all->apex_time[g] = free.apex_time;
        all->impact[g].y += job->slope[g] * b->vx;
        peak_by_landing(all, g, job->slope[g] * f.range + 0.0, f.time < free.apex_time);
    }
}

static void land_with_linear_drag(Job *job, int g, Landings *all) {
    const Air *air = &job->tile.air[g];
    const Body launch = job->tile.launch[g];
    const Goal ground = {.nx = -job->slope[g], .ny = lanes_of(1)};
    const Lanes time = linear_time_to(air, launch, &ground);
    const Lanes apex_time = lanes_min(linear_apex_time(air, launch.vy), time);
    const Body end = linear_state(air, launch, decay_after(air->linear_drag, time));
    const Lanes apex = linear_state(air, launch, decay_after(air->linear_drag, apex_time)).y;
    const Mask mine = job->tile.route[g] == (double)KINE_LAW_LINEAR;
    lanes_set_where(mine, &all->time[g], time);
    lanes_set_where(mine, &all->range[g], end.x);
    lanes_set_where(mine, &all->apex[g], apex);
    lanes_set_where(mine, &all->apex_time[g], apex_time);
    lanes_set_where(mine, &all->impact[g].x, end.vx);
    lanes_set_where(mine, &all->impact[g].y, end.vy);
    const Lanes speed = length_squared((Vector){end.vx, end.vy});
    pass_on(&job->tile, g, KINE_LAW_LINEAR, (speed > 1e-200) & (speed < 1e200) & (time < 1e100));
}

// Writes results for the whole tile. Those on other routes are overwritten later.
KINE_INLINE void fly_by_formula(Job *job, unsigned routes) {
    const Tile *tile = &job->tile;
    const kine_flight_columns *out = &job->args->flight;
    Landings all;
    land_in_vacuum(job, &all);
    if (routes & 1U << KINE_LAW_LINEAR) {
        STAGE(g, tile->groups)
            if (lanes_on_route(tile, g, KINE_LAW_LINEAR)) land_with_linear_drag(job, g, &all);
    }
    find_impacts(tile->groups, &all, out->degrees);
    tile_store(all.time, tile->groups, out->time, tile->first, tile->count);
    tile_store(all.range, tile->groups, out->range, tile->first, tile->count);
    tile_store(all.apex, tile->groups, out->apex, tile->first, tile->count);
    tile_store(all.apex_time, tile->groups, out->apex_time, tile->first, tile->count);
    tile_store(all.speed, tile->groups, out->impact_speed, tile->first, tile->count);
    tile_store(all.angle, tile->groups, out->impact_angle, tile->first, tile->count);
}

// --------------------------------------------------------------------------------------- streams

static void put_streamed(Stream *stream) {
    const Job *job = stream->job;
    const int groups = group_of(stream->count + KINE_WIDTH - 1);
    Point peak[SOLVER_GROUPS], end[SOLVER_GROUPS];
    Mask peak_trusted[SOLVER_GROUPS], end_trusted[SOLVER_GROUPS];
    locate(stream, true, peak, peak_trusted);
    locate(stream, false, end, end_trusted);

    Landings all;
    Slots doubtful = 0, never = 0;
    STAGE(g, groups) {
        const Flyer *f = &stream->ended[g];
        const Mask peaked = (f->peaks > 0.0) & (peak[g].y >= f->height) & (peak[g].t <= end[g].t);
        all.time[g] = end[g].t, all.range[g] = end[g].x;
        all.apex[g] = lanes_select(peaked, peak[g].y, f->height);
        all.apex_time[g] = lanes_select(peaked, peak[g].t, lanes_of(0));
        all.impact[g] = (Vector){end[g].u.x + f->air.wind, end[g].u.y};
        const Lanes ground = 0.0 - f->goal.nx * end[g].x;
        peak_by_landing(&all, g, ground, ground > all.apex[g]);

        const Mask one_peak = (f->peaks == 0.0) | ((f->peaks == 1.0) & peak_trusted[g]);
        // Blown back to near its start, a flight is small beside the errors that it gathered.
        const Lanes size = lanes_max(lanes_abs(end[g].x), all.apex[g]);
        const Mask blown_back =
            (f->vx * all.impact[g].x < 0.0) & (lanes_abs(f->air.wind) * end[g].t > 5.0 * size);
        doubtful |= slots_where(mask_not(end_trusted[g] & one_peak) | blown_back, g);
        never |= slots_where(f->outcome == (double)NEVER, g);
    }
    const kine_flight_columns out = job->args->flight;
    find_impacts(groups, &all, out.degrees);
    for (int slot = 0; slot < stream->count; slot++) {
        const size_t i = stream->element[slot];
        kine_put(out.time, i, AT(all.time, slot));
        kine_put(out.range, i, AT(all.range, slot));
        kine_put(out.apex, i, AT(all.apex, slot));
        kine_put(out.apex_time, i, AT(all.apex_time, slot));
        kine_put(out.impact_speed, i, AT(all.speed, slot));
        kine_put(out.impact_angle, i, AT(all.angle, slot));
    }
    EACH_SLOT(slot, doubtful & first_slots(stream->count)) {
        if (never & slot_bit(slot))
            kine_put_flight(&out, stream->element[slot], kine_no_flight(KINE_OK));
        else
            fly_carefully(job, stream->element[slot]);
    }
}

// ---------------------------------------------------------------------------------------- routes

// A slope takes from uniform air all that made it special, and leaves only the general route.
static void load_ground(Job *job) {
    Tile *tile = &job->tile;
    Lanes angle[TILE_GROUPS];
    Vector along[TILE_GROUPS];
    tile_load(angle, tile->groups, job->args->ground_angle, tile->first, tile->count);
    lanes_direction(tile->groups, angle, job->args->flight.degrees, along);
    STAGE(g, tile->groups) {
        const Body *b = &tile->launch[g];
        const Lanes slope = job->slope[g] = along[g].y / along[g].x, rise = slope * b->vx;
        const Mask tilted = (slope != 0.0) & (tile->route[g] == (double)KINE_LAW_UNIFORM);
        tile->route[g] = lanes_select(tilted, lanes_of(KINE_LAW_GENERAL), tile->route[g]);
        // Whether a launch is along the ground, or just above it, is decided in one place.
        const Mask clear = (b->y != 0.0) | (lanes_abs(b->vy - rise) >= 1e-6 * lanes_abs(rise));
        tile->route[g] =
            lanes_select(clear & lanes_is_finite(slope), tile->route[g], lanes_of(CAREFUL_ROUTE));
    }
}

KINE_INLINE void stream_tile(Job *job, Stream *stream) {
    Tile *tile = &job->tile;
    Departures departures;
    STAGE(g, tile->groups) {
        const Body launch = tile->launch[g];
        const Goal ground = {-job->slope[g], lanes_of(1), lanes_of(0), lanes_of(0)};
        const Lanes climb = gap_rate(&ground, launch.vx, launch.vy);
        const Mask flies =
            (launch.y != 0.0) | (climb > 1e-100) | ((climb == 0.0) & has_lift(&tile->air[g]));
        const unsigned chosen = lanes_on_route(tile, g, stream->law), flying = mask_bits(flies);
        departures.chosen[g] = chosen & flying;
        departures.goal[g] = ground;
        EACH_SLOT(lane, chosen & ~flying) fly_carefully(job, first_of_group(tile, g) + lane);
    }
    send_off(stream, tile, &departures);
}

static unsigned take_tile(void *context, Stream *stream, size_t first) {
    Job *job = context;
    Tile *tile = &job->tile;
    load_tile(tile, job->batch, first, &job->args->launch, &job->args->air);
    if (!job->is_level) load_ground(job);
    const unsigned routes = routes_in(tile);
    if (stream->law == FIRST_PASS) {
        if (routes & (1U << KINE_LAW_VACUUM | 1U << KINE_LAW_LINEAR)) fly_by_formula(job, routes);
        STAGE(g, tile->groups) {
            EACH_SLOT(lane, lanes_on_route(tile, g, CAREFUL_ROUTE))
                fly_carefully(job, first_of_group(tile, g) + lane);
        }
    }
    if (routes & (1U << stream->law)) stream_tile(job, stream);
    return routes;
}

KINE_KERNEL(kine_fly) {
    Job job;
    job.batch = batch;
    job.args = args;
    job.is_level = !args->ground_angle.data ||
                   (args->ground_angle.stride == 0 && kine_get(args->ground_angle, 0) == 0);
    EACH(g, TILE_GROUPS) job.slope[g] = lanes_of(0);
    take_routes(batch, args->rtol, take_tile, put_streamed, &job);
}
