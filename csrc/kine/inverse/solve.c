// Many inverse problems. The quick searches share a pool of shots. What they cannot take on, or
// cannot vouch for, is then solved one element at a time.
#include "kine/inverse/one.h"
#include "kine/inverse/quick_ring.h"
#include "kine/inverse/quick_target.h"

enum { PENDING = -1, STEPS_BETWEEN_STOP_CHECKS = 1024 }; // PENDING is a status

// A kind of search: how each of its legs starts, and reads a shot.
typedef struct {
    kine_unknown unknown;
    Condition condition;
    struct {
        void (*start)(Search *s);
        void (*read)(Search *s, const Arrival *at);
    } legs[2];
} Method;

static const Method METHODS[] = {
    {KINE_AIM, NO_CONDITION, {{start_low_aim, read_aim}, {start_high_aim, read_aim}}},
    {KINE_OPTIMAL_ANGLE, NO_CONDITION, {{start_edge_at_y, read_edge_at_y}}},
    {KINE_ENVELOPE, NO_CONDITION, {{start_edge_at_x, read_edge_at_x}}},
    {KINE_REQUIRED_SPEED, NO_CONDITION, {{start_speed, read_speed}, {start_descent, read_descent}}},
    {KINE_LAUNCH_TO, NO_CONDITION, {{start_slowest, read_slowest}}},
    {KINE_LAUNCH_TO, AT_TIME, {{start_timed, read_timed}}},
    {KINE_LAUNCH_TO, WITH_APEX, {{start_lob, read_lob}}},
};

typedef struct {
    const kine_batch *batch;
    const kine_solve_args *args;
    const Method *method;
    size_t next, first[VOLLEYS]; // elements: the next to be asked, and that in each search's lane 0
    Search searches[VOLLEYS];
    Shots shots;
} Job;

// In a gale the paths fold over each other in ways that a few shots cannot see. This wind, on a
// body at rest, pulls with less than half its weight.
static Mask suits_quick_search(const Search *s, kine_unknown unknown) {
    const Lanes law = law_of(&s->air), wind = lanes_abs(s->air.wind);
    const Lanes size = lanes_abs(s->target.x) + lanes_abs(s->target.y) + s->speed;
    const Mask suits = ((law == (double)KINE_LAW_LINEAR) | (law == (double)KINE_LAW_UNIFORM)) &
                       (drag_rate(&s->air, wind) * wind < 0.5 * s->air.gravity) &
                       mask_not(air_is_nan(&s->air)) & (size > 0.0);
    return unknown >= KINE_REQUIRED_SPEED ? suits : suits & (s->speed > 1e-3 * wind);
}

// Gives a search the questions from element `first` on. Lanes that are not for it have no air.
static void ask(const Job *job, Search *s, size_t first) {
    const Lanes none = lanes_of(NAN);
    *s = (Search){.answer = {{none, none}, none}, .height = none};
    for (int lane = 0; lane < KINE_WIDTH && first + lane < job->batch->count; lane++) {
        const Question q = question_at(job->args, first + lane);
        if (q.dt != 0 || q.slope != 0 || q.condition != job->method->condition) continue;
        air_set_lane(&s->air, lane, q.air);
        LANE(s->target.x, lane) = q.x;
        LANE(s->target.y, lane) = q.y;
        LANE(s->apex, lane) = q.apex;
        LANE(s->speed, lane) = q.speed;
        LANE(s->direction.x, lane) = q.cosine;
        LANE(s->direction.y, lane) = q.sine;
        LANE(s->shot.time, lane) = q.time;
    }
    s->is_open = suits_quick_search(s, job->method->unknown);
}

