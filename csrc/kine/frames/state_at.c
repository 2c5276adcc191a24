// One point of each frame loop's path, which is the straight lines between its frames.
#include "kine/core/pass.h"
#include "kine/core/pool.h"
#include "kine/frames/ending.h"
#include "kine/frames/frame.h"
#include "kine/loops/program.h"

enum { FRAMES_BETWEEN_REVIEWS = 64, FRAMES_BETWEEN_STOP_CHECKS = 2048 };

typedef struct {
    Lanes frame, review; // the number of this frame, and of that at which to ask whether to go on
    Vector target;       // x holds a time too
    Lanes highest;       // y
    Lanes status;        // at the launch, where it may have overshot or been rounded
    Pass pass;
} Progress;

typedef struct {
    const kine_batch *batch;
    const kine_frame_state_at_args *args;
    kine_program *program; // a game's own loop, or NULL
    Pool pool;
    Air air[MAX_GROUPS];
    Lanes dt[MAX_GROUPS];
    Body now[MAX_GROUPS], next[MAX_GROUPS];
    Progress progress[MAX_GROUPS];
} Job;

typedef struct {
    int status;
    double t;
    kine_state state;
    double highest, miss;
} Found;

// Its program, if it has one, is ready for this element until the next call.
static kine_loop loop_of(const Job *job, size_t i) {
    const kine_loop loop = {.air = kine_get_air(&job->args->air, i),
                            .dt = kine_get(job->args->dt, i),
                            .rules = job->args->rules,
                            .program = job->program};
    if (job->program) (void)kine_program_prepare(job->program, i, &loop.air, loop.dt);
    return loop;
}

static Found nothing(int status) { return (Found){status, NAN, kine_no_state(), NAN, NAN}; }

static void put_found(const Job *job, size_t i, Found found) {
    const kine_frame_state_at_args *args = job->args;
    kine_put_status(job->batch, i, found.status);
    kine_put(args->t, i, found.t);
    if (args->state.x.data) kine_put_state(&args->state, i, found.state);
    if (args->highest.data) kine_put(args->highest, i, found.highest);
    if (args->miss.data) kine_put(args->miss, i, found.miss);
}

// What comes down through zero at the goal.
KINE_INLINE Lanes gap_to(kine_frame_goal goal, Vector target, Lanes t, Body b) {
    if (goal == KINE_AT_TIME) return target.x - t;
    if (goal == KINE_AT_X) return lanes_copysign(lanes_of(1), target.x) * (target.x - b.x);
    return goal == KINE_DOWN_THROUGH_Y ? b.y - target.y : target.y - b.y;
}

// ------------------------------------------------------------------------------------ giving up

// Whether it can be seen from here that it will never come to its goal, at x or y = `level`.
static bool never_arrives(const kine_loop *loop, kine_frame_goal goal, double level, int64_t frame,
                          kine_state s) {
    if (goal == KINE_AT_TIME || goal == KINE_NEAREST_TO) return false;
    const bool by_x = goal == KINE_AT_X;
    if (loop->program) {
        const bool must_rise = goal == KINE_UP_THROUGH_Y || s.y < level;
        const double sign = by_x ? copysign(1, level) : must_rise ? 1 : -1;
        return !kine_program_may_advance(loop->program, frame, s, by_x ? KINE_X : KINE_Y, sign);
    }
    // Without lift, what comes down stays down.
    const Air air = air_of(loop->air);
    if (!by_x && !mask_any(has_lift(&air)) && s.vy <= 0 &&
        (goal == KINE_UP_THROUGH_Y || s.y < level))
        return true;
    return kine_stops_short(loop->air, by_x ? KINE_X : KINE_Y, level, s);
}

static bool will_pass_limit(const kine_loop *loop, kine_frame_goal goal, double level,
                            kine_state s) {
    const double longest = (double)loop->rules.max_steps * loop->dt;
    if (goal == KINE_AT_TIME) return level > longest;
    if (loop->program) return false;
    if (goal == KINE_AT_X)
        return kine_law_of(loop->air) == KINE_LAW_VACUUM && (level - s.x) / s.vx > 2 * longest;
    s.y -= level;
    return goal == KINE_DOWN_THROUGH_Y && s.y >= 0 && kine_will_pass_limit(loop, s);
}

// Returns true if the path was given up.
static bool review(Job *job, int slot) {
    const size_t i = job->pool.problem[slot];
    const kine_loop loop = loop_of(job, i);
    const kine_frame_goal goal = job->args->goal;
    const kine_state now = body_lane(&job->now[group_of(slot)], lane_of(slot));
    const double frame = SLOT(job->progress, frame, slot), level = kine_get(job->args->target, i);
    const double limit = (double)loop.rules.max_steps;
    SLOT(job->progress, review, slot) = fmin(1.5 * frame + FRAMES_BETWEEN_REVIEWS, limit);
    if (never_arrives(&loop, goal, level, (int64_t)frame, now)) {
        const kine_state next = body_lane(&job->next[group_of(slot)], lane_of(slot));
        put_found(job, i, nothing(kine_step_diverged(&loop, now, next) ? KINE_DIVERGED : KINE_OK));
        return true;
    }
    if (frame < limit && !will_pass_limit(&loop, goal, level, now)) return false;
    put_found(job, i, nothing(KINE_STEP_LIMIT));
    return true;
}

