#include "kine/core/air.h"
#include "kine/inverse/shot.h"

#include <float.h>

// Shots in one direction, at every speed that crosses the level, by one smooth parameter s.
// Below the launch point, speed = unit*sinh(s) from s = 0. Above it, speed = unit*cosh(s), where
// unit just touches the level; s > 0 stands for the downward crossing and s < 0 for the upward.
typedef struct {
    Shooter shooter;
    double cosine, sine;
    double x, level;
    double unit; // m/s
} Ray;

static double speed_at(const Ray *ray, double s) {
    return ray->unit * (ray->level > 0 ? cosh(s) : sinh(s));
}

static double ray_miss(void *context, double s) {
    const Ray *ray = context;
    double speed = speed_at(ray, s);
    kine_path end =
        crossing_of_shot(&ray->shooter, speed * ray->cosine, speed * ray->sine, ray->level, s >= 0);
    return end.state.x - ray->x;
}

// The least |s| that hits, walking from 0 in one direction, or infinity. Wind can bend the miss
// back and forth at speeds up to `fine_until`. Beyond it only the slow growth of the reach with
// log(speed) is left, and the strides lengthen.
static double first_hit(Ray *ray, double direction, double fine_until, double fastest) {
    kine_function miss = {ray_miss, ray};
    double stride = fmax(0.3, log(fine_until / ray->unit) / 64);
    double s = ray->level > 0 ? 0 : stride, slack = EDGE_SLACK * hypot(ray->x, ray->level);
    kine_sample behind = kine_sample_at(miss, direction * (s - stride));
    kine_sample here = kine_sample_at(miss, direction * s);
    while (*ray->shooter.status == KINE_OK && speed_at(ray, s) < fastest) {
        if (speed_at(ray, s) > fine_until) stride = fmin(2 * stride, 16);
        s += stride;
        kine_sample ahead = kine_sample_at(miss, direction * s);
        kine_sample window[] = {direction > 0 ? behind : ahead, here,
                                direction > 0 ? ahead : behind};
        double roots[6], least = INFINITY;
        int count = kine_find_roots(miss, window, 3, slack, roots, 6);
        for (int i = 0; i < count; i++) least = fmin(least, fabs(roots[i]));
        if (count > 0) return least;
        behind = here;
        here = ahead;
    }
    return INFINITY;
}

static double apex_over_level(void *context, double s) {
    const Ray *ray = context;
    double speed = ray->unit * exp(s);
    return apex_of_shot(&ray->shooter, speed * ray->cosine, speed * ray->sine) - ray->level;
}

double kine_speed_for_apex(double apex, double cosine, double sine, kine_air air, int *status) {
    if (!is_answerable(apex + cosine + sine, air, status) || !(sine > 0)) return NAN;
    double in_vacuum = sqrt(2 * air.gravity * apex) / sine, k = air.quadratic_drag;
    if (!kine_has_drag(air) || apex == 0) return in_vacuum;
    if (cosine == 0 && air.wind == 0 && air.linear_drag == 0 && k * apex > 1e-100) {
        double speed = in_vacuum * sqrt(expm1(2 * k * apex) / (2 * k * apex));
        return speed <= FASTEST_SHOT ? speed : NAN;
    }
    Ray ray = {shooter_in(air, status), cosine, sine, 0, apex, in_vacuum};
    kine_function excess = {apex_over_level, &ray};
    kine_sample low = {-1, -apex}; // drag only lowers the apex, so this is too slow
    for (int i = 0; in_vacuum * exp(low.x) < FASTEST_SHOT; i++) {
        kine_sample high =
            kine_sample_at(excess, fmin(low.x + 1.5 + i, log(2 * FASTEST_SHOT / in_vacuum)));
        if (high.value >= 0) return in_vacuum * exp(kine_find_root(excess, low, high, 1e-15));
        low = high;
    }
    return NAN;
}

// How far the target lies below the line of fire, which in a vacuum is g*t^2/2. NaN if it is not
// ahead and below.
static double drop_to_target(double x, double y, double cosine, double sine) {
    double drop = x * sine / cosine - y;
    return x / cosine > 0 && drop > 4 * DBL_EPSILON * fabs(y) ? drop : NAN;
}

static double search_speeds(Ray ray) {
    Air air = air_of(ray.shooter.air);
    double terminal = terminal_speed(&air), wind = fabs(air.wind);
    double ballistic = sqrt(air.gravity * hypot(ray.x, ray.level));
    ray.unit = ray.level > 0 ? kine_speed_for_apex(ray.level, ray.cosine, ray.sine, ray.shooter.air,
                                                   ray.shooter.status)
                             : 0.1 * fmin(ballistic, terminal);
    if (isnan(ray.unit)) return NAN;
    double fine_until = fmax(ray.unit, 30 * fmax(wind, fmin(ballistic, terminal)));
    double least = first_hit(&ray, 1, fine_until, FASTEST_SHOT);
    if (ray.level > 0) {
        // Ever faster shots cross upward ever nearer the line of fire. Only rounding gets there.
        bool on_line = fabs(ray.x * ray.sine - ray.level * ray.cosine) < 1e-14 * ray.level;
        double fastest = fmin(on_line ? fine_until : FASTEST_SHOT, 2 * speed_at(&ray, least));
        least = fmin(least, first_hit(&ray, -1, fine_until, fastest));
    }
    return isinf(least) || *ray.shooter.status != KINE_OK ? NAN : speed_at(&ray, least);
}

double kine_required_speed(double x, double y, double cosine, double sine, kine_air air,
                           int *status) {
    if (!is_answerable(x + y + cosine + sine, air, status)) return NAN;
    if (x == 0 && y == 0) return 0;
    if (air.gravity == 0) return NAN; // every speed hits, or none does
    if (y >= 0 && sine <= 0) return NAN;

    if (!kine_has_drag(air) || air.wind == 0) {
        if (x == 0 && y < 0) return 0;
        if (x == 0 && fabs(cosine) < 4 * DBL_EPSILON)
            return kine_speed_for_apex(y, 0, 1, air, status);
        double drop = fabs(cosine) < DBL_EPSILON / 2 ? NAN : drop_to_target(x, y, cosine, sine);
        if (!kine_has_drag(air) || isnan(drop)) return x / cosine / sqrt(2 * drop / air.gravity);
    }
    return search_speeds((Ray){shooter_in(air, status), cosine, sine, x, y, NAN});
}