static void put_answers(const Job *job, const Search *s, size_t first) {
    const kine_unknown unknown = job->method->unknown;
    const Vector v = s->answer.velocity, launches[] = {v, s->low.velocity};
    const Lanes speed = length(v);
    Lanes angles[2];
    lanes_angle(true, 2, launches, angles);
    EACH_SLOT(lane, mask_bits(s->is_answered)) {
        Answer a = no_answer();
        if (unknown == KINE_AIM)
            a.angle = LANE(angles[1], lane), a.high_angle = LANE(angles[0], lane);
        if (unknown == KINE_OPTIMAL_ANGLE) a.angle = LANE(angles[0], lane);
        if (unknown == KINE_ENVELOPE) a.y = LANE(s->height, lane);
        if (unknown == KINE_REQUIRED_SPEED) a.speed = LANE(speed, lane);
        if (unknown == KINE_LAUNCH_TO)
            a = launch_answer(LANE(v.x, lane), LANE(v.y, lane), LANE(s->answer.time, lane));
        put_answer(job->args, first + lane, a);
        kine_put_status(job->batch, first + lane, KINE_OK);
    }
}

// Fires a search's next shots. If it wants none, it goes on to its next leg, or to new questions.
static void follow_up(Job *job, int volley) {
    Search *s = &job->searches[volley];
    for (;;) {
        give_up(s, mask_not(s->shot.time > 0.0));
        if (mask_any(s->is_open) && s->shots < MOST_SHOTS) break;
        if (s->leg == 0 && job->method->legs[1].start && mask_any(s->is_answered)) {
            s->leg = 1;
        } else {
            if (mask_any(s->is_answered)) put_answers(job, s, job->first[volley]);
            s->shots = 0;
            if (job->next >= job->batch->count) return;
            ask(job, s, job->first[volley] = job->next);
            job->next += KINE_WIDTH;
            if (!mask_any(s->is_open)) continue;
        }
        job->method->legs[s->leg].start(s);
    }
    s->shots++;
    fire(&job->shots, volley, s->is_open, &s->air, &s->shot);
}

KINE_APART void search_quickly(const kine_batch *batch, const kine_solve_args *args,
                               const Method *method) {
    Job job; // not zeroed, which would take longer than a search does
    job.batch = batch;
    job.args = args;
    job.method = method;
    job.next = 0;
    open_shots(&job.shots, batch->count);
    int volleys = 0;
    while (volleys < VOLLEYS && job.next < batch->count) {
        job.searches[volleys] = (Search){0};
        follow_up(&job, volleys++);
    }
    // This ends, since shots and their steps are counted.
    for (int n = 1; any_shot_is_out(&job.shots); n++) {
        if (n % STEPS_BETWEEN_STOP_CHECKS == 0 && kine_should_stop(batch)) return;
        EACH_SLOT(volley, advance_shots(&job.shots)) {
            Search *s = &job.searches[volley];
            const Arrival at = arrival_of(&job.shots, volley);
            method->legs[s->leg].read(s, &at);
            follow_up(&job, volley);
        }
    }
}

// Elements differ in their conditions only if some have a time and some do not.
static bool may_serve(const Method *method, const kine_solve_args *args) {
    if (method->unknown != args->unknown) return false;
    const bool times_vary = args->time.data && args->time.stride != 0;
    return method->condition == question_at(args, 0).condition ||
           (times_vary && method->condition != WITH_APEX);
}

// Whether it is plain, from the columns alone, that no element has drag.
static bool is_all_vacuum(const kine_air_columns *air) {
#define KINE_FIELD(name) air->name.stride == 0 &&
    return KINE_AIR_FIELDS(KINE_FIELD)
    kine_law_of(kine_get_air(air, 0)) == KINE_LAW_VACUUM;
#undef KINE_FIELD
}

KINE_KERNEL(kine_solve) {
    const bool tries_quickly = !args->careful && batch->count > 0 && !is_all_vacuum(&args->air);
    if (tries_quickly) {
        for (size_t i = 0; i < batch->count; i++) kine_put_status(batch, i, PENDING);
        for (size_t m = 0; m < sizeof METHODS / sizeof *METHODS; m++)
            if (may_serve(&METHODS[m], args)) search_quickly(batch, args, &METHODS[m]);
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (i % 4096 == 0 && tries_quickly && kine_should_stop(batch)) return;
        if (tries_quickly && *(int8_t *)kine_cell(batch->status, i) != PENDING) continue;
        const bool is_slow = tries_quickly || args->careful || given_or_zero(args->dt, i) != 0;
        if ((is_slow || i % 64 == 63) && kine_should_stop(batch)) return;
        kine_solve_one(batch, args, i);
    }
}
