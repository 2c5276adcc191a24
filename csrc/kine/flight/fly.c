// Many true flights. Each takes one of three routes, chosen from its own numbers alone: the vacuum
// closed form, the stream of DOP853 steps, or kine_fly_one() for whatever is out of the ordinary.
#include "kine/flight.h"
#include "kine/flight/events.h"
#include "kine/flight/vacuum.h"

enum { SORT_GROUPS = 8, SORT_LANES = SORT_GROUPS * KINE_WIDTH };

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
    kine_flight flight =
        kine_fly_one(kine_get_launch(&args->launch, i), kine_get_air(&args->air, i), job->careful);
    kine_put_flight(&args->flight, i, flight);
    kine_put_status(job->batch, i, flight.status);
}

KINE_INLINE Lanes impact_angle(Vector v, const kine_flight_columns *out) {
    return lanes_atan2(v.y, v.x) * kine_angle_out(1, out->degrees);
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

    Lanes speed[SOLVER_GROUPS], angle[SOLVER_GROUPS];
    EACH(g, SOLVER_GROUPS) {
        Vector impact = {end[g].u.x + air[g].wind, end[g].u.y};
        speed[g] = length(impact);
        angle[g] = impact_angle(impact, &out);
    }
    EACH(g, SOLVER_GROUPS) {
        const Point *launch = &queue->launch[first_vector + g].now;
        Mask rises = launch->u.y > 0.0,
             trusted = end_trusted[g] & (apex_trusted[g] | mask_not(rises));
        // Blown back to near its start, a flight is small beside the errors that it gathered.
        Lanes size = lanes_max(lanes_abs(end[g].x), lanes_select(rises, apex[g].y, launch->y));
        Mask blown_back = (launch->u.x + air[g].wind) * (end[g].u.x + air[g].wind) < 0.0;
        trusted &= mask_not(blown_back & (lanes_abs(air[g].wind) * end[g].t > 5.0 * size));
        Point top = point_select(rises, apex[g], *launch);
        size_t first = (size_t)(first_vector + g) * KINE_WIDTH;
        for (int lane = 0; lane < lanes_filled(first, (size_t)queue->count); lane++) {
            size_t i = queue->element[first + lane];
            kine_put(out.time, i, LANE(end[g].t, lane));
            kine_put(out.range, i, LANE(end[g].x, lane));
            kine_put(out.apex, i, LANE(top.y, lane));
            kine_put(out.apex_time, i, LANE(top.t, lane));
            kine_put(out.impact_speed, i, LANE(speed[g], lane));
            kine_put(out.impact_angle, i, LANE(angle[g], lane));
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

// Sends the elements from `first` on that the vacuum formulas did not `settle` on their way.
static void route(Job *job, size_t first, Vector v, Mask ordinary, Mask settled) {
    const size_t count = job->batch->count;
    Queue *queue = &job->stream.queues[job->filling];
    Air air = air_load(&job->args->air, first, count);
    Lanes height = lanes_load(job->args->launch.height, first, count);
    Point launch = {lanes_of(0), lanes_of(0), height, {v.x - air.wind, v.y}};
    // The stream holds vx as ux + wind, which a far stronger wind would leave with few digits.
    Mask mild_wind = air.wind * air.wind < 1e6 * length_squared(v);
    Mask streams = ordinary & (air.quadratic_drag > 0.0) & (air.linear_drag >= 0.0) & mild_wind &
                   ((height > 0.0) | ((height == 0.0) & (v.y > 1e-100)));

    for (int lane = 0; lane < lanes_filled(first, count); lane++) {
        if (mask_lane(streams, lane)) {
            unsigned place = (unsigned)queue->count++;
            int to_lane = (int)(place % KINE_WIDTH);
            queue->element[place] = first + lane;
            air_set_lane(&queue->air[place / KINE_WIDTH], to_lane, air_lane(&air, lane));
            copy_point(&queue->launch[place / KINE_WIDTH].now, to_lane, &launch, lane);
        } else if (!mask_lane(settled, lane)) {
            fly_carefully(job, first + lane);
        }
    }
}

KINE_INLINE Vector load_velocity(const kine_launch_columns *launch, size_t first, size_t count,
                                 Mask *ordinary) {
    Lanes a = lanes_load(launch->speed_or_vx, first, count);
    Lanes b = lanes_load(launch->angle_or_vy, first, count);
    Vector v = {a, b};
    if (launch->form != KINE_COMPONENTS) {
        Vector direction = lanes_direction(b, launch->form == KINE_DEGREES);
        v = (Vector){a * direction.x, a * direction.y};
    }
    *ordinary = length_squared(v) > 1e-200; // false for NaN too
    if (launch->form != KINE_COMPONENTS) *ordinary &= lanes_abs(b) <= LARGEST_LANE_ANGLE;
    return v;
}

KINE_INLINE void store_vacuum(const kine_flight_columns *out, size_t first, size_t count,
                              const VacuumFlight *flight) {
    lanes_store(out->time, first, count, flight->time);
    lanes_store(out->range, first, count, flight->range);
    lanes_store(out->apex, first, count, flight->apex);
    lanes_store(out->apex_time, first, count, flight->apex_time);
    lanes_store(out->impact_speed, first, count, length(flight->impact));
}

// Takes `groups` vectors of elements: finishes those in a vacuum, and routes the others.
KINE_INLINE void sort_flights(Job *job, const kine_fly_args *args, size_t first, int groups) {
    const size_t count = job->batch->count;
    Vector v[SORT_GROUPS], impact[SORT_GROUPS];
    Mask ordinary[SORT_GROUPS], settled[SORT_GROUPS];
    EACH(g, groups)
        v[g] = load_velocity(&args->launch, first + (size_t)g * KINE_WIDTH, count, &ordinary[g]);
    EACH(g, groups) {
        size_t i = first + (size_t)g * KINE_WIDTH;
        Air air = air_load(&args->air, i, count);
        ordinary[g] &= air.gravity > 0.0;
        settled[g] = ordinary[g] & (air.quadratic_drag + air.linear_drag + 0.0 * air.wind == 0.0);
        impact[g] = v[g];
        if (!mask_any(settled[g])) continue;
        VacuumFlight flight =
            vacuum_flight(lanes_load(args->launch.height, i, count), v[g], air.gravity);
        store_vacuum(&args->flight, i, count, &flight);
        impact[g] = flight.impact;
        settled[g] &= flight.lands;
    }
    EACH(g, groups) {
        size_t i = first + (size_t)g * KINE_WIDTH;
        if (mask_any(settled[g]))
            lanes_store(args->flight.impact_angle, i, count,
                        impact_angle(impact[g], &args->flight));
        lanes_store_status(job->batch, i, settled[g], KINE_OK);
    }
    EACH(g, groups) {
        if (!mask_all(settled[g]))
            route(job, first + (size_t)g * KINE_WIDTH, v[g], ordinary[g], settled[g]);
    }
}

KINE_KERNEL(kine_fly) {
    const kine_fly_args own = *args; // a copy, which the compiler knows that no output overlaps
    Job job;                         // not zeroed, which would take longer than a flight
    job.batch = batch;
    job.args = args;
    job.tolerance = kine_tolerance_for(args->rtol);
    job.careful = kine_tolerance_for(fmax(args->rtol / 50, 1e-14));
    job.filling = job.stream.queues[0].count = job.stream.queues[1].count = 0;
    job.stream.busy[0] = job.stream.busy[1] = 0;
    job.stream.vacant = ALL_LANES;
    for (size_t first = 0; first < batch->count; first += SORT_LANES) {
        size_t vectors_left = (batch->count - first + KINE_WIDTH - 1) / KINE_WIDTH;
        sort_flights(&job, &own, first,
                     vectors_left < SORT_GROUPS ? (int)vectors_left : SORT_GROUPS);
        if (job.stream.queues[job.filling].count > QUEUE_SIZE - SORT_LANES) swap_queues(&job);
        if (first % 1024 == 0 && first > 0 && kine_should_stop(batch)) return;
    }
    swap_queues(&job);
    swap_queues(&job);
}
