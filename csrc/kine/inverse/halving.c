// KINE_LAUNCH_TO in a game's own loop. Newton's method is lost where a loop snaps the velocity, or
// assigns it. These searches only halve.
#include "kine/inverse/careful.h"

typedef struct {
    const Shooter *shooter;
    const Question *q;
    Answer best;
    // While one component is sought: the launch so far, and which way that component points.
    Velocity launch;
    kine_axis axis;
    double sign;
} Launches;

// Keeps a launch if it is the slowest so far that is seen to do all that is asked.
static void consider(Launches *s, Velocity launch) {
    const Question *q = s->q;
    const double distance = distance_to(q);
    if (!(hypot(launch.vx, launch.vy) < (isnan(s->best.speed) ? INFINITY : s->best.speed))) return;
    Shot shot = {.t = q->time};
    if (q->condition == AT_TIME) {
        kine_shoot_until(s->shooter, &launch, 1, &shot);
        if (!(hypot(shot.state.x - q->x, shot.state.y - q->y) <= s->shooter->slack * distance))
            return;
    } else {
        shot = kine_try_hit(s->shooter, launch, q);
    }
    if (isnan(shot.t)) return;
    if (q->condition == WITH_APEX &&
        !(fabs(kine_highest_until(s->shooter, launch, shot.t) - q->apex) <=
          s->shooter->slack * fmax(distance, q->apex)))
        return;
    s->best = launch_answer(launch.vx, launch.vy, shot.t);
}

typedef struct {
    double too_slow, enough;
} Bracket;

// Closes in on the least speed that is enough, starting from a guess. NaN if none is.
static Bracket least_speed(Launches *s, bool (*is_enough)(Launches *, double), double guess,
                           int halvings) {
    if (is_enough(s, 0)) return (Bracket){0, 0};
    const double fastest = kine_fastest_shot(s->shooter, fmax(distance_to(s->q), s->q->apex));
    Bracket b = {0, guess};
    for (; !is_enough(s, b.enough); b = (Bracket){b.enough, 1.5 * b.enough})
        if (!(b.enough > 0 && b.enough < fastest)) return (Bracket){NAN, NAN};
    for (int i = 0; i < halvings; i++) {
        const double middle = (b.too_slow + b.enough) / 2;
        *(is_enough(s, middle) ? &b.enough : &b.too_slow) = middle;
    }
    return b;
}

// Whether some shot of this speed comes near. Where the velocity is snapped, none may quite hit.
static bool is_in_reach(Launches *s, double speed) {
    Shooter lenient = *s->shooter;
    lenient.slack = 10 * s->shooter->slack;
    Hit hits[MOST_HITS];
    return speed > 0 && kine_scan_angles(&lenient, s->q, speed, hits) > 0;
}

static void aim_at_speed(Launches *s, double speed) {
    Hit hits[MOST_HITS];
    Question fan = *s->q;
    fan.speed = speed;
    const int count = kine_scan_angles(s->shooter, &fan, speed, hits);
    for (int i = 0; i < count; i++) {
        const double angle = kine_step_aside(s->shooter, &fan, KINE_AIM, hits[i].angle);
        consider(s, velocity_at(speed, angle));
    }
}

// Creeps up from the edge of reach, in ever longer strides, until a shot hits.
static void search_slowest(Launches *s, double guess) {
    if (!isnan(s->best.speed) && !is_in_reach(s, 0.98 * s->best.speed)) return;
    double speed = least_speed(s, is_in_reach, guess, 10).enough;
    for (int i = 0; i < 64 && speed > 0 && !(speed >= s->best.speed); i++) {
        aim_at_speed(s, speed);
        speed *= 1 + s->shooter->slack * (1 + i / 4.0);
    }
}

static bool peaks_high_enough(Launches *s, double vy) {
    const Velocity launch = {s->launch.vx, vy};
    return !isnan(kine_crossing_time(s->shooter, launch, s->q->apex * (1 - 1e-9), true));
}

static Velocity with_component(const Launches *s, double speed) {
    Velocity launch = s->launch;
    *(s->axis == KINE_X ? &launch.vx : &launch.vy) = s->sign * speed;
    return launch;
}

// Whether a shot is at or past the target along the axis, when it is due or comes down there.
static bool gets_far_enough(Launches *s, double speed) {
    const Question *q = s->q;
    const Velocity launch = with_component(s, speed);
    Shot shot = {.t = q->time};
    if (q->condition != AT_TIME) shot.t = kine_crossing_time(s->shooter, launch, q->y, false);
    kine_shoot_until(s->shooter, &launch, 1, &shot);
    return s->sign * (s->axis == KINE_X ? shot.state.x - q->x : shot.state.y - q->y) >= 0;
}

// Finds one component of the launch, and tries the values on both sides of it.
static void settle(Launches *s, kine_axis axis, double guess) {
    s->axis = axis;
    s->sign = -1;
    if (gets_far_enough(s, 0)) s->sign = 1;
    const Bracket b = least_speed(s, gets_far_enough, guess, 30);
    if (isnan(b.enough)) return;
    consider(s, with_component(s, b.enough));
    if (isnan(s->best.speed)) consider(s, with_component(s, b.too_slow));
    s->launch = with_component(s, b.enough);
}

// The apex settles vy, and then the distance settles vx.
static void search_lobs(Launches *s, double guess) {
    const Bracket up = least_speed(s, peaks_high_enough, guess, 30);
    for (int i = 0; i < 2 && isnan(s->best.speed) && !isnan(up.enough); i++) {
        s->launch.vy = i == 0 ? up.enough : up.too_slow;
        settle(s, KINE_X, guess);
    }
}

Answer kine_launch_by_halving(const Shooter *shooter, const Question *q, Answer newton) {
    const double distance = distance_to(q), guess = 0.3 * sqrt(q->air.gravity * distance);
    if (distance == 0 || isnan(distance + q->time + q->apex)) return newton;
    Launches s = {.shooter = shooter, .q = q, .best = no_answer()};
    consider(&s, (Velocity){newton.vx, newton.vy});
    if (q->condition == AT_TIME) {
        for (int i = 0; i < 3 && isnan(s.best.speed); i++)
            settle(&s, i == 1 ? KINE_X : KINE_Y, guess);
    } else if (q->condition == WITH_APEX && q->apex > fmax(q->y, 0)) {
        search_lobs(&s, guess);
    } else if (q->condition == NO_CONDITION) {
        search_slowest(&s, guess);
    }
    // A loop that assigns a component has no use for it.
    consider(&s, (Velocity){0, 0});
    consider(&s, (Velocity){s.best.vx, 0});
    consider(&s, (Velocity){0, s.best.vy});
    return s.best;
}
