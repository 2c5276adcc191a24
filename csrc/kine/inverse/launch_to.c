// The slowest launch that meets a condition, found by following the curve of arrival.h.
#include "kine/core/air.h"
#include "kine/inverse/arrival.h"

enum { FIRST_TRIES = 200, NEAR_TRIES = 10, MOST_STRIDES = 400, MOST_FOOTPRINTS = 192 };
static const double LONGEST_STRIDE = 0.4; // in units of the scales

typedef struct {
    Target target;
    const Question *q;
    Arrival best;
    double best_speed, slowest; // that meets the condition, and of all
    int footprint_count;
    double footprints[MOST_FOOTPRINTS][UNKNOWNS]; // where the curve has been followed
} Search;

// A quantity that is zero at a point of the curve that may be the answer.
typedef double (*Gauge)(const Search *search, const Arrival *a);

static double speed_slope(const Search *search, const Arrival *a) {
    (void)search;
    return (a->at[VX] * a->tangent[VX] + a->at[VY] * a->tangent[VY]) / a->scale[VX];
}

static double lateness(const Search *search, const Arrival *a) {
    return a->at[TIME] - search->q->time;
}

// The upward speed that the apex has in excess. A path whose highest point is one of its ends gives
// less than nothing, so that this passes smoothly through zero if that is the apex asked for.
static double excess_climb(const Search *search, const Arrival *a) {
    const Question *q = search->q;
    const double g = q->air.gravity, wanted = sqrt(2 * g * (q->apex - fmax(q->y, 0)));
    const double highest = kine_highest_until(search->target.shooter, launch_of(a), a->at[TIME]);
    const double over_ends = highest - fmax(a->shot.state.y, 0);
    const double climb = q->y > 0 ? -a->shot.state.vy : a->at[VY];
    if (over_ends <= (climb < 0 && q->dt == 0 ? EDGE_SLACK * hypot(q->x, q->y) : 0))
        return -fabs(climb) - g * q->dt - wanted;
    return sqrt(2 * g * fmax(over_ends, 0)) - wanted;
}

static double is_first_crossing(const Search *search, const Arrival *a) {
    return kine_is_first_crossing(search->target.shooter, launch_of(a), search->q->y, a->at[TIME])
               ? 1
               : -1;
}

// Keeps an arrival if it meets the condition, and is the slowest so far by more than `margin`.
static bool consider(Search *search, Arrival a, double margin) {
    const Question *q = search->q;
    const Shooter *shooter = search->target.shooter;
    if (!(speed_of(&a) < search->best_speed * (1 - margin))) return false;
    if (q->condition == AT_TIME) {
        if (fabs(lateness(search, &a)) > 100 * shooter->slack * q->time) return false;
        a.at[TIME] = q->time;
        if (!kine_arrive(&search->target, &a, true, NEAR_TRIES)) return false;
    }
    if (q->condition == WITH_APEX) {
        const double excess = kine_highest_until(shooter, launch_of(&a), a.at[TIME]) - q->apex;
        const double size = fmax(hypot(q->x, q->y), q->apex);
        if (!(fabs(excess) <= 5 * shooter->slack * size + search->target.blur)) return false;
    }
    if (is_first_crossing(search, &a) < 0) return false;
    search->best = a;
    search->best_speed = speed_of(&a);
    return true;
}

// ------------------------------------------------------------------- between two points of it

typedef struct {
    Search *search;
    Gauge gauge;
    const Arrival *from, *to;
    Arrival sides[2]; // the latest points at which the gauge was negative, and not
    double values[2];
} Stretch;

static double gauge_between(void *context, double share) {
    Stretch *s = context;
    Arrival a = {0};
    for (int k = 0; k < UNKNOWNS; k++)
        a.at[k] = s->from->at[k] + share * (s->to->at[k] - s->from->at[k]);
    if (!kine_arrive(&s->search->target, &a, false, NEAR_TRIES)) return NAN;
    const double value = s->gauge(s->search, &a);
    s->sides[value >= 0] = a;
    s->values[value >= 0] = value;
    return value;
}

