// One true flight, in plain C. The lane kernel hands over whatever is out of the ordinary.
#include "kine/core/air.h"
#include "kine/core/elementary.h"
#include "kine/flight.h"
#include "kine/flight/vacuum.h"

enum { FEW_STEPS = 300 };

kine_flight kine_landed(double time, kine_state end, double apex, double apex_time) {
    // Adding zero turns -0 into 0, so that a level impact toward -x is pi and not -pi.
    Vector v = {end.vx + 0.0, end.vy + 0.0};
    double speed = length(v);
    if (!(speed > 1e-100 && speed < 1e100)) speed = hypot(v.x, v.y); // slower, but cannot overflow
    double angle = 0;
    if (speed != 0) lanes_angle(false, 1, &v, &angle);
    return (kine_flight){time, end.x, apex, apex_time, speed, angle, KINE_OK};
}

static kine_flight straight_flight(kine_state s, double slope) {
    const double height = s.y - slope * s.x, climb = kine_climb_rate(s, slope);
    if (height > 0 && climb < 0) {
        const double time = height / -climb, x = s.x + s.vx * time;
        if (isinf(x) || isinf(time)) return kine_no_flight(KINE_DIVERGED);
        const kine_state end = {x, slope * x, s.vx, s.vy};
        return s.vy > 0 ? kine_landed(time, end, end.y, time) : kine_landed(time, end, s.y, 0);
    }
    kine_flight endless = kine_no_flight(KINE_OK);
    endless.time = INFINITY;
    endless.range = s.vx == 0 ? s.x : s.vx * INFINITY;
    endless.apex = s.vy > 0 ? INFINITY : s.y;
    endless.apex_time = s.vy > 0 ? INFINITY : 0;
    return endless;
}

// Whether the air takes a body that is launched along the ground off it.
static bool lifts_off(kine_state launch, kine_air air, double slope) {
    const Air law = air_of(air);
    const Vector a = air_force(&law, 0, 0, body_of(launch));
    return a.y - slope * a.x > 0;
}

static kine_flight vacuum_to_slope(kine_state s, double gravity, double slope) {
    Body landed;
    const double time = vacuum_landing(body_of(s), gravity, slope, &landed);
    if (isnan(time)) return kine_no_flight(KINE_OK);
    const kine_state end = body_lane(&landed, 0);
    const VacuumFlight free = vacuum_flight(s.y, (Vector){s.vx, s.vy}, gravity);
    if (time < free.apex_time) return kine_landed(time, end, end.y, time);
    return kine_landed(time, end, free.apex, free.apex_time);
}

// Whether the air could not change the last bit of the velocity of a flight in a vacuum.
static bool is_negligible(kine_air air, kine_state launch, kine_flight vacuum, double slope) {
    const Air law = air_of(air);
    const double speed = fmax(hypot(launch.vx, launch.vy), vacuum.impact_speed);
    const double air_speed = speed + fabs(air.wind);
    const double density = density_at(&law, fmin(launch.y, slope * vacuum.range));
    return vacuum.time > 0 &&
           change_rate(&law, density * air_speed) * vacuum.time * air_speed <= 1e-18 * speed;
}

static kine_flight follow_path(kine_state launch, kine_air air, double slope,
                               kine_tolerance tolerance, int *steps) {
    kine_path path = kine_path_start(launch, air, tolerance);
    kine_peak apex = {launch.y, 0};
    *steps = path.steps_left;
    const bool lands = kine_path_to_line(&path, kine_ground(slope), &apex);
    *steps -= path.steps_left;
    return lands ? kine_landed(path.t, path.state, apex.y, apex.t) : kine_no_flight(path.status);
}

kine_flight kine_fly_to_slope(kine_state launch, kine_air air, double slope,
                              kine_tolerance tolerance) {
    if (kine_needs_gravity(air)) return kine_no_flight(KINE_NEEDS_GRAVITY);
    if (!kine_state_is_finite(launch) || kine_air_is_nan(air) || isnan(slope))
        return kine_no_flight(KINE_OK);
    const double climb = kine_climb_rate(launch, slope);
    if (launch.y == slope * launch.x && climb <= 0) {
        if (climb < 0 || !lifts_off(launch, air, slope))
            return kine_landed(0, launch, launch.y + 0.0, 0);
        launch.vy = slope * launch.vx; // not a rounding error into the ground
    }
    if (air.gravity == 0) return straight_flight(launch, slope);

    const kine_law law = kine_law_of(air);
    const kine_flight vacuum = vacuum_to_slope(launch, air.gravity, slope);
    if (law == KINE_LAW_VACUUM || is_negligible(air, launch, vacuum, slope)) return vacuum;
    // Drag would not take it any higher.
    if (isnan(vacuum.time) && law < KINE_LAW_GENERAL && slope == 0) return vacuum;

    int steps = 0;
    const kine_flight flight = follow_path(launch, air, slope, tolerance, &steps);
    if (law < KINE_LAW_GENERAL || steps <= FEW_STEPS || isnan(flight.time)) return flight;
    // Round after round of a loop or a wavy glide, the errors add up, and then grow.
    const double share = (double)FEW_STEPS / steps,
                 rtol = fmax(tolerance.rtol * share * share, 1e-14);
    if (rtol >= tolerance.rtol) return flight;
    return follow_path(launch, air, slope, kine_tolerance_for(rtol), &steps);
}

kine_flight kine_fly_one(kine_state launch, kine_air air, kine_tolerance tolerance) {
    return kine_fly_to_slope(launch, air, 0, tolerance);
}
