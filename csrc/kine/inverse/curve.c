#include "kine/inverse/curve.h"

enum { NEAR_TRIES = 10, MOST_STRIDES = 400 };
static const double LONGEST_STRIDE = 0.4; // in units of the scales

// A quantity that is zero at a point of the curve that may be the answer.
typedef double (*Gauge)(const Search *search, const Arrival *a);

static double speed_slope(const Search *search, const Arrival *a) {
    (void)search;
    return (a->at[VX] * a->tangent[VX] + a->at[VY] * a->tangent[VY]) / a->scale[VX];
}

static double lateness(const Search *search, const Arrival *a) {
    return a->at[TIME] - search->target.q->time;
}

// The upward speed that the apex has in excess. A path whose highest point is one of its ends gives
// less than nothing, so that this passes smoothly through zero if that is the apex asked for.
static double excess_climb(const Search *search, const Arrival *a) {
    const Question *q = search->target.q;
    const double g = q->air.gravity, wanted = sqrt(2 * g * (q->apex - fmax(q->y, 0)));
    const double highest = kine_highest_until(search->target.shooter, launch_of(a), a->at[TIME]);
    const double over_ends = highest - fmax(a->shot.state.y, 0);
    const double climb = q->y > 0 ? -a->shot.state.vy : a->at[VY];
    if (over_ends <= (climb < 0 && q->dt == 0 ? EDGE_SLACK * distance_to(q) : 0))
        return -fabs(climb) - g * q->dt - wanted;
    return sqrt(2 * g * fmax(over_ends, 0)) - wanted;
}

static double is_first_crossing(const Search *search, const Arrival *a) {
    return kine_is_first_crossing(search->target.shooter, launch_of(a), search->target.q->y,
                                  a->at[TIME])
               ? 1
               : -1;
}

bool kine_consider(Search *search, Arrival a, double margin) {
    const Question *q = search->target.q;
    const Shooter *shooter = search->target.shooter;
    if (!(speed_of(&a) < search->best_speed * (1 - margin))) return false;
    if (q->condition == AT_TIME) {
        if (fabs(lateness(search, &a)) > 100 * shooter->slack * q->time) return false;
        a.at[TIME] = q->time;
        if (!kine_arrive(&search->target, &a, true, NEAR_TRIES)) return false;
    }
    if (q->condition == WITH_APEX) {
        const double excess = kine_highest_until(shooter, launch_of(&a), a.at[TIME]) - q->apex;
        const double size = fmax(distance_to(q), q->apex);
        if (!(fabs(excess) <= 5 * shooter->slack * size + shooter->blur)) return false;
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
    if (!kine_consider(search, s.sides[nearer], -1e-11))
        kine_consider(search, s.sides[!nearer], -1e-11);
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
    const Question *q = search->target.q;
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
        if (q->condition == NO_CONDITION) kine_consider(search, next, 1e-10);
        if (search->visited_count < MOST_VISITED)
            for (int k = 0, i = search->visited_count++; k < UNKNOWNS; k++)
                search->visited[i][k] = next.at[k];

        // Wind and lift can give the speed several dips, but not far above the lowest.
        search->slowest = fmin(search->slowest, speed);
        const bool may_dip =
            speed <
            (is_lifted(search->target.shooter) || q->air.wind != 0 ? 2 : 1) * search->slowest +
                2 * fabs(q->air.wind);
        // In the end a later arrival has a higher apex, though wind may make it lower for a while.
        const bool is_ahead =
            !is_lifted(search->target.shooter) && next_off * (next.at[TIME] - here.at[TIME]) < 0;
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

void kine_search_from(Search *search, Arrival a) {
    if (!kine_arrive(&search->target, &a, false, FIRST_TRIES)) return;
    for (int i = 0; i < search->visited_count; i++)
        if (scaled_distance(&a, search->visited[i]) < 0.6 * LONGEST_STRIDE) return;
    search->slowest = speed_of(&a);
    if (search->target.q->condition == NO_CONDITION) kine_consider(search, a, 1e-10);
    follow(search, a, 1);
    follow(search, a, -1);
}
