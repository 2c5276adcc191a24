// The greatest height at x: the best of all the shots at a wall that stands there.
#include "kine/inverse/careful.h"
#include "kine/inverse/walk.h"

// A shot that falls short scores below any that gets there, and the less the shorter it falls, so
// that the search climbs toward the few that do at the edge of reach.
static const double SHORT = -1e200;

typedef struct {
    Shooter shooter;
    double speed, x;
    double floor; // the y below which no shot is followed
} Wall;

// `tilt` is from the vertical, where small x need the digits.
static Velocity launch_at(const Wall *wall, double tilt) {
    return (Velocity){wall->speed * sin(tilt), wall->speed * cos(tilt)};
}

// How high a plain path meets the wall.
static double height_at_wall(void *context, double tilt) {
    const Wall *wall = context;
    kine_path path = shoot(&wall->shooter, launch_at(wall, tilt));
    double height = 2 * SHORT;
    if (wall->x != 0) {
        if (!kine_path_to_level(&path, KINE_X, wall->x))
            return SHORT * (2 - noting_failure(&wall->shooter, path).state.x / wall->x);
        height = path.state.y;
    }
    // The wind may blow it back through the wall, higher up.
    if (path.state.vy > 0 && kine_path_to_turn(&path, KINE_X) &&
        kine_path_to_level(&path, KINE_X, wall->x))
        height = fmax(height, path.state.y);
    noting_failure(&wall->shooter, path);
    return height;
}

// A path of any shape, on its way to the wall.
typedef struct {
    const Wall *wall;
    Velocity launch;
    double best, nearest; // the greatest y at the wall, and the least distance from it
    int peaks;
} Approach;

static double beyond_wall(const void *wall, kine_state s) { return s.x - ((const Wall *)wall)->x; }

static bool look_for_wall(void *context, const Piece *piece) {
    Approach *a = context;
    const kine_air air = a->wall->shooter.air;
    const kine_state from = piece->from.state, to = piece->to.state;
    if (beyond_wall(a->wall, from) * beyond_wall(a->wall, to) <= 0 &&
        (a->wall->x != 0 || piece->from.t > 0)) {
        const kine_path at = kine_locate(piece, beyond_wall, a->wall, 1e-14);
        const Shooter *shooter = &a->wall->shooter;
        if (at.state.y > a->best &&
            (a->peaks == 0 ||
             kine_is_first_crossing(shooter, a->launch, at.state.y - shooter->height, at.t)))
            a->best = at.state.y;
    }
    // From the wall itself, what counts is how near it comes back.
    a->nearest = fmin(a->wall->x != 0 ? a->nearest : INFINITY, fabs(beyond_wall(a->wall, to)));
    a->peaks += from.vy > 0 && to.vy <= 0;

    // It can rise no higher than its energy allows, and without drag it repeats itself.
    const bool lifted = is_lifted(&a->wall->shooter);
    const double ux = lifted ? piece->to.ux : 0, uy = lifted ? to.vy : fmax(to.vy, 0);
    const double ceiling = to.y + (ux * ux + uy * uy) / (2 * air.gravity);
    return ceiling >= fmax(a->best, a->wall->floor) &&
           !kine_stops_short(air, KINE_X, a->wall->x, to) &&
           (a->peaks < 3 || air.quadratic_drag + air.linear_drag > 0);
}

// height_at_wall(), assuming nothing. A shot that is bound to end up far below the best so far is
// not followed there.
static double any_height_at_wall(void *context, double tilt) {
    Wall *wall = context;
    const Velocity launch = launch_at(wall, tilt);
    const double size = fabs(wall->x) + wall->speed * wall->speed / wall->shooter.air.gravity;
    Approach a = {wall, launch, -INFINITY, fabs(wall->x), 0};
    kine_walk(&wall->shooter, launch, fmax(size, 1e-100), INFINITY, look_for_wall, &a);
    if (isinf(a.best))
        return SHORT * (1 + a.nearest / fmax(wall->x != 0 ? fabs(wall->x) : size, 1e-100));
    wall->floor = fmax(wall->floor, a.best - size);
    return a.best - wall->shooter.height;
}

static double envelope_in_vacuum(double x, double speed, double g) {
    if (speed == 0) return x == 0 ? 0 : NAN;
    return speed * speed / (2 * g) - g * x * x / (2 * speed * speed);
}

double kine_search_envelope(const Shooter *shooter, const Question *q) {
    const kine_air air = shooter->air;
    const double x = q->x, speed = q->speed;
    if (!is_answerable(x + speed, shooter)) return NAN;
    if (has_closed_form(shooter)) return envelope_in_vacuum(x, speed, air.gravity);
    const bool is_plain = has_plain_paths(shooter);
    if (x == 0 && air.wind == 0 && !is_lifted(shooter))
        return apex_of_shot(shooter, (Velocity){0, speed}) - shooter->height;

    Wall wall = {*shooter, speed, x,
                 x == 0 ? shooter->height - speed * speed / air.gravity : -INFINITY};
    const kine_function height = {is_plain ? height_at_wall : any_height_at_wall, &wall};
    const int count = is_plain ? 16 : 64;
    kine_sample samples[MOST_SHOTS];
    for (int n = 0; n < count; n++) { // from 45 degrees toward the wall, to set a floor early
        const int i = (n + (x > 0 ? 5 : 3) * count / 8 - 1) % count;
        samples[i] = kine_sample_at(height, KINE_PI * (2.0 * (i + 1) / count - 1));
    }
    const kine_sample best =
        kine_find_highest(height, samples, count, true, is_plain ? 1 : 4, 1e-200);
    if (*shooter->status != KINE_OK) return NAN;
    if (x == 0) return fmax(best.value, 0); // the launch point is on the wall
    return best.value > SHORT / 2 ? best.value : NAN;
}

double kine_envelope(double x, double speed, kine_air air, int *status) {
    const Shooter shooter = shooter_in(air, status);
    return kine_search_envelope(&shooter, &(Question){.x = x, .speed = speed});
}