// The gauge may jump across zero, so the farther side may be the one that serves.
static void find_zero(Search *search, Gauge gauge, const Arrival *from, const Arrival *to,
                      double before, double after) {
    if (!(before * after <= 0)) return;
    Stretch s = {.search = search,
                 .gauge = gauge,
                 .from = from,
                 .to = to,
                 .values = {fmin(before, after), fmax(before, after)}};
    s.sides[before >= after] = *from;
    s.sides[before < after] = *to;
    kine_find_root((kine_function){gauge_between, &s}, (kine_sample){0, before},
                   (kine_sample){1, after},
                   gauge == speed_slope || gauge == is_first_crossing ? 1e-8 : 1e-12);
    // Near the least speed, others are as slow but for rounding. They must not be kept instead.
    const int nearer = s.values[1] < -s.values[0];
    if (!consider(search, s.sides[nearer], -1e-11)) consider(search, s.sides[!nearer], -1e-11);
}

// ------------------------------------------------------------------------------ along the curve

static double scaled_distance(const Arrival *a, const double *at) {
    double squared = 0;
    for (int k = 0; k < UNKNOWNS; k++) squared += pow((at[k] - a->at[k]) / a->scale[k], 2);
    return sqrt(squared);
}

// Takes a stride along the curve, shortened until it is sure to be on the same stretch.
static bool stride_on(const Search *search, const Arrival *from, double *stride, Arrival *to) {
    for (int halvings = 0; fabs(*stride) > 1e-4; halvings++) {
        double aimed[UNKNOWNS];
        for (int k = 0; k < UNKNOWNS; k++)
            to->at[k] = aimed[k] = from->at[k] + *stride * from->tangent[k] * from->scale[k];
        if (kine_arrive(&search->target, to, false, NEAR_TRIES) &&
            scaled_distance(to, aimed) < (halvings < 4 ? 0.2 : 1) * fabs(*stride))
            return true;
        *stride /= 2;
    }
    return false;
}

// Follows the curve one way, for as long as a better launch may lie ahead.
static void follow(Search *search, Arrival here, double sense) {
    const Question *q = search->q;
    const Gauge condition = q->condition == AT_TIME ? lateness : excess_climb;
    // An apex that is no higher than the ends leaves a choice, as no condition does.
    const bool is_free =
        q->condition == NO_CONDITION || (q->condition == WITH_APEX && q->apex == fmax(q->y, 0));
    const double first_time = here.at[TIME];
    double stride = sense * LONGEST_STRIDE,
           off = q->condition == NO_CONDITION ? NAN : condition(search, &here);
    double counts = is_free ? is_first_crossing(search, &here) : NAN;
    Arrival next = {0};
    for (int n = 0; n < MOST_STRIDES && stride_on(search, &here, &stride, &next); n++) {
        const double next_off = q->condition == NO_CONDITION ? NAN : condition(search, &next);
        const double next_counts = is_free ? is_first_crossing(search, &next) : NAN;
        const double speed = speed_of(&next), slope = speed_slope(search, &here);
        find_zero(search, condition, &here, &next, off, next_off);
        if (is_free && sense * slope <= 0)
            find_zero(search, speed_slope, &here, &next, slope, speed_slope(search, &next));
        if (fmin(speed, speed_of(&here)) < search->best_speed)
            find_zero(search, is_first_crossing, &here, &next, counts, next_counts);
        if (q->condition == NO_CONDITION) consider(search, next, 1e-10);
        if (search->footprint_count < MOST_FOOTPRINTS)
            for (int k = 0, i = search->footprint_count++; k < UNKNOWNS; k++)
                search->footprints[i][k] = next.at[k];

        // Wind and lift can give the speed several dips, but not far above the lowest.
        search->slowest = fmin(search->slowest, speed);
        const bool may_dip =
            speed < (q->air.lift != 0 || q->air.wind != 0 ? 2 : 1) * search->slowest +
                        2 * fabs(q->air.wind);
        // In the end a later arrival has a higher apex, though wind may make it lower for a while.
        const bool is_ahead = q->air.lift == 0 && next_off * (next.at[TIME] - here.at[TIME]) < 0;
        const bool is_closing =
            (is_ahead || fabs(next_off) < fabs(off)) && speed < search->best_speed;
        if (!(may_dip || is_closing || speed < speed_of(&here)) ||
            next.at[TIME] < 1e-9 * first_time)
            return;
        here = next;
        off = next_off;
        counts = next_counts;
        stride = sense * fmin(2 * fabs(stride), LONGEST_STRIDE);
    }
}

