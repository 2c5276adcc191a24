// The race that is easiest to time.
//
// Without drag, the runner's x in each frame is the same whatever it jumps. So all that one hurdle
// hands to the next is the frame by which the runner is sure to be down again, and sooner is never
// worse. For a given slack, taking the soonest landing at each hurdle therefore finds a clean race
// if there is one. Bisection finds the greatest slack for which there is.
//
// Of the jumps that last n frames, the hardest is highest in every frame, so it is the only one to
// try. That leaves a search over whole numbers.
#include "kine/hurdles/contact.h"
#include "kine/hurdles/motion.h"

#include <float.h>

typedef struct {
    const kine_batch *batch;
    const kine_event *event;
    kine_entrant entrant;
    double max_jump_speed;
    int status;
} Planner;

// One frame of the run, on the ground.
typedef struct {
    int64_t frame;
    double from, to, speed; // m, m, m/s
} Stride;

// The first and the last frame in which a hurdle can be hit. A jump that is high enough in both is
// high enough between them.
typedef struct {
    Obstacle obstacle;
    Stride entry, exit;
} Passage;

typedef struct {
    int64_t first, last; // empty if first > last
} Frames;

typedef struct {
    double speed;
    int64_t duration; // frames from one take-off to the soonest next
    Frames takeoffs;  // those that clear the hurdle
} Jump;

static bool may_go_on(Planner *p, int64_t frames) {
    bool stopped = frames % FRAMES_BETWEEN_STOP_CHECKS == 0 && kine_should_stop(p->batch);
    if (stopped || frames > p->event->rules.max_steps) p->status = KINE_STEP_LIMIT;
    return p->status == KINE_OK;
}

static Stride before_the_start(const Planner *p) {
    return (Stride){-1, 0, 0, p->entrant.start_speed};
}

static Stride next_stride(Planner *p, Stride s) {
    const kine_entrant *e = &p->entrant;
    double speed = sped_up(s.speed, e->acceleration * e->dt, e->max_speed);
    may_go_on(p, s.frame + 2);
    return (Stride){s.frame + 1, s.to, s.to + speed * e->dt, speed};
}

// `s` is any stride that is not past the hurdle's entry.
static Passage find_passage(Planner *p, int64_t hurdle, Stride s) {
    const kine_course *course = &p->event->course;
    const Obstacle o = obstacle_at(course, hurdle, p->entrant.body_width);
    while ((s.frame < 0 || s.to <= o.front) && p->status == KINE_OK) s = next_stride(p, s);
    Passage passage = {o, s, s};
    while (!is_past(o, s.to) && s.to < course->length && p->status == KINE_OK) {
        s = next_stride(p, s);
        if (p->event->rules.collision == KINE_SWEPT || !is_past(o, s.to)) passage.exit = s;
    }
    return passage;
}

// Notes the take-off that puts the jump's n-th frame, from y to next_y, on this stride without a
// hit.
static void try_stride(const Planner *p, Obstacle o, Stride s, int64_t n, double y, double next_y,
                       Frames *clean) {
    kine_state from = {.x = s.from, .y = y}, to = {.x = s.to, .y = next_y};
    if (step_hits(o, p->event->rules.collision, from, to)) return;
    if (clean->first > clean->last) clean->last = s.frame - n;
    clean->first = s.frame - n;
}

static int64_t later(int64_t a, int64_t b) { return a > b ? a : b; }
static int64_t sooner(int64_t a, int64_t b) { return a < b ? a : b; }

static Jump try_jump(Planner *p, const Passage *passage, double speed) {
    const Air air = air_of((kine_air){.gravity = p->entrant.air.gravity});
    Frames in = {0, -1}, out = {0, -1};
    Body body = {.vy = speed};
    int64_t n = 0;
    do {
        double y = body.y;
        body =
            move_runner(KINE_LAW_VACUUM, p->event->rules.method, &air, p->entrant.dt, body, true);
        try_stride(p, passage->obstacle, passage->entry, n, y, body.y, &in);
        try_stride(p, passage->obstacle, passage->exit, n, y, body.y, &out);
    } while (may_go_on(p, ++n) && body.y > 0);
    return (Jump){speed, n, {later(in.first, out.first), sooner(in.last, out.last)}};
}

// The hardest jump allowed that lasts at most n frames.
static Jump hardest_jump(Planner *p, const Passage *passage, int64_t n) {
    // After n frames, y = n*dt*(speed - gravity*dt*(n + lag)/2). The two Euler methods are a frame
    // out, and the others are exact.
    const kine_method method = p->event->rules.method;
    double lag = method == KINE_EXPLICIT_EULER ? -1 : method == KINE_SEMI_IMPLICIT_EULER ? 1 : 0;
    double speed = p->entrant.air.gravity * p->entrant.dt * ((double)n + lag) / 2;
    Jump jump = try_jump(p, passage, fmin(speed, p->max_jump_speed));
    if (jump.duration <= n) return jump;
    // Rounding left it a hair above the ground.
    return try_jump(p, passage, jump.speed * (1 - 4 * (double)n * DBL_EPSILON));
}

// Keeps the soonest `slack` take-offs from frame `ready` on, or none if there are too few.
static Jump narrowed(Jump jump, int64_t ready, int64_t slack) {
    int64_t first = later(jump.takeoffs.first, ready), last = first + slack - 1;
    jump.takeoffs = last <= jump.takeoffs.last ? (Frames){first, last} : (Frames){0, -1};
    return jump;
}

