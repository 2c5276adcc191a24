// Frame-loop flights, in a lane pool that runs bursts.
#include "kine/frames/replay.h"
#include "kine/loops/features.h"

enum { BURSTS_BETWEEN_STOP_CHECKS = 128 };

typedef struct {
    kine_loop_rules rules;
    Pool pool;
    Worlds worlds;
    Body bodies[GROUPS];
    Notes notes;
    Lanes frame[GROUPS];  // of `bodies`
    Lanes review[GROUPS]; // the frame at which to ask whether it is worth going on
    Flight *flights[MAX_SLOTS];
    Ended ended;
    Flight records[2][MAX_SLOTS]; // which those two lists point to
} Job;

KINE_INLINE void load(Job *job, int slot, kine_state launch) {
    const int g = group_of(slot), lane = lane_of(slot);
    Flight *f = job->flights[slot];
    kine_loop *loop = &f->loop;
    const Air air = air_of(loop->air);
    const Lanes laws = law_of(&air);
    const kine_law law = (kine_law)LANE(laws, 0);
    const double ux = launch.vx - loop->air.wind, air_speed = sqrt(ux * ux + launch.vy * launch.vy);
    f->one_arc = law < KINE_LAW_GENERAL && loop->slope == 0;
    loop->is_tame = f->one_arc && is_gentle(loop->air, loop->dt, air_speed);
    f->overshot = !loop->is_tame && kine_step_overshoots(loop, launch);
    f->peak = (Moment){launch, 0};

    const kine_law needed = loop->is_tame ? law : KINE_LAW_GENERAL;
    if (needed > job->ended.law) {
        job->ended.law = needed;
        EACH(k, GROUPS) job->notes.air_speed[k] = air_speed_of(&job->worlds.air[k], job->bodies[k]);
    }
    load_world(&job->worlds, slot, loop, f->one_arc);
    body_set_lane(&job->bodies[g], lane, launch);
    LANE(job->notes.air_speed[g], lane) = air_speed;
    LANE(job->notes.highest[g], lane) = launch.y;
    LANE(job->frame[g], lane) = 0;
    const int64_t review = f->one_arc ? 2048 : 64, most = job->rules.max_steps;
    LANE(job->review[g], lane) = (double)(review < most ? review : most);
}

// Reads the next flight that needs any steps, or else makes up a weightless body at rest.
KINE_INLINE kine_state next_launch(Job *job, int slot) {
    const kine_fly_frames_args *args = job->ended.args;
    Flight *f = job->flights[slot];
    kine_loop *loop = &f->loop;
    loop->rules = job->rules;
    loop->program = NULL;
    while (pool_refill(&job->pool, slot)) {
        const size_t i = f->element = job->pool.problem[slot];
        const kine_state launch = kine_get_launch(&args->launch, i);
        read_loop(loop, args, i);
        const bool is_ordinary = loop->air.gravity > 0 && !kine_air_is_nan(loop->air) &&
                                 !isnan(launch.vx + launch.vy + loop->dt + loop->slope);
        if (is_ordinary && is_plainly_off(loop, launch.y, launch.vy)) return launch;
        kine_ending ending;
        if (!kine_ends_at_launch(loop, launch, &ending)) return launch;
        const kine_flight summary = kine_landed(0, launch, 0, 0);
        put_results(job->ended.batch, args, i, loop, &ending, &summary);
    }
    *loop = (kine_loop){.rules = job->rules};
    return (kine_state){0, 1, 0, 0};
}

static void refill(Job *job, int slot) { load(job, slot, next_launch(job, slot)); }

// Returns true if the flight was given up.
static bool review(Job *job, int slot) {
    const int g = group_of(slot), lane = lane_of(slot);
    const double frame = LANE(job->frame[g], lane);
    LANE(job->review[g], lane) = fmin(2 * frame, (double)job->rules.max_steps);
    const Flight *f = job->flights[slot];
    kine_ending ending;
    if (!kine_is_given_up(&f->loop, (int64_t)frame, body_lane(&job->bodies[g], lane), &ending))
        return false;
    const kine_flight none = kine_no_flight(ending.status);
    put_results(job->ended.batch, job->ended.args, f->element, &f->loop, &ending, &none);
    return true;
}