// Searches the stretch of the curve that is near a guess, unless that has been done.
static void search_from(Search *search, Arrival a) {
    if (!kine_arrive(&search->target, &a, false, FIRST_TRIES)) return;
    for (int i = 0; i < search->footprint_count; i++)
        if (scaled_distance(&a, search->footprints[i]) < 0.6 * LONGEST_STRIDE) return;
    search->slowest = speed_of(&a);
    if (search->q->condition == NO_CONDITION) consider(search, a, 1e-10);
    follow(search, a, 1);
    follow(search, a, -1);
}

static void search_at_speed(Search *search, double speed) {
    const Target *target = &search->target;
    Hit hits[MOST_HITS];
    const int count =
        kine_scan_angles(target->shooter, target->x, target->y, target->blur, speed, hits);
    for (int i = 0; i < count; i++) {
        const double angle = hits[i].angle;
        search_from(search,
                    (Arrival){.at = {speed * cos(angle), speed * sin(angle), hits[i].shot.t}});
    }
}

// Where lift can loop a path, the curve has other branches. Aiming at a ladder of speeds finds
// them.
static void search_other_branches(Search *search, double ballistic) {
    for (int rung = -4; rung <= 12; rung++) {
        const double speed = ballistic * pow(1.3, rung);
        if (speed < search->best_speed) search_at_speed(search, speed);
    }
    if (!isinf(search->best_speed)) search_at_speed(search, 0.999 * search->best_speed);
}

// -------------------------------------------------------------------------------------- the whole

static Answer launch_in_vacuum(const Question *q, Condition condition) {
    const double g = q->air.gravity, x = q->x, y = q->y, distance = hypot(x, y);
    if (condition == AT_TIME)
        return launch_answer(x / q->time, y / q->time + g * q->time / 2, q->time);
    if (condition == WITH_APEX) {
        const double time = sqrt(2 * q->apex / g) + sqrt(2 * (q->apex - y) / g);
        return launch_answer(x / time, sqrt(2 * g * q->apex), time);
    }
    const double time = sqrt(2 * distance / g);
    return launch_answer(x / time, (y >= 0 ? y + distance : x * x / (distance - y)) / time, time);
}

// A frame loop's reach shrinks again at speeds that its drag nearly turns round. Newton's method
// must start below those, or it would find a needlessly fast launch.
static Arrival first_guess(const Shooter *shooter, Answer in_vacuum) {
    const double loss = shooter->air.quadratic_drag * shooter->dt * in_vacuum.speed;
    const double share = loss > 0.1 ? 0.1 / loss : 1;
    return (Arrival){.at = {share * in_vacuum.vx, share * in_vacuum.vy, in_vacuum.time}};
}

// In thick air a shot soon stops, and then falls and drifts steadily. The speed that it needs grows
// exponentially with the length of its first dash.
typedef struct {
    double time, dash; // s of the fall, and m
} SteadyFall;

static SteadyFall fall_to_target(const Question *q) {
    const Air air = air_of(q->air);
    const double down = terminal_speed(&air), wind = air.wind;
    double time = fmax((q->x * wind - q->y * down) / (wind * wind + down * down), 0);
    if (q->condition == AT_TIME) time = q->time;
    if (q->condition == WITH_APEX && q->apex > 0) time = (q->apex - q->y) / down;
    return (SteadyFall){time, hypot(q->x - wind * time, q->y + down * time)};
}

// The direct way, which the vacuum suggests, may need more than the fastest shot.
static void search_steady_fall(Search *search, Arrival guess) {
    guess.at[TIME] += fall_to_target(search->q).time;
    if (kine_arrive(&search->target, &guess, true, FIRST_TRIES)) search_from(search, guess);
}

