// Many true flights. Each takes one of three routes, chosen from its own numbers alone: the vacuum
// closed form, the stream of DOP853 steps, or kine_fly_one() for whatever is out of the ordinary.
#include "kine/flight.h"
#include "kine/flight/events.h"
#include "kine/flight/tile.h"

typedef struct {
    const kine_batch *batch;
    const kine_fly_args *args;
    kine_tolerance tolerance;
    kine_tolerance careful; // for the odd flights, which are often the sensitive ones
    Stream stream;
    int filling; // which of its queues
} Job;

static void fly_carefully(const Job *job, size_t i) {
    const kine_fly_args *args = job->args;
    kine_air air = kine_get_air(&args->air, i);
    if (air.quadratic_drag > 0 && kine_should_stop(job->batch)) return; // it may take 1,000 steps
    kine_flight flight = kine_fly_one(kine_get_launch(&args->launch, i), air, job->careful);
    kine_put_flight(&args->flight, i, flight);
    kine_put_status(job->batch, i, flight.status);
}

// Finds the events of SOLVER_GROUPS vectors of streamed flights, and writes their results.
static void finish_streamed(const Job *job, const Queue *queue, int first_vector) {
    const Lanes longest_correction = lanes_of(2 * cbrt(job->tolerance.rtol));
    const Air *air = queue->air + first_vector;
    const kine_flight_columns out = job->args->flight;
    Point apex[SOLVER_GROUPS], end[SOLVER_GROUPS];
    Mask apex_trusted[SOLVER_GROUPS], end_trusted[SOLVER_GROUPS];
    locate_events(APEX, air, queue->apex + first_vector, longest_correction, apex, apex_trusted);
    locate_events(LANDING, air, queue->landing + first_vector, longest_correction, end,
                  end_trusted);

    Vector impact[SOLVER_GROUPS];
    Lanes angle[SOLVER_GROUPS];
    EACH(g, SOLVER_GROUPS) impact[g] = (Vector){end[g].u.x + air[g].wind, end[g].u.y};
    lanes_angle(SOLVER_GROUPS, impact, angle);
    EACH(g, SOLVER_GROUPS) {
        const Point *launch = &queue->launch[first_vector + g].now;
        Mask rises = launch->u.y > 0.0,
             trusted = end_trusted[g] & (apex_trusted[g] | mask_not(rises));
        // Blown back to near its start, a flight is small beside the errors that it gathered.
        Lanes size = lanes_max(lanes_abs(end[g].x), lanes_select(rises, apex[g].y, launch->y));
        Mask blown_back = (launch->u.x + air[g].wind) * impact[g].x < 0.0;
        trusted &= mask_not(blown_back & (lanes_abs(air[g].wind) * end[g].t > 5.0 * size));
        Lanes speed = length(impact[g]);
        Point top = point_select(rises, apex[g], *launch);
        size_t first = (size_t)(first_vector + g) * KINE_WIDTH;
        for (int lane = 0; lane < lanes_filled(first, (size_t)queue->count); lane++) {
            size_t i = queue->element[first + lane];
            kine_put(out.time, i, LANE(end[g].t, lane));
            kine_put(out.range, i, LANE(end[g].x, lane));
            kine_put(out.apex, i, LANE(top.y, lane));
            kine_put(out.apex_time, i, LANE(top.t, lane));
            kine_put(out.impact_speed, i, LANE(speed, lane));
            kine_put(out.impact_angle, i, kine_angle_out(LANE(angle[g], lane), out.degrees));
            if (!mask_lane(trusted, lane)) fly_carefully(job, i);
        }
    }
}

