// The angles that hit a target: by sweep.h for plain paths, and else by scanning all the angles.
#include "kine/inverse/sweep.h"

#include <float.h>

// The path's equation is a quadratic in tan(angle).
static kine_aim_angles aim_in_vacuum(double x, double y, double blur, double speed, double g) {
    double v2 = speed * speed, distance = hypot(x, y);
    // The least speed that gets there has v^2 = g*(y + distance).
    double spare = v2 - g * (y >= 0 ? y + distance : x * x / (distance - y));
    if (spare < -(8 * DBL_EPSILON * v2 + 2 * g * blur) || (v2 == 0 && g == 0 && distance > 0))
        return (kine_aim_angles){NAN, NAN};
    double sum = v2 + sqrt(fmax(spare, 0) * (v2 + g * (distance - y)));
    double low = atan2(g * x * x + 2 * y * v2 + 0.0, x * sum + 0.0);
    return (kine_aim_angles){low, g == 0 ? low : atan2(sum, g * x + 0.0)};
}

static int sweep_angles(Sweep sweep, double slack, Hit *hits) {
    if (!open_sweep(&sweep)) return 0;

    // One full turn, and two samples more, so that every one has a neighbour on each side.
    kine_function miss = {sweep_miss, &sweep};
    kine_sample samples[SWEEP_SAMPLES + 2];
    for (int i = 0; i < SWEEP_SAMPLES + 2; i++) {
        double phase = 2 * KINE_PI * i / SWEEP_SAMPLES;
        samples[i] = i < SWEEP_SAMPLES ? kine_sample_at(miss, phase)
                                       : (kine_sample){phase, samples[i - SWEEP_SAMPLES].value};
    }
    double phases[MOST_HITS];
    int count = kine_find_roots(miss, samples, SWEEP_SAMPLES + 2, slack, phases, MOST_HITS);
    for (int i = 0; i < count; i++)
        hits[i] = (Hit){sweep_angle(&sweep, phases[i]), {.t = sweep_crossing(&sweep, phases[i]).t}};
    return count;
}

// Shots of one speed, in every direction.
typedef struct {
    const Shooter *shooter;
    const Question *q;
    double speed;
} Fan;

static void miss_at_angles(void *context, kine_sample *samples, int count) {
    const Fan *fan = context;
    Velocity launches[MOST_SHOTS] = {0};
    Shot shots[MOST_SHOTS];
    for (int i = 0; i < count; i++) launches[i] = velocity_at(fan->speed, samples[i].x);
    kine_shoot_past(fan->shooter, launches, count, fan->q, shots);
    for (int i = 0; i < count; i++) samples[i].value = shots[i].miss;
}

int kine_scan_angles(const Shooter *shooter, const Question *q, double speed, Hit *hits) {
    Fan fan = {shooter, q, speed};
    // From straight down to straight down, and a sample more at each end.
    const int turn = is_lifted(shooter) ? 64 : 28, count = turn + 3;
    kine_sample samples[MOST_SHOTS];
    for (int i = 0; i < count; i++) samples[i].x = KINE_PI * (2.0 * (i - 1) / turn - 0.5);
    miss_at_angles(&fan, samples, count);
    double angles[MOST_HITS];
    const double distance = distance_to(q);
    const int roots = kine_scan_roots((kine_sampler){miss_at_angles, &fan}, samples, count, count,
                                      slack_at(shooter, distance), distance, angles, MOST_HITS);
    int found = 0;
    for (int i = 0; i < roots; i++) {
        hits[found] = (Hit){angles[i], kine_try_hit(shooter, velocity_at(speed, angles[i]), q)};
        found += !isnan(hits[found].shot.t);
    }
    return found;
}

static int find_hits(const Shooter *shooter, const Question *q, Hit *hits) {
    if (has_plain_paths(shooter)) {
        Sweep sweep = {.shooter = *shooter, .speed = q->speed, .level = q->y, .x = q->x};
        const double slack = slack_at(shooter, distance_to(q));
        const int count = sweep_angles(sweep, slack, hits);
        if (count > 0 || q->y <= slack) return count;
        sweep.level -= slack; // the top of the envelope is flat: there the slack is in y
        return sweep_angles(sweep, slack, hits);
    }
    if (q->speed == 0) { // every angle is the same drop
        hits[0] = (Hit){0, kine_try_hit(shooter, (Velocity){0, 0}, q)};
        return !isnan(hits[0].shot.t);
    }
    return kine_scan_angles(shooter, q, q->speed, hits);
}

kine_aim_angles kine_search_aim(const Shooter *shooter, const Question *q) {
    const kine_aim_angles none = {NAN, NAN};
    const double gravity = shooter->air.gravity;
    if (!is_answerable(q->x + q->y + q->speed, shooter)) return none;
    // Without gravity there is no drag either, and every method follows a straight line. And
    // every shot starts at the launch point.
    if (has_closed_form(shooter) || gravity == 0 ||
        (q->x == 0 && q->y == 0 && !has_plain_paths(shooter)))
        return aim_in_vacuum(q->x, q->y, shooter->blur, q->speed, gravity);

    Hit hits[MOST_HITS];
    const int count = find_hits(shooter, q, hits);
    if (count == 0 || *shooter->status != KINE_OK) return none;
    const Hit *first = hits, *last = hits;
    for (Hit *hit = hits; hit < hits + count; hit++) {
        if (hit->angle > KINE_PI) hit->angle -= 2 * KINE_PI;
        if (hit->shot.t < first->shot.t) first = hit;
        if (hit->shot.t > last->shot.t) last = hit;
    }
    *shooter->status = first->shot.status != KINE_OK ? first->shot.status : last->shot.status;
    return (kine_aim_angles){first->angle, last->angle};
}

kine_aim_angles kine_aim(double x, double y, double blur, double speed, kine_air air, int *status) {
    Shooter shooter = shooter_in(air, status);
    shooter.blur = blur;
    return kine_search_aim(&shooter, &(Question){.x = x, .y = y, .speed = speed});
}
