// A stream is a lane pool of true paths, all of one law. Each is followed to the step that holds
// its goal. Those that have ended wait until they fill the lanes, and then go together to locate.h.
#ifndef KINE_STREAM_H
#define KINE_STREAM_H

#include "kine/core/pool.h"
#include "kine/flight/crossing.h"
#include "kine/flight/dop853.h"

enum { STREAM_SLOTS = SOLVER_GROUPS * KINE_WIDTH };

// A path that takes more is left to kine_path, which finishes a steady fall in closed form.
enum { MOST_UNIFORM_STEPS = 80, MOST_GENERAL_STEPS = 200 };

typedef struct {
    Lanes t, x, y;
    Vector u; // the velocity through the air
} Point;

// A step, and where it took the quantity that is being watched.
typedef struct {
    Point start;
    Lanes length;         // s
    Lanes speed, density; // |u| and the density, at the start
    Lanes end, end_rate;
} Bracket;

enum { FLYING, ARRIVED, NEVER, GIVEN_UP };

// One path in each lane.
typedef struct {
    Air air;
    Goal goal;
    Lanes final_rate;   // of the gap, if its rate changes sign at most once; else NaN
    Lanes height, vx;   // at the launch
    Lanes widest;       // the greatest size of the gap so far
    Lanes floor;        // see speed_floor()
    Lanes steps, peaks; // so far
    Lanes outcome;
    Bracket step; // the next to try; once it has arrived, the last
    Bracket peak; // the last in which y peaked, less its x; stale until it has one
} Flyer;

typedef struct Stream {
    kine_law law; // uniform or general
    kine_tolerance tolerance;
    void (*deliver)(struct Stream *stream); // of the first `count` lanes of `ended`
    void *job;
    Pool pool;
    int count;
    size_t element[STREAM_SLOTS];
    Flyer flying[SOLVER_GROUPS], ended[SOLVER_GROUPS];
} Stream;

KINE_INLINE Point point_after(Point p, Change change, Lanes wind, Lanes h) {
    return (Point){p.t + h,
                   lanes_mul_add(p.u.x + wind + change.mean.x, h, p.x),
                   lanes_mul_add(p.u.y + change.mean.y, h, p.y),
                   {p.u.x + change.velocity.x, p.u.y + change.velocity.y}};
}

KINE_INLINE Point point_select(Mask mask, Point yes, Point no) {
    return (Point){lanes_select(mask, yes.t, no.t),
                   lanes_select(mask, yes.x, no.x),
                   lanes_select(mask, yes.y, no.y),
                   {lanes_select(mask, yes.u.x, no.u.x), lanes_select(mask, yes.u.y, no.u.y)}};
}

KINE_INLINE Lanes gap_of(const Goal *goal, Point p) { return gap_at(goal, p.t, p.x, p.y); }

KINE_INLINE Lanes rate_of(const Goal *goal, const Air *air, Point p) {
    return gap_rate(goal, p.u.x + air->wind, p.u.y);
}

KINE_INLINE Trial trial_of(const Air *air, const Bracket *b, Lanes h) {
    return (Trial){air, {b->start.u.x, b->start.u.y}, b->speed, h, b->start.y, b->density};
}

// Works out what a step needs to know of its start, and shortens it if it is too long.
KINE_INLINE void prepare_step(kine_law law, Flyer *f, const kine_tolerance *tolerance) {
    Bracket *step = &f->step;
    step->speed = length(step->start.u);
    step->density = solver_density(law, &f->air, step->start.y);
    Lanes longest = longest_step(law, &f->air, step->start.u, step->start.y, step->density,
                                 step->speed + f->floor, tolerance);
    step->length = lanes_min(step->length, longest);
}

// Takes or rejects the step that was tried, and sees whether it ends the path.
KINE_INLINE void judge_step(kine_law law, Flyer *f, const Increment *tried, Lanes ratio_squared) {
    const Lanes h = f->step.length;
    const Point start = f->step.start, end = point_after(start, tried->change, f->air.wind, h);
    const Lanes end_rate = rate_of(&f->goal, &f->air, end);
    const Span gap = {gap_of(&f->goal, start), gap_of(&f->goal, end),
                      h * rate_of(&f->goal, &f->air, start), h * end_rate};
    Mask unclear = may_hide_crossings(gap);
    if (law == KINE_LAW_GENERAL) {
        Span height = {start.y, end.y, h * start.u.y, h * end.u.y};
        unclear |=
            may_hide_turns(gap, gap.end - gap.start) | may_hide_turns(height, end.y - start.y);
    }
    const Mask stands = (ratio_squared <= 1.0) & mask_not(unclear);

    const Mask peaks = stands & (start.u.y >= 0.0) & (end.u.y < 0.0);
    f->peaks += lanes_select(peaks, lanes_of(1), lanes_of(0));
    lanes_set_where(peaks, &f->peak.start.t, start.t);
    lanes_set_where(peaks, &f->peak.start.y, start.y);
    lanes_set_where(peaks, &f->peak.start.u.x, start.u.x);
    lanes_set_where(peaks, &f->peak.start.u.y, start.u.y);
    lanes_set_where(peaks, &f->peak.speed, f->step.speed);
    lanes_set_where(peaks, &f->peak.length, h);
    lanes_set_where(peaks, &f->peak.end, end.y);
    lanes_set_where(peaks, &f->peak.end_rate, end.u.y);
    if (law == KINE_LAW_GENERAL) lanes_set_where(peaks, &f->peak.density, f->step.density);

    const Mask arrives = stands & (gap.start >= 0.0) & (gap.end <= 0.0);
    const Mask leaves = stands & (gap.end * end_rate > 0.0) & (gap.end * f->final_rate >= 0.0);
    const double most = law == KINE_LAW_GENERAL ? MOST_GENERAL_STEPS : MOST_UNIFORM_STEPS;
    f->steps += 1.0;
    f->outcome = lanes_select(f->steps > most, lanes_of(GIVEN_UP), lanes_of(FLYING));
    f->outcome =
        lanes_select(arrives, lanes_of(ARRIVED), lanes_select(leaves, lanes_of(NEVER), f->outcome));
    const Mask goes_on = stands & mask_not(arrives);
    const Lanes factor = lanes_select(unclear, lanes_of(0.5), step_factor(ratio_squared));
    f->widest = lanes_select(goes_on, lanes_max(lanes_abs(gap.end), f->widest), f->widest);
    f->step.start = point_select(goes_on, end, start);
    f->step.length = lanes_select(arrives, h, h * factor);
    f->step.end = gap.end;
    f->step.end_rate = end_rate;
}