static void prepare_queue(Queue *queue, const kine_tolerance *tolerance) {
    // Whole groups are worked on, so the lanes past the last flight are given the first again.
    int padded = (queue->count + STREAM_LANES - 1) / STREAM_LANES * STREAM_LANES;
    for (int i = queue->count; i < padded; i++) {
        air_set_lane(&queue->air[i / KINE_WIDTH], i % KINE_WIDTH, air_lane(queue->air, 0));
        copy_point(&queue->launch[i / KINE_WIDTH].now, i % KINE_WIDTH, &queue->launch[0].now, 0);
    }
    for (int v = 0; v < padded / KINE_WIDTH; v++) {
        const Air *air = &queue->air[v];
        Flyer *flyer = &queue->launch[v];
        VacuumFlight vacuum = vacuum_flight(flyer->now.y, flyer->now.u, air->gravity);
        flyer->floor = speed_floor(air, length(vacuum.impact), tolerance);
        prepare_step(flyer, air, 1.05 * vacuum.time, tolerance);
        Bracket none = {flyer->now, flyer->speed, lanes_of(NAN), flyer->now.y, flyer->now.u.y};
        queue->apex[v] = queue->landing[v] = none;
    }
}

// Launches the queue that was being filled, and finishes the one before it.
static void swap_queues(Job *job) {
    Queue *full = &job->stream.queues[job->filling], *landed = &job->stream.queues[!job->filling];
    prepare_queue(full, &job->tolerance);
    run_stream(&job->stream, job->filling, &job->tolerance);
    for (int v = 0; v * KINE_WIDTH < landed->count; v += SOLVER_GROUPS)
        finish_streamed(job, landed, v);
    landed->count = 0;
    job->filling = !job->filling;
}

// Sends the flights of one vector of a tile, if the vacuum has not settled them, on their way.
static void route(Job *job, const Tile *tile, int g) {
    if (job->stream.queues[job->filling].count > QUEUE_SIZE - KINE_WIDTH) swap_queues(job);
    Queue *queue = &job->stream.queues[job->filling];
    const size_t first = tile->first + (size_t)g * KINE_WIDTH, count = tile->count;
    Air air = air_load(&job->args->air, first, count);
    Lanes height = tile->height[g];
    Vector v = {tile->velocity[g].x, tile->velocity[g].y};
    Point launch = {lanes_of(0), lanes_of(0), height, {v.x - air.wind, v.y}};
    // The stream holds vx as ux + wind, which a far stronger wind would leave with few digits.
    Mask mild_wind = air.wind * air.wind < 1e6 * length_squared(v);
    Mask streams = tile->ordinary[g] & (air.quadratic_drag > 0.0) & (air.linear_drag >= 0.0) &
                   mild_wind & ((height > 0.0) | ((height == 0.0) & (v.y > 1e-100)));

    for (int lane = 0; lane < lanes_filled(first, count); lane++) {
        if (mask_lane(streams, lane)) {
            unsigned place = (unsigned)queue->count++;
            int to_lane = (int)(place % KINE_WIDTH);
            queue->element[place] = first + lane;
            air_set_lane(&queue->air[place / KINE_WIDTH], to_lane, air_lane(&air, lane));
            copy_point(&queue->launch[place / KINE_WIDTH].now, to_lane, &launch, lane);
        } else if (!mask_lane(tile->settled[g], lane)) {
            fly_carefully(job, first + lane);
        }
    }
}

static void fly_tile(Job *job, size_t first) {
    Tile tile;
    load_tile(&tile, job->batch, first, &job->args->launch, &job->args->air);
    if (find_vacuums(&tile, &job->args->air)) fly_in_vacuum(&tile, &job->args->flight);
    STAGE(g, tile.groups) {
        if (!mask_all(tile.settled[g])) route(job, &tile, g);
    }
}

KINE_KERNEL(kine_fly) {
    Job job; // not zeroed, which would take longer than a flight
    job.batch = batch;
    job.args = args;
    job.tolerance = kine_tolerance_for(args->rtol);
    job.careful = kine_tolerance_for(fmax(args->rtol / 50, 1e-14));
    job.filling = job.stream.queues[0].count = job.stream.queues[1].count = 0;
    job.stream.busy[0] = job.stream.busy[1] = 0;
    job.stream.vacant = ALL_LANES;
    for (size_t first = 0; first < batch->count; first += TILE_LANES) {
        fly_tile(&job, first);
        if (first % 1024 == 0 && first > 0 && kine_should_stop(batch)) return;
    }
    swap_queues(&job);
    swap_queues(&job);
}
