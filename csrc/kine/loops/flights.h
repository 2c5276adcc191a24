// Flights by a game's own loop, in a lane pool. After each burst it looks singly at the few flights
// that may have ended.
#ifndef KINE_LOOPS_FLIGHTS_H
#define KINE_LOOPS_FLIGHTS_H

#include "kine/frames/landings.h"
#include "kine/loops/arithmetics.h"
#include "kine/loops/burst.h"

enum { SLOTS = GROUPS * NUMBER_WIDTH, POOL_GROUPS = GROUPS * PARTS };

typedef struct {
    kine_loop loop;
    int status;     // of its start
    bool is_shared; // its slot holds the constants that every flight of the batch has
} Flight;

// Flights that came down through level ground, and wait to be written down together.
typedef struct {
    int count;
    size_t elements[SLOTS];
    Landing steps[POOL_GROUPS];
} Landed;

typedef struct {
    const kine_batch *batch;
    const kine_fly_frames_args *args;
    kine_loop_rules rules;
    bool has_one_world, has_slope, lands_plainly;
    Pool pool;
    Lanes slope[POOL_GROUPS];
    Number apex[GROUPS]; // before this burst
    Lanes apex_frame[POOL_GROUPS];
    Landed landed;
    Burst burst;
    Flight flights[SLOTS];
} Job;

// ------------------------------------------------------------------------------------- starting

static void end_flight(Job *job, int slot, kine_ending *ending, kine_peak apex) {
    const Flight *f = &job->flights[slot];
    if (ending->status == KINE_OK) ending->status = f->status;
    put_ending(job->batch, job->args, job->pool.problem[slot], &f->loop, ending, apex);
}

// As if it had got there in a burst.
KINE_INLINE void load(Job *job, int slot, kine_state held, double hold_frames) {
    Burst *b = &job->burst;
    set_body(&b->now, slot, held);
    AT(b->first, slot) = -BURST;
    AT(b->hold_frames, slot) = hold_frames;
    NUMBER_LANE(b->highest, slot) = (Scalar)held.y;
    NUMBER_LANE(b->peak, slot) = BURST;
}

// Loads element i with constants of its own, unless it needs no frames.
KINE_APART bool load_afresh(Job *job, int slot, size_t i, kine_state launch) {
    Burst *b = &job->burst;
    kine_program *p = &b->program;
    Flight *f = &job->flights[slot];
    kine_loop *loop = &f->loop;
    read_loop(loop, job->args, i);
    f->status = kine_program_start(p, i, &loop->air, loop->dt, &launch);
    f->is_shared = false;
    kine_ending ending;
    const bool is_ordinary = loop->air.gravity > 0 && !isnan(loop->slope);
    if (!(is_ordinary && is_plainly_off(loop, launch.y, launch.vy)) &&
        kine_ends_at_launch(loop, launch, &ending)) {
        end_flight(job, slot, &ending, (kine_peak){0, 0});
        return false;
    }
    for (int n = 0; n < p->count; n++)
        if (p->lines[n].operation < KINE_TEST_FRAME) // those stay doubles
            ((OneConstant *)(b->constants + (ptrdiff_t)n * b->groups))[slot] =
                (OneConstant)p->constants[n];
    AT(job->slope, slot) = loop->slope;
    job->has_slope |= loop->slope != 0;
    load(job, slot, IS_FIXED ? kine_as_held(p, launch) : launch, p->hold_frames);
    f->is_shared = job->has_one_world && is_ordinary;
    return true;
}

// Loads element i with the constants that its slot already holds, if they are right for it.
KINE_INLINE bool load_shared(Job *job, int slot, size_t i, kine_state launch) {
    const Flight *f = &job->flights[slot];
    const double hold_frames = kine_hold_frames(&job->args->own, i);
    const double size = fabs(launch.y) + fabs(launch.vx) + fabs(launch.vy);
    const bool fits = f->is_shared && size < LIMIT && !isnan(hold_frames) &&
                      is_plainly_off(&f->loop, (double)(Scalar)launch.y, (double)(Scalar)launch.vy);
    if (fits) load(job, slot, launch, hold_frames);
    return fits;
}