static bool is_possible(Jump jump) { return jump.takeoffs.first <= jump.takeoffs.last; }
static int64_t ready_after(Jump jump) { return jump.takeoffs.last + jump.duration; }

// A longer jump comes down more steeply, so it can land sooner after the hurdle, by leaving sooner.
// That helps until it would have to leave before `ready`. The best is on one side of that point.
static Jump soonest_landing(Planner *p, const Passage *passage, int64_t ready, int64_t slack) {
    Jump shorter = {.takeoffs = {0, -1}}, longer = shorter;
    if (ready + slack - 1 > passage->entry.frame) return shorter;
    int64_t low = 0, high = INT64_MAX;
    while (high - low > 1 && p->status == KINE_OK) {
        int64_t n = low + sooner((high - low) / 2, low + 1);
        Jump jump = narrowed(hardest_jump(p, passage, n), ready, slack);
        if (jump.speed == p->max_jump_speed ||
            (is_possible(jump) && jump.takeoffs.first == ready)) {
            high = n;
            longer = jump;
        } else {
            low = n;
            shorter = jump;
        }
    }
    return is_possible(shorter) && ready_after(shorter) <= ready_after(longer) ? shorter : longer;
}

// The hardest jump is a hair from lasting a frame longer. Half-way to the softest that clears from
// the same take-offs, the speed can bear to be rounded.
static double middle_speed(Planner *p, const Passage *passage, Jump jump) {
    double fails = 0, works = jump.speed;
    for (int i = 0; i < 24; i++) {
        double speed = (fails + works) / 2;
        Frames clean = try_jump(p, passage, speed).takeoffs;
        bool enough = clean.first <= jump.takeoffs.first && clean.last >= jump.takeoffs.last;
        *(enough ? &works : &fails) = speed;
    }
    return (works + jump.speed) / 2;
}

typedef struct {
    kine_column first, last, jump_speed;
} Table;

static void put_row(const Table *table, int64_t hurdle, Frames takeoffs, double jump_speed) {
    kine_put_count(table->first, (size_t)hurdle, takeoffs.first);
    kine_put_count(table->last, (size_t)hurdle, takeoffs.last);
    kine_put(table->jump_speed, (size_t)hurdle, jump_speed);
}

// How many hurdles can be taken with this slack. It writes their jumps to `table`, if there is one.
static int64_t hurdles_taken(Planner *p, int64_t slack, const Table *table) {
    Stride stride = before_the_start(p);
    int64_t ready = 0, hurdle = 0;
    for (; hurdle < hurdle_count(&p->event->course); hurdle++) {
        Passage passage = find_passage(p, hurdle, stride);
        Jump jump = soonest_landing(p, &passage, ready, slack);
        if (!is_possible(jump) || p->status != KINE_OK) break;
        if (table) put_row(table, hurdle, jump.takeoffs, middle_speed(p, &passage, jump));
        if (hurdle % 64 == 63 && kine_should_stop(p->batch)) p->status = KINE_STEP_LIMIT;
        ready = ready_after(jump);
        stride = passage.entry;
    }
    return hurdle;
}

// Runs the course with no hurdles, to see that it ends in time and that no stride can tunnel.
static void check_run(Planner *p) {
    Stride s = before_the_start(p);
    while (s.to < p->event->course.length && p->status == KINE_OK) {
        s = next_stride(p, s);
        if (race_can_tunnel(p->event, p->entrant.body_width, s.to - s.from))
            p->status = KINE_TUNNELS;
    }
}

static int64_t greatest_slack(Planner *p) {
    int64_t works = 0, fails = find_passage(p, 0, before_the_start(p)).entry.frame + 2;
    while (fails - works > 1 && p->status == KINE_OK) {
        int64_t slack = works + (fails - works) / 2;
        bool clean = hurdles_taken(p, slack, NULL) == hurdle_count(&p->event->course);
        *(clean ? &works : &fails) = slack;
    }
    return works;
}

void kine_plan(const kine_batch *batch, const kine_plan_args *args) {
    const int64_t hurdles = hurdle_count(&args->event.course);
    for (size_t i = 0; i < batch->count && !kine_should_stop(batch); i++) {
        Planner p = {batch, &args->event, kine_get_entrant(&args->entrants, i),
                     kine_get(args->max_jump_speed, i), KINE_OK};
        const Table table = {kine_series(args->first, i), kine_series(args->last, i),
                             kine_series(args->jump_speed, i)};
        kine_event sprint = args->event; // a plan must reach the finish, not just a hurdle
        sprint.course.positions.length = 0;
        const kine_runner start = kine_race_start(&sprint, &p.entrant);
        p.status = start.status;

        int64_t slack = -1, taken = 0;
        if (kine_is_running(&start) && !isnan(p.max_jump_speed) && hurdles > 0) {
            check_run(&p);
            slack = greatest_slack(&p);
            taken = hurdles_taken(&p, later(slack, 1), &table);
        }
        if (p.status != KINE_OK) {
            slack = -1;
            taken = 0;
        }
        for (int64_t h = taken; h < hurdles; h++) put_row(&table, h, (Frames){-1, -1}, NAN);
        kine_put_count(args->slack, i, slack);
        kine_put_count(args->blocked_index, i, slack == 0 ? taken : -1);
        kine_put_status(batch, i, p.status);
    }
}