// ------------------------------------------------------------------------------------ refilling

static void load(Job *job, int slot, const kine_loop *loop, kine_state launch, int status, double x,
                 double y) {
    const int g = group_of(slot), lane = lane_of(slot);
    const Vector target = {lanes_of(x), lanes_of(y)};
    Progress start = {
        .review = lanes_of(fmin(FRAMES_BETWEEN_REVIEWS, (double)loop->rules.max_steps)),
        .target = target,
        .highest = lanes_of(launch.y),
        .status = lanes_of(kine_step_overshoots(loop, launch) ? KINE_OVERSHOOTS : status),
        .pass = open_pass(seen_from(target, body_of(launch)))};
    COPY_LANE(job->progress[g], lane, start, 0);
    air_set_lane(&job->air[g], lane, loop->air);
    body_set_lane(&job->now[g], lane, launch);
    LANE(job->dt[g], lane) = loop->dt;
}

// Gives a slot the next path that needs any frames, or else a weightless body at rest.
static void refill(Job *job, int slot) {
    const kine_frame_state_at_args *args = job->args;
    while (pool_refill(&job->pool, slot)) {
        const size_t i = job->pool.problem[slot];
        const kine_loop loop = loop_of(job, i);
        kine_state launch = kine_get_launch(&args->launch, i);
        const int status = job->program
                               ? kine_program_start(job->program, i, &loop.air, loop.dt, &launch)
                               : KINE_OK;
        const double target = kine_get(args->target, i);
        const double y = args->goal == KINE_NEAREST_TO ? kine_get(args->target_y, i) : target;
        if (!kine_state_is_finite(launch) || kine_air_is_nan(loop.air) ||
            isnan(loop.dt + target + y)) {
            put_found(job, i, nothing(status));
        } else if (target == 0 && (args->goal == KINE_AT_TIME || args->goal == KINE_AT_X)) {
            put_found(job, i, (Found){status, 0, launch, launch.y, NAN});
        } else {
            load(job, slot, &loop, launch, status, target, y);
            return;
        }
    }
    load(job, slot, &(kine_loop){.rules = args->rules}, (kine_state){0}, KINE_OK, 0, 0);
}

// -------------------------------------------------------------------------------------- flying

// The point of this step at which the gap is zero, with the bits of landing="interpolate".
static Found interpolate(const Job *job, int slot, kine_state a, kine_state b) {
    const int g = group_of(slot), lane = lane_of(slot);
    const kine_frame_goal goal = job->args->goal;
    const Progress *own = &job->progress[g];
    const Lanes start = own->frame * job->dt[g], end = (own->frame + 1.0) * job->dt[g];
    const Lanes from = gap_to(goal, own->target, start, job->now[g]);
    const Lanes to = gap_to(goal, own->target, end, job->next[g]);
    Found found = {KINE_OK, LANE(end, lane), b, NAN, NAN};
    if (LANE(from, lane) == 0 || LANE(to, lane) != 0) {
        const double gap = LANE(from, lane), share = gap == 0 ? 0 : gap / (gap - LANE(to, lane));
        found.t = LANE(start, lane) + LANE(job->dt[g], lane) * share;
        found.state = (kine_state){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y),
                                   a.vx + share * (b.vx - a.vx), a.vy + share * (b.vy - a.vy)};
    }
    *(goal == KINE_AT_TIME ? &found.t
      : goal == KINE_AT_X  ? &found.state.x
                           : &found.state.y) = LANE(own->target.x, lane);
    found.highest = fmax(LANE(own->highest, lane), found.state.y);
    return found;
}

// Writes the results of a path that ends in the step from `now` to `next`.
static void finish(const Job *job, int slot) {
    const int g = group_of(slot), lane = lane_of(slot);
    const size_t i = job->pool.problem[slot];
    const kine_loop loop = loop_of(job, i);
    const Progress *own = &job->progress[g];
    const kine_state before = body_lane(&job->now[g], lane), after = body_lane(&job->next[g], lane);
    if (kine_step_diverged(&loop, before, after)) {
        put_found(job, i, nothing(KINE_DIVERGED));
        return;
    }
    Found found = nothing(KINE_OK);
    if (job->args->goal == KINE_NEAREST_TO) {
        const Lanes miss = miss_of(&own->pass, seen_from(own->target, job->next[g]));
        found.t = LANE(own->pass.t, lane);
        found.miss = LANE(miss, lane);
    } else {
        found = interpolate(job, slot, before, after);
    }
    found.status =
        kine_step_overshoots(&loop, before) ? KINE_OVERSHOOTS : (int)LANE(own->status, lane);
    put_found(job, i, found);
}