// Gives a slot the next flight that needs any frames, if there is one.
static void refill(Job *job, int slot) {
    while (pool_refill(&job->pool, slot)) {
        const size_t i = job->pool.problem[slot];
        const kine_state launch = kine_get_launch(&job->args->launch, i);
        if (!IS_FIXED && load_shared(job, slot, i, launch)) return;
        if (load_afresh(job, slot, i, launch)) return;
    }
    // Left as it was, drag would make the velocity denormal, which is slow.
    set_body(&job->burst.now, slot, (kine_state){0, 0, 0, 0});
}

// --------------------------------------------------------------------------------------- ending

// The state after n frames of this burst. In fixed point, the program must be prepared for it.
KINE_INLINE kine_state state_after(const Burst *b, int slot, int n) {
    const kine_state held = held_by(&b->kept[n], slot);
    return IS_FIXED ? kine_as_state(&b->program, held) : held;
}

// Reads a flight's burst frame by frame, and writes it down if a path is wanted. Tells whether the
// flight is over.
KINE_APART bool is_over(Job *job, int slot) {
    Burst *b = &job->burst;
    const kine_loop *loop = &job->flights[slot].loop;
    const size_t i = job->pool.problem[slot];
    (void)kine_program_prepare(&b->program, i, &loop->air, loop->dt);
    kine_peak apex = {(double)NUMBER_LANE(job->apex, slot) / b->program.one,
                      AT(job->apex_frame, slot) * loop->dt};
    int64_t frame = (int64_t)AT(b->first, slot);
    kine_state now = state_after(b, slot, 0);
    kine_ending ending;
    for (int n = 0;; n++, frame++) {
        record(job->args, i, frame, (double)frame * loop->dt, now);
        if (now.y > apex.y) apex = (kine_peak){now.y, (double)frame * loop->dt};
        if (n == BURST) {
            if (kine_is_given_up(loop, frame, now, &ending)) break;
            return false;
        }
        const kine_state next = state_after(b, slot, n + 1);
        const bool may_end = !(next.y - loop->slope * next.x > 0) && !(now.y < loop->slope * now.x);
        if (may_end && kine_ends_in_step(loop, frame, now, next, &ending)) break;
        now = next;
    }
    end_flight(job, slot, &ending, apex);
    return true;
}

static void put_landed(Job *job) {
    Landed *landed = &job->landed;
    const Slots all = first_slots(landed->count);
    const Slots written =
        put_plain_landings(job->batch, job->args, group_of(landed->count + KINE_WIDTH - 1),
                           landed->steps, landed->elements, all);
    EACH_SLOT(k, all & ~written) {
        const Landing *s = &landed->steps[group_of(k)];
        const int lane = lane_of(k);
        const kine_loop loop = {
            .dt = LANE(s->dt, lane), .rules = job->rules, .program = &job->burst.program};
        kine_ending ending;
        (void)kine_ends_in_step(&loop, (int64_t)LANE(s->frame, lane), body_lane(&s->before, lane),
                                body_lane(&s->after, lane), &ending);
        put_ending(job->batch, job->args, landed->elements[k], &loop, &ending,
                   (kine_peak){LANE(s->apex, lane), LANE(s->apex_frame, lane) * loop.dt});
    }
    landed->count = 0;
}

// The usual end, which is quicker to see: it came down through level ground, and got no higher
// afterwards. Such a flight joins those that have landed.
KINE_INLINE bool has_landed(Job *job, int slot) {
    Burst *b = &job->burst;
    const Flight *f = &job->flights[slot];
    if (!job->lands_plainly || f->loop.slope != 0 || f->status != KINE_OK) return false;
    unsigned aloft = 0; // a bit for each frame, since a branch on each would be mispredicted
    KINE_UNROLL
    for (int n = BURST; n > 0; n--) aloft = 2 * aloft + (NUMBER_LANE(b->kept[n].y, slot) > 0);
    const int n = lowest_bit(~aloft), peak = (int)NUMBER_LANE(b->peak, slot);
    if (n == BURST || peak > n || !(NUMBER_LANE(b->kept[0].y, slot) >= 0)) return false;

    const size_t i = job->pool.problem[slot];
    if (IS_FIXED) (void)kine_program_prepare(&b->program, i, &f->loop.air, f->loop.dt);
    const double first = AT(b->first, slot), apex = (double)NUMBER_LANE(b->highest, slot);
    const int k = job->landed.count++;
    Landing *steps = job->landed.steps;
    job->landed.elements[k] = i;
    body_set_lane(&steps[group_of(k)].before, lane_of(k), state_after(b, slot, n));
    body_set_lane(&steps[group_of(k)].after, lane_of(k), state_after(b, slot, n + 1));
    SLOT(steps, frame, k) = first + n;
    SLOT(steps, dt, k) = f->loop.dt;
    SLOT(steps, apex, k) = IS_FIXED ? apex / b->program.one : apex;
    SLOT(steps, apex_frame, k) = peak ? first + peak : AT(job->apex_frame, slot);
    if (job->landed.count == SLOTS) put_landed(job);
    return true;
}

