// The slowest launch that meets a condition: the cases that need no search, and the guesses from
// which curve.h starts.
#include "kine/inverse/curve.h"

static void search_at_speed(Search *search, double speed) {
    const Target *target = &search->target;
    Hit hits[MOST_HITS];
    const int count = kine_scan_angles(target->shooter, target->q, speed, hits);
    for (int i = 0; i < count; i++) {
        const Velocity v = velocity_at(speed, hits[i].angle);
        kine_search_from(search, (Arrival){.at = {v.vx, v.vy, hits[i].shot.t}});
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
    guess.at[TIME] += fall_to_target(search->target.q).time;
    if (kine_arrive(&search->target, &guess, true, FIRST_TRIES)) kine_search_from(search, guess);
}

// Some plain path does what is asked. Unless it may be faster than is allowed, the search has
// failed.
static Answer none_found(const Shooter *shooter, const Question *q) {
    if (*shooter->status == KINE_OK && has_plain_paths(shooter) &&
        q->air.quadratic_drag * fall_to_target(q).dash < 0.8 * log(FASTEST_SHOT))
        *shooter->status = KINE_DIVERGED;
    return no_answer();
}

static Answer search_launches(const Shooter *shooter, const Question *q) {
    const Answer free = launch_in_vacuum(q, NO_CONDITION),
                 wanted = launch_in_vacuum(q, q->condition);
    const Answer guess = isnan(wanted.time) ? free : wanted;
    const double distance = distance_to(q), g = q->air.gravity;
    const double ballistic = distance > 0 ? sqrt(g * distance) : guess.speed;
    Search search;
    search.target =
        (Target){shooter, q, 0.1 * ballistic,
                 kine_fastest_shot(shooter, fmax(distance, guess.speed * guess.speed / g))};
    search.best_speed = INFINITY;
    search.visited_count = 0;

    const Arrival first = first_guess(shooter, guess);
    if (q->condition == AT_TIME) {
        Arrival timed = first;
        if (kine_arrive(&search.target, &timed, true, FIRST_TRIES))
            kine_consider(&search, timed, 0);
        // A plain path has just one launch for each time.
        if (isinf(search.best_speed) && has_plain_paths(shooter)) return none_found(shooter, q);
    }
    if (q->condition != AT_TIME || isinf(search.best_speed)) kine_search_from(&search, first);
    if (isinf(search.best_speed) && q->condition != NO_CONDITION)
        kine_search_from(&search, first_guess(shooter, free));
    if (isinf(search.best_speed) && q->condition != AT_TIME && q->air.quadratic_drag > 0)
        search_steady_fall(&search, first);
    if (is_lifted(shooter) && distance > 0) {
        const double time = isinf(search.best_speed) ? INFINITY : search.best.at[TIME];
        const double turn =
            fabs(q->air.lift) * (distance + (g * time / 4 + fabs(q->air.wind)) * time);
        if (turn > 0.5 || q->air.scale_height != 0) search_other_branches(&search, ballistic);
    }
    if (*shooter->status != KINE_OK || isinf(search.best_speed)) return none_found(shooter, q);
    *shooter->status = search.best.shot.status;
    return launch_answer(search.best.at[VX], search.best.at[VY], search.best.at[TIME]);
}

Answer kine_search_launch(const Shooter *shooter, const Question *q) {
    if (!is_answerable(q->x + q->y + q->time + q->apex, shooter)) return no_answer();
    if (q->condition == WITH_APEX && q->apex < fmax(q->y, 0)) return no_answer();
    const bool may_drop = q->condition == WITH_APEX ? q->apex == 0 : q->condition == NO_CONDITION;
    if (may_drop && q->x == 0 && q->y == 0) return launch_answer(0, 0, 0);
    // Without gravity there is no drag either, and every method follows a straight line.
    if (has_closed_form(shooter) || q->air.gravity == 0) return launch_in_vacuum(q, q->condition);
    if (may_drop && !is_lifted(shooter)) {
        if (q->condition == WITH_APEX && q->y == 0 && shooter->dt == 0) return no_answer();
        if (q->x == 0 && q->y < 0 && (q->air.wind == 0 || !kine_has_drag(q->air))) {
            const Shot drop = kine_try_hit(shooter, (Velocity){0, 0}, q);
            if (shooter->own && isnan(drop.t)) return search_launches(shooter, q);
            *shooter->status = drop.status;
            return launch_answer(0, 0, drop.t);
        }
    }
    // The apex may be too high even for the fastest shot straight up.
    if (q->condition == WITH_APEX && has_plain_paths(shooter) &&
        isnan(kine_speed_for_apex(q->apex, 0, 1, q->air, shooter->status)))
        return no_answer();
    return search_launches(shooter, q);
}