// Looks at one group's step from `now` to `next`. Returns true where it is the last.
KINE_INLINE Mask arrives(Job *job, int g) {
    const kine_frame_goal goal = job->args->goal;
    Progress *own = &job->progress[g];
    const Lanes dt = job->dt[g], start = own->frame * dt, end = (own->frame + 1.0) * dt;
    if (goal == KINE_NEAREST_TO) {
        const Body a = seen_from(own->target, job->now[g]),
                   b = seen_from(own->target, job->next[g]);
        const Vector move = {b.x - a.x, b.y - a.y};
        const Lanes foot = -(a.x * move.x + a.y * move.y) / (move.x * move.x + move.y * move.y);
        const Lanes share = lanes_min(lanes_max(foot, lanes_of(0)), lanes_of(1));
        note_point(&own->pass, (Vector){a.x + share * move.x, a.y + share * move.y},
                   start + share * dt);
        return note_stretch(&own->pass, &job->air[g], a, b, end);
    }
    const Lanes from = gap_to(goal, own->target, start, job->now[g]);
    const Lanes to = gap_to(goal, own->target, end, job->next[g]);
    // A level step counts as coming down, as it does in a flight, and so not as going up.
    return (from >= 0.0) & (to <= 0.0) & (goal == KINE_UP_THROUGH_Y ? to < from : to <= from);
}

static void advance_by_program(Job *job, int groups) {
    EACH(g, groups) job->next[g] = job->now[g];
    EACH_SLOT(slot, job->pool.busy) {
        const int g = group_of(slot), lane = lane_of(slot);
        const kine_loop loop = loop_of(job, job->pool.problem[slot]);
        const int64_t frame = (int64_t)LANE(job->progress[g].frame, lane);
        body_set_lane(&job->next[g], lane,
                      kine_next_frame(&loop, frame, body_lane(&job->now[g], lane)));
    }
}

// A path that seems to have passed its target may, in a game's own loop, still jump or turn back.
static bool may_come_back(const Job *job, int slot) {
    const kine_loop loop = loop_of(job, job->pool.problem[slot]);
    const kine_state s = body_lane(&job->next[group_of(slot)], lane_of(slot));
    if (!kine_state_is_finite(s)) return false;
    const int64_t frame = (int64_t)SLOT(job->progress, frame, slot) + 1;
    const double dx = SLOT(job->progress, target.x, slot) - s.x;
    const bool is_above = s.y > SLOT(job->progress, target.y, slot);
    return (is_above || kine_program_may_advance(loop.program, frame, s, KINE_Y, 1)) &&
           kine_program_may_advance(loop.program, frame, s, KINE_X, copysign(1, dx));
}

static void take_frame(Job *job) {
    const int groups = pool_busy_groups(&job->pool);
    if (job->program)
        advance_by_program(job, groups);
    else
        advance_frame(KINE_LAW_GENERAL, job->args->rules.method, groups, job->air, job->dt,
                      job->now, job->next);
    Slots ended = 0, due = 0;
    EACH(g, groups) {
        ended |= slots_where(arrives(job, g) | mask_not(body_is_finite(job->next[g])), g);
        due |= slots_where(job->progress[g].frame >= job->progress[g].review, g);
    }
    if (job->program && job->args->goal == KINE_NEAREST_TO)
        EACH_SLOT(slot, ended & job->pool.busy)
            ended ^= may_come_back(job, slot) ? slot_bit(slot) : 0;
    Slots over = 0;
    EACH_SLOT(slot, due & job->pool.busy) {
        const bool is_late = SLOT(job->progress, frame, slot) >= (double)job->args->rules.max_steps;
        if ((is_late || !(ended & slot_bit(slot))) && review(job, slot)) over |= slot_bit(slot);
    }
    EACH_SLOT(slot, ended & ~over & job->pool.busy) finish(job, slot);
    EACH(g, groups) {
        job->now[g] = job->next[g];
        job->progress[g].frame += 1.0;
        job->progress[g].highest = lanes_max(job->next[g].y, job->progress[g].highest);
    }
    EACH_SLOT(slot, (ended | over) & job->pool.busy) refill(job, slot);
}

KINE_KERNEL(kine_frame_state_at) {
    Job job;
    job.batch = batch;
    job.args = args;
    kine_program program;
    job.program = kine_program_open(&program, &args->own);
    const int64_t between_checks =
        job.program ? 1 + kine_frames_between_checks(&program) / 16 : FRAMES_BETWEEN_STOP_CHECKS;
    pool_open(&job.pool, batch->count, MAX_GROUPS);
    EACH_SLOT(slot, job.pool.all) refill(&job, slot);
    for (int64_t n = 1; job.pool.busy; n++) {
        take_frame(&job);
        if (n % between_checks == 0 && kine_should_stop(batch)) return;
    }
}
