// Flights with quadratic drag, streamed through the lanes: as soon as one lands, the next takes its
// lane. Each leaves behind the steps in which it peaked and landed, for events.h to look into.
#ifndef KINE_STREAM_H
#define KINE_STREAM_H

#include "kine/flight/dop853.h"

enum {
    STREAM_LANES = SOLVER_GROUPS * KINE_WIDTH,
    QUEUE_SIZE = 256, // enough that few lanes stand idle at the end, and small enough for the cache
    QUEUE_VECTORS = QUEUE_SIZE / KINE_WIDTH,
    // A flight that takes more is in terminal fall, which kine_fly_one() finishes in closed form.
    MOST_STREAM_STEPS = 80,
};

// A point of a flight, in each lane.
typedef struct {
    Lanes t, x, y;
    Vector u; // the velocity through the air
} Point;

// A step that holds an event. Its length is NaN if the flight was given up.
typedef struct {
    Point start;
    Lanes length, end_y, end_uy;
} Bracket;

// Flight i is in lane i % KINE_WIDTH of vector i / KINE_WIDTH.
typedef struct {
    int count;
    size_t element[QUEUE_SIZE]; // its place in the batch
    Air air[QUEUE_VECTORS];
    Point launch[QUEUE_VECTORS];
    Lanes first_step[QUEUE_VECTORS], floor[QUEUE_VECTORS];
    Bracket apex[QUEUE_VECTORS], landing[QUEUE_VECTORS];
} Queue;

// The flights in the air.
typedef struct {
    int flight[STREAM_LANES]; // its place in the queue
    uint64_t busy;            // a bit per lane
    Air air[SOLVER_GROUPS];
    Point now[SOLVER_GROUPS];
    Lanes step[SOLVER_GROUPS], floor[SOLVER_GROUPS], steps_taken[SOLVER_GROUPS];
} Stream;

KINE_INLINE void copy_point(Point *to, int to_lane, const Point *from, int from_lane) {
    LANE(to->t, to_lane) = LANE(from->t, from_lane);
    LANE(to->x, to_lane) = LANE(from->x, from_lane);
    LANE(to->y, to_lane) = LANE(from->y, from_lane);
    LANE(to->u.x, to_lane) = LANE(from->u.x, from_lane);
    LANE(to->u.y, to_lane) = LANE(from->u.y, from_lane);
}

KINE_INLINE Point point_select(Mask mask, Point yes, Point no) {
    return (Point){lanes_select(mask, yes.t, no.t),
                   lanes_select(mask, yes.x, no.x),
                   lanes_select(mask, yes.y, no.y),
                   {lanes_select(mask, yes.u.x, no.u.x), lanes_select(mask, yes.u.y, no.u.y)}};
}

KINE_INLINE Point point_after(Point p, Vector mean, Vector change, Lanes wind, Lanes h) {
    return (Point){p.t + h,
                   p.x + (p.u.x + wind + mean.x) * h,
                   p.y + (p.u.y + mean.y) * h,
                   {p.u.x + change.x, p.u.y + change.y}};
}

KINE_INLINE void board(Stream *stream, int slot, const Queue *queue, int flight) {
    int g = slot / KINE_WIDTH, lane = slot % KINE_WIDTH;
    int vector = flight / KINE_WIDTH, from = flight % KINE_WIDTH;
    stream->flight[slot] = flight;
    air_set_lane(&stream->air[g], lane, air_lane(&queue->air[vector], from));
    copy_point(&stream->now[g], lane, &queue->launch[vector], from);
    LANE(stream->step[g], lane) = LANE(queue->first_step[vector], from);
    LANE(stream->floor[g], lane) = LANE(queue->floor[vector], from);
    LANE(stream->steps_taken[g], lane) = 0;
}

// Files the step that each of the `slots` has just taken under its flight.
KINE_INLINE void keep_brackets(Bracket *kept, const Stream *stream, const Bracket *steps,
                               uint64_t slots) {
    for (; slots; slots &= slots - 1) {
        unsigned slot = (unsigned)lowest_bit(slots), flight = (unsigned)stream->flight[slot];
        const Bracket *from = &steps[slot / KINE_WIDTH];
        Bracket *to = &kept[flight / KINE_WIDTH];
        int from_lane = (int)(slot % KINE_WIDTH), lane = (int)(flight % KINE_WIDTH);
        copy_point(&to->start, lane, &from->start, from_lane);
        LANE(to->length, lane) = LANE(from->length, from_lane);
        LANE(to->end_y, lane) = LANE(from->end_y, from_lane);
        LANE(to->end_uy, lane) = LANE(from->end_uy, from_lane);
    }
}

// Tries one step in every lane. Returns a bit for each lane whose flight has ended.
KINE_INLINE uint64_t step_stream(Stream *stream, Queue *queue, const kine_tolerance *tolerance) {
    Vector u[SOLVER_GROUPS];
    Lanes speed[SOLVER_GROUPS], h[SOLVER_GROUPS];
    EACH(g, SOLVER_GROUPS) {
        u[g] = stream->now[g].u;
        speed[g] = lanes_max(length(u[g]), stream->floor[g]);
        h[g] = lanes_min(stream->step[g], longest_step(&stream->air[g], u[g], speed[g], tolerance));
    }
    Increment change[SOLVER_GROUPS];
    dop853_step(SOLVER_GROUPS, stream->air, u, h, change);

    Bracket steps[SOLVER_GROUPS];
    uint64_t peaked = 0, ended = 0;
    EACH(g, SOLVER_GROUPS) {
        Point start = stream->now[g];
        Point end =
            point_after(start, change[g].mean, change[g].velocity, stream->air[g].wind, h[g]);
        Lanes ratio = error_ratio_squared(&change[g], speed[g], tolerance);
        Mask stands = ratio <= 1.0;
        stream->now[g] = point_select(stands, end, start);
        stream->step[g] = h[g] * step_factor(ratio);
        stream->steps_taken[g] += 1.0;

        Mask given_up = stream->steps_taken[g] > (double)MOST_STREAM_STEPS;
        steps[g] = (Bracket){start, lanes_select(given_up, lanes_of(NAN), h[g]), end.y, end.u.y};
        peaked |= (uint64_t)mask_bits(stands & (start.u.y > 0.0) & (end.u.y <= 0.0))
                  << (g * KINE_WIDTH);
        ended |= (uint64_t)mask_bits((stands & (end.y <= 0.0)) | given_up) << (g * KINE_WIDTH);
    }
    keep_brackets(queue->apex, stream, steps, peaked & stream->busy);
    keep_brackets(queue->landing, stream, steps, ended & stream->busy);
    return ended;
}

// Flies the whole queue, which must not be empty.
static void run_stream(Queue *queue, const kine_tolerance *tolerance) {
    Stream stream;
    stream.busy = 0;
    int waiting = 0;
    uint64_t vacant = (1ULL << STREAM_LANES) - 1;
    do {
        stream.busy &= ~vacant;
        for (; vacant; vacant &= vacant - 1) {
            int slot = lowest_bit(vacant);
            // With none waiting, a lane flies the first again, unwatched, to keep its numbers sane.
            board(&stream, slot, queue, waiting < queue->count ? waiting : 0);
            if (waiting++ < queue->count) stream.busy |= 1ULL << slot;
        }
        if (stream.busy) vacant = step_stream(&stream, queue, tolerance);
    } while (stream.busy);
}

#endif