// Some plain path does what is asked. Unless it may be faster than is allowed, the search has
// failed.
static Answer none_found(const Shooter *shooter, const Question *q) {
    if (*shooter->status == KINE_OK && has_plain_paths(shooter) &&
        q->air.quadratic_drag * fall_to_target(q).dash < 0.8 * log(FASTEST_SHOT))
        *shooter->status = KINE_DIVERGED;
    return no_answer();
}

static Answer search_launches(const Shooter *shooter, const Question *q, double blur) {
    const Answer free = launch_in_vacuum(q, NO_CONDITION),
                 wanted = launch_in_vacuum(q, q->condition);
    const Answer guess = isnan(wanted.time) ? free : wanted;
    const double distance = hypot(q->x, q->y), g = q->air.gravity;
    const double ballistic = distance > 0 ? sqrt(g * distance) : guess.speed;
    Search search;
    search.target =
        (Target){shooter,
                 q->x,
                 q->y,
                 blur,
                 0.1 * ballistic,
                 kine_fastest_shot(shooter, fmax(distance, guess.speed * guess.speed / g))};
    search.q = q;
    search.best_speed = INFINITY;
    search.footprint_count = 0;

    const Arrival first = first_guess(shooter, guess);
    if (q->condition == AT_TIME) {
        Arrival timed = first;
        if (kine_arrive(&search.target, &timed, true, FIRST_TRIES)) consider(&search, timed, 0);
        // A plain path has just one launch for each time.
        if (isinf(search.best_speed) && has_plain_paths(shooter)) return none_found(shooter, q);
    }
    if (q->condition != AT_TIME || isinf(search.best_speed)) search_from(&search, first);
    if (isinf(search.best_speed) && q->condition != NO_CONDITION)
        search_from(&search, first_guess(shooter, free));
    if (isinf(search.best_speed) && q->condition != AT_TIME && q->air.quadratic_drag > 0)
        search_steady_fall(&search, first);
    if (q->air.lift != 0 && distance > 0) {
        const double time = isinf(search.best_speed) ? INFINITY : search.best.at[TIME];
        const double turn =
            fabs(q->air.lift) * (distance + (g * time / 4 + fabs(q->air.wind)) * time);
        if (turn > 0.5 || q->air.scale_height != 0) search_other_branches(&search, ballistic);
    }
    if (*shooter->status != KINE_OK || isinf(search.best_speed)) return none_found(shooter, q);
    *shooter->status = search.best.shot.status;
    return launch_answer(search.best.at[VX], search.best.at[VY], search.best.at[TIME]);
}

Answer kine_search_launch(const Shooter *shooter, const Question *q, double blur) {
    if (!is_answerable(q->x + q->y + q->time + q->apex, shooter)) return no_answer();
    if (q->condition == WITH_APEX && q->apex < fmax(q->y, 0)) return no_answer();
    const bool may_drop = q->condition == WITH_APEX ? q->apex == 0 : q->condition == NO_CONDITION;
    if (may_drop && q->x == 0 && q->y == 0) return launch_answer(0, 0, 0);
    // Without gravity there is no drag either, and every method follows a straight line.
    if (has_closed_form(shooter) || q->air.gravity == 0) return launch_in_vacuum(q, q->condition);
    if (may_drop && q->air.lift == 0) {
        if (q->condition == WITH_APEX && q->y == 0 && shooter->dt == 0) return no_answer();
        if (q->x == 0 && q->y < 0 && (q->air.wind == 0 || !kine_has_drag(q->air))) {
            const Shot drop = kine_try_hit(shooter, (Velocity){0, 0}, 0, q->y, blur);
            if (shooter->own && isnan(drop.t)) return search_launches(shooter, q, blur);
            *shooter->status = drop.status;
            return launch_answer(0, 0, drop.t);
        }
    }
    // The apex may be too high even for the fastest shot straight up.
    if (q->condition == WITH_APEX && has_plain_paths(shooter) &&
        isnan(kine_speed_for_apex(q->apex, 0, 1, q->air, shooter->status)))
        return no_answer();
    return search_launches(shooter, q, blur);
}