// Fills the lanes from `used` to the end of that group with copies of the first, to keep their
// numbers sane. Returns how many groups that makes.
KINE_INLINE int pad_flyers(Flyer *flyers, int used) {
    for (; lane_of(used) != 0; used++)
        COPY_LANE(flyers[group_of(used)], lane_of(used), flyers[0], 0);
    return group_of(used);
}

static void hand_over(Stream *stream) {
    pad_flyers(stream->ended, stream->count);
    stream->deliver(stream);
    stream->count = 0;
}

KINE_INLINE Slots try_steps(kine_law law, Stream *stream, int groups) {
    const kine_tolerance tolerance = stream->tolerance;
    Flyer *flying = stream->flying;
    Trial trials[SOLVER_GROUPS];
    Increment tried[SOLVER_GROUPS];
    Slots ended = 0;
    STAGE(g, groups) {
        prepare_step(law, &flying[g], &tolerance);
        trials[g] = trial_of(&flying[g].air, &flying[g].step, flying[g].step.length);
    }
    solver_step(law, groups, trials, tried);
    Lanes ratio_squared[SOLVER_GROUPS];
    STAGE(g, groups)
        ratio_squared[g] =
            error_ratio_squared(&tried[g], trials[g].speed + flying[g].floor, &tolerance);
    STAGE(g, groups) {
        judge_step(law, &flying[g], &tried[g], ratio_squared[g]);
        ended |= slots_where(flying[g].outcome != (double)FLYING, g);
    }
    return ended;
}

// Tries one step in each lane of the first `groups`.
static void step_stream(Stream *stream, int groups) {
    Pool *pool = &stream->pool;
    const Slots ended = stream->law == KINE_LAW_GENERAL
                            ? try_steps(KINE_LAW_GENERAL, stream, groups)
                            : try_steps(KINE_LAW_UNIFORM, stream, groups);
    EACH_SLOT(slot, ended & pool->busy) {
        const int place = stream->count++;
        stream->element[place] = pool->problem[slot];
        COPY_LANE(stream->ended[group_of(place)], lane_of(place), stream->flying[group_of(slot)],
                  lane_of(slot));
        if (stream->count == STREAM_SLOTS) hand_over(stream);
    }
    pool->busy &= ~ended;
}

KINE_INLINE void open_stream(Stream *stream, kine_law law, double rtol, size_t most_paths,
                             void (*deliver)(Stream *), void *job) {
    stream->deliver = deliver;
    stream->job = job;
    stream->law = law;
    stream->tolerance = kine_tolerance_for(law == KINE_LAW_GENERAL ? rtol * GENERAL_MARGIN : rtol);
    stream->count = 0;
    pool_open(&stream->pool, most_paths, SOLVER_GROUPS);
    EACH(g, stream->pool.groups) stream->flying[g].peak = stream->flying[g].step = (Bracket){0};
}

// Sends the `chosen` lanes on their way, as the elements from `first` on. Only what comes before
// step.speed is read.
KINE_INLINE void add_to_stream(Stream *stream, unsigned chosen, size_t first, const Flyer *flyer) {
    Pool *pool = &stream->pool;
    for (; chosen; chosen &= chosen - 1) {
        while (!pool_vacant(pool)) step_stream(stream, pool->groups); // ends: steps are counted
        const int slot = lowest_bit(pool_vacant(pool)), lane = lowest_bit(chosen);
        pool_seat(pool, slot, first + (size_t)lane);
        copy_lane((double *)&stream->flying[group_of(slot)] + lane_of(slot),
                  (const double *)flyer + lane, offsetof(Flyer, step.speed) / sizeof(Lanes));
    }
}

// Follows the paths that are left to their ends.
static void close_stream(Stream *stream) {
    Pool *pool = &stream->pool;
    if (pool->busy && pool->waiting < (size_t)pool->groups * KINE_WIDTH)
        pad_flyers(stream->flying, (int)pool->waiting);
    while (pool->busy) step_stream(stream, pool_busy_groups(pool));
    if (stream->count > 0) hand_over(stream);
}

#endif
