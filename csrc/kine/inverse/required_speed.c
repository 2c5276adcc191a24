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

// In a strong tailwind, a shallow shot that keeps pace with the air meets little drag, and rises
// higher than faster ones do. So a level may be reached by an island of speeds from `first` to
// `last`, and then by none until `resume`. The island's crossings form a loop, as in sweep.h.
typedef struct {
    const Ray *ray;
    double first, last, resume; // m/s
} Island;

enum { ISLAND_SAMPLES = 32 }; // per full turn of the phase

static double speed_at(const Ray *ray, double s) {
    return ray->unit * (ray->level > 0 ? cosh(s) : sinh(s));
}

static double miss_at_speed(const Ray *ray, double speed, bool downward) {
    double vx = speed * ray->cosine, vy = speed * ray->sine;
    return crossing_of_shot(&ray->shooter, vx, vy, ray->level, downward).state.x - ray->x;
}

static double ray_miss(void *context, double s) {
    return miss_at_speed(context, speed_at(context, s), s >= 0);
}

// Where a shot nearly keeps pace with the wind, a small change of speed is a large one of air
// speed.
static double longest_stride(const Ray *ray, double speed) {
    double share = hypot(ray->cosine - ray->shooter.air.wind / speed, ray->sine);
    return share < 0.75 ? fmax(0.4 * share, 1e-4) : INFINITY;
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
        s += fmin(stride, longest_stride(ray, speed_at(ray, s)));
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

// Here and below, speed = unit*exp(s), where unit would just reach the level in a vacuum.
static double apex_over_level(void *context, double s) {
    const Ray *ray = context;
    double speed = ray->unit * exp(s);
    return apex_of_shot(&ray->shooter, speed * ray->cosine, speed * ray->sine) - ray->level;
}

static double apex_under_level(void *context, double s) { return -apex_over_level(context, s); }

// Drag only lowers the apex, so this speed falls short. Only the sign of its value is exact.
static kine_sample too_slow(const Ray *ray) { return (kine_sample){-1, -ray->level}; }

// The speed, above one that falls short, at which the apex comes up to the level.
static double climb_to_level(Ray *ray, kine_sample low) {
    kine_function excess = {apex_over_level, ray};
    for (int i = 0; ray->unit * exp(low.x) < FASTEST_SHOT; i++) {
        kine_sample high =
            kine_sample_at(excess, fmin(low.x + 1.5 + i, log(2 * FASTEST_SHOT / ray->unit)));
        if (high.value >= 0) return ray->unit * exp(kine_find_root(excess, low, high, 1e-15));
        low = high;
    }
    return NAN;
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
    return climb_to_level(&ray, too_slow(&ray));
}

// Returns false if the speeds that reach the ray's level have no gap.
static bool find_island(Ray ray, Island *island) {
    kine_air air = ray.shooter.air;
    ray.unit = sqrt(2 * air.gravity * ray.level) / ray.sine;
    double pace = log(fabs(air.wind) / ray.unit), width = log(2);
    if (!(air.wind * ray.cosine > 0 && air.quadratic_drag > 0 && pace > -width)) return false;

    kine_function over = {apex_over_level, &ray}, under = {apex_under_level, &ray};
    kine_sample hump =
        kine_find_peak(over, pace - width, pace + width, kine_sample_at(over, pace), 1e-7, 0);
    if (!(hump.value > 0)) return false;
    kine_sample dip =
        kine_find_peak(under, hump.x, hump.x + 6, kine_sample_at(under, hump.x + 1.5), 1e-7, 0);
    if (!(dip.value > 0)) return false;
    dip.value = -dip.value;
    island->first = ray.unit * exp(kine_find_root(over, too_slow(&ray), hump, 1e-15));
    island->last = ray.unit * exp(kine_find_root(over, hump, dip, 1e-15));
    island->resume = climb_to_level(&ray, dip);
    return true;
}

static double island_speed(const Island *island, double phase) {
    double sine = sin(phase / 2);
    return island->first * pow(island->last / island->first, sine * sine);
}

static double island_miss(void *context, double phase) {
    const Island *island = context;
    return miss_at_speed(island->ray, island_speed(island, phase), sin(phase) >= 0);
}

// The least speed of the island that hits, or NaN.
static double search_island(Island island) {
    kine_function miss = {island_miss, &island};
    kine_sample samples[ISLAND_SAMPLES + 2];
    for (int i = 0; i < ISLAND_SAMPLES + 2; i++)
        samples[i] = kine_sample_at(miss, 2 * KINE_PI * i / ISLAND_SAMPLES);
    double phases[ISLAND_SAMPLES], least = NAN;
    double slack = EDGE_SLACK * hypot(island.ray->x, island.ray->level);
    int count = kine_find_roots(miss, samples, ISLAND_SAMPLES + 2, slack, phases, ISLAND_SAMPLES);
    for (int i = 0; i < count; i++) least = fmin(least, island_speed(&island, phases[i]));
    return least;
}

// How far the target lies below the line of fire, which in a vacuum is g*t^2/2. NaN if it is not
// ahead and below.
static double drop_to_target(double x, double y, double cosine, double sine) {
    double drop = x * sine / cosine - y;
    return x / cosine > 0 && drop > 4 * DBL_EPSILON * fabs(y) ? drop : NAN;
}

// The lesser of the first hits on the way down and on the way up.
static double least_hit(Ray *ray, double fine_until, double fastest) {
    double downward = first_hit(ray, 1, fine_until, fastest);
    if (ray->level <= 0) return downward;
    // Ever faster shots cross upward ever nearer the line of fire. Only rounding gets there.
    if (fabs(ray->x * ray->sine - ray->level * ray->cosine) < 1e-14 * ray->level)
        fastest = fine_until;
    return fmin(downward,
                first_hit(ray, -1, fine_until, fmin(fastest, 2 * speed_at(ray, downward))));
}

static double search_speeds(Ray ray) {
    Air air = air_of(ray.shooter.air);
    double terminal = terminal_speed(&air), wind = fabs(air.wind);
    double ballistic = sqrt(air.gravity * hypot(ray.x, ray.level));
    Island island = {.ray = &ray};
    if (ray.level <= 0) {
        ray.unit = 0.1 * fmin(ballistic, terminal);
    } else if (find_island(ray, &island)) {
        double speed = search_island(island);
        if (!isnan(speed)) return *ray.shooter.status == KINE_OK ? speed : NAN;
        ray.unit = island.resume;
    } else {
        ray.unit = kine_speed_for_apex(ray.level, ray.cosine, ray.sine, ray.shooter.air,
                                       ray.shooter.status);
    }
    if (isnan(ray.unit)) return NAN;
    double fine_until = fmax(ray.unit, 30 * fmax(wind, fmin(ballistic, terminal)));
    // Huge speeds are slow to fly, so they are tried only if no ordinary one hits.
    double least = least_hit(&ray, fine_until, fine_until);
    if (isinf(least)) least = least_hit(&ray, fine_until, FASTEST_SHOT);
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