// ------------------------------------------------------------------------------------- in lanes

static Lanes lowest_over_slope(const Job *job, int g) {
    const Bodies *kept = job->burst.kept;
    Lanes lowest = lanes_of(1);
    KINE_KEEP_LOOP
    for (int n = 1; n <= BURST; n++)
        lowest =
            lanes_min(lanes_from(kept[n].y, g) - job->slope[g] * lanes_from(kept[n].x, g), lowest);
    Mask holds = lanes_is_finite(lanes_from(kept[BURST].y, g));
    if (IS_FIXED) holds &= lanes_from(kept[BURST].largest, g) == 0.0;
    return lanes_select(holds, lowest, lanes_of(0));
}

// Flies the next burst. Returns the flights that were on or under the ground in it, have
// overflowed, or are out of steps.
KINE_INLINE Slots fly_burst(Job *job, Runner run) {
    Burst *b = &job->burst;
    Lanes *first = b->first;
    EACH(g, GROUPS) job->apex[g] = b->highest[g];
    STAGE(g, job->pool.groups) {
        const Lanes peak = lanes_from(b->peak, g);
        job->apex_frame[g] = lanes_select(peak > 0.0, first[g] + peak, job->apex_frame[g]);
        first[g] += (double)BURST;
    }
    run(b);
    const double last_start = (double)job->rules.max_steps - BURST;
    Slots going_on = 0;
    STAGE(g, job->pool.groups) {
        const Lanes lowest = job->has_slope ? lowest_over_slope(job, g) : lanes_from(b->lowest, g);
        going_on |= slots_where((lowest > 0.0) & (first[g] < last_start), g);
    }
    return job->args->t.data ? job->pool.busy : job->pool.busy & ~going_on;
}

static void fly_all(const kine_batch *batch, const kine_fly_frames_args *args) {
    Job job; // its long lists are set as they are needed
    Burst *b = &job.burst;
    memset(&job, 0, offsetof(Job, burst.kept));
    job.batch = batch;
    job.args = args;
    job.rules = rules_for_path(args);
    if (job.rules.max_steps < 0 || !kine_program_open(&b->program, &args->own)) return;
    if (job.rules.landing != KINE_INTERPOLATE) job.rules.landing = KINE_WHOLE_FRAME;
    job.has_one_world = has_one_world(args);
    job.lands_plainly = lands_plainly(args, job.rules.landing);

    // A loop too long for GROUPS of each constant runs in one group.
    const int lines = b->program.count;
    b->groups = batch->count > NUMBER_WIDTH && lines * GROUPS <= KINE_MAX_LINES ? GROUPS : 1;
    memset(b->constants, 0, (size_t)lines * (size_t)b->groups * sizeof *b->constants);
    pool_open(&job.pool, batch->count, b->groups * PARTS);
    EACH_SLOT(slot, job.pool.all) {
        job.flights[slot] = (Flight){.loop = {.rules = job.rules, .program = &b->program}};
        refill(&job, slot);
    }
    const Runner run = runner_for(b);
    const int64_t between_checks = 1 + kine_frames_between_checks(&b->program) / BURST;
    while (job.pool.busy) {
        for (int64_t n = 0; n < between_checks && job.pool.busy; n++)
            EACH_SLOT(slot, fly_burst(&job, run))
                if (has_landed(&job, slot) || is_over(&job, slot)) refill(&job, slot);
        if (job.pool.busy && kine_should_stop(batch)) return;
    }
    put_landed(&job);
}

#endif