// What comes before each frame, if they are to be written down or looked ahead of.
static void watch_frame(Job *job, int n) {
    const kine_fly_frames_args *args = job->ended.args;
    const Worlds *w = &job->worlds;
    EACH_SLOT(slot, args->t.data ? job->pool.busy : 0) {
        const int g = group_of(slot), lane = lane_of(slot);
        const double frame = LANE(job->frame[g], lane) + n;
        record(args, job->pool.problem[slot], (int64_t)frame, frame * LANE(w->dt[g], lane),
               body_lane(&job->bodies[g], lane));
    }
    if (job->rules.landing != KINE_LOOKAHEAD) return;
    EACH(g, job->pool.groups) {
        const Body b = job->bodies[g];
        Mask may_land = (w->one_arc[g] != 0.0) | (over_ground(b, w->slope[g]) >= 0.0);
        job->notes.lowest[g] =
            lanes_select(may_land & is_near_ground(w, g, b), lanes_of(0), job->notes.lowest[g]);
    }
}

KINE_INLINE Moment burst_start(const Job *job, const Body *start, int slot) {
    const int g = group_of(slot), lane = lane_of(slot);
    const int64_t end = (int64_t)LANE(job->frame[g], lane);
    return (Moment){body_lane(&start[g], lane), end - burst_length(job->rules.method)};
}

static void fly_burst(Job *job) {
    const int groups = job->pool.groups, burst = burst_length(job->rules.method);
    Notes *notes = &job->notes;
    Body start[GROUPS];
    Lanes highest[GROUPS];
    EACH(g, groups) {
        start[g] = job->bodies[g];
        highest[g] = notes->highest[g];
        notes->lowest[g] = lanes_of(1);
    }
    const bool watched = job->ended.args->t.data || job->rules.landing == KINE_LOOKAHEAD;
    for (int n = 0; n < burst; n += watched ? 1 : burst) {
        if (watched) watch_frame(job, n);
        take_frames(job->ended.law, job->rules.method, groups, &job->worlds, job->bodies, notes,
                    watched ? 1 : burst);
    }

    Slots ends = 0, peaks = 0, reviews = 0;
    STAGE(g, groups) {
        const Body end = job->bodies[g];
        const Mask is_down = (job->worlds.one_arc[g] != 0.0) & (end.y <= 0.0) & (end.vy <= 0.0);
        ends |=
            slots_where(is_down | (notes->lowest[g] <= 0.0) | mask_not(lanes_is_finite(end.y)), g);
        peaks |= slots_where((notes->highest[g] > highest[g]) & (end.y <= notes->highest[g]), g);
        job->frame[g] += (double)burst;
        reviews |= slots_where(job->frame[g] >= job->review[g], g);
    }
    const Slots flying = job->pool.busy & ~ends;
    EACH_SLOT(slot, ends & job->pool.busy) {
        Flight *f = job->flights[slot];
        f->last = burst_start(job, start, slot);
        job->flights[slot] = job->ended.flights[job->ended.count];
        job->ended.flights[job->ended.count++] = f;
        if (job->ended.count == GROUPS * KINE_WIDTH) finish_ended(&job->ended);
        refill(job, slot);
    }
    EACH_SLOT(slot, peaks & flying) job->flights[slot]->peak = burst_start(job, start, slot);
    EACH_SLOT(slot, reviews & flying)
        if (review(job, slot)) refill(job, slot);
}

static void fly_by_method(const kine_batch *batch, const kine_fly_frames_args *args) {
    Job job; // its long lists are not zeroed, which would take longer than a flight
    memset(&job, 0, offsetof(Job, flights));
    job.rules = rules_for_path(args);
    job.ended.batch = batch;
    job.ended.args = args;
    job.ended.law = KINE_LAW_VACUUM;
    job.ended.count = 0;
    job.worlds.spares_divider = spares_divider();
    if (job.rules.max_steps < 0) return;
    pool_open(&job.pool, batch->count, GROUPS);
    for (int slot = 0; slot < GROUPS * KINE_WIDTH; slot++) {
        job.flights[slot] = &job.records[0][slot];
        job.ended.flights[slot] = &job.records[1][slot];
    }
    EACH_SLOT(slot, job.pool.all) refill(&job, slot);
    for (int64_t n = 1; job.pool.busy; n++) {
        fly_burst(&job);
        if (n % BURSTS_BETWEEN_STOP_CHECKS == 0 && kine_should_stop(batch)) return;
    }
    finish_ended(&job.ended);
}

KINE_KERNEL(kine_fly_frames) {
    (args->own.lines.data ? kine_fly_by_program : fly_by_method)(batch, args);
}
