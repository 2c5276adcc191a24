// One true flight, in plain C. The lane kernel hands over whatever is out of the ordinary.
#include "kine/core/air.h"
#include "kine/core/elementary.h"
#include "kine/flight.h"
#include "kine/flight/vacuum.h"

kine_flight kine_landed(double time, kine_state end, double apex, double apex_time) {
    // Adding zero turns -0 into 0, so that a level impact toward -x is pi and not -pi.
    Vector v = {end.vx + 0.0, end.vy + 0.0};
    double speed = length(v);
    if (!(speed > 1e-100 && speed < 1e100)) speed = hypot(v.x, v.y); // slower, but cannot overflow
    double angle = 0;
    if (speed != 0) lanes_angle(1, &v, &angle);
    return (kine_flight){time, end.x, apex, apex_time, speed, angle, KINE_OK};
}

static kine_flight straight_flight(kine_state s) {
    if (s.y > 0 && s.vy < 0) {
        double time = s.y / -s.vy;
        if (isinf(time * s.vx) || isinf(time)) return kine_no_flight(KINE_DIVERGED);
        return kine_landed(time, (kine_state){s.vx * time, 0, s.vx, s.vy}, s.y, 0);
    }
    kine_flight endless = kine_no_flight(KINE_OK);
    endless.time = INFINITY;
    endless.range = s.vx == 0 ? 0 : s.vx * INFINITY;
    endless.apex = s.vy > 0 ? INFINITY : s.y;
    endless.apex_time = s.vy > 0 ? INFINITY : 0;
    return endless;
}

static kine_flight follow_path(kine_state launch, kine_air air, kine_tolerance tolerance) {
    kine_path path = kine_path_start(launch, air, tolerance);
    kine_path_to_turn(&path, KINE_Y);
    double apex = path.state.y, apex_time = path.t;
    if (!(apex >= 0) || !kine_path_to_level(&path, KINE_Y, 0)) return kine_no_flight(path.status);
    return kine_landed(path.t, path.state, apex, apex_time);
}

kine_flight kine_fly_one(kine_state launch, kine_air air, kine_tolerance tolerance) {
    if (kine_needs_gravity(air)) return kine_no_flight(KINE_NEEDS_GRAVITY);
    if (!kine_state_is_finite(launch) || kine_air_is_nan(air)) return kine_no_flight(KINE_OK);
    if (launch.y == 0 && launch.vy <= 0) return kine_landed(0, launch, 0, 0);
    if (air.gravity == 0) return straight_flight(launch);

    VacuumFlight vacuum = vacuum_flight(launch.y, (Vector){launch.vx, launch.vy}, air.gravity);
    if (!vacuum.lands) return kine_no_flight(KINE_OK); // drag would not lift it any higher
    kine_state end = {vacuum.range, 0, vacuum.impact.x, vacuum.impact.y};

    // Drag is left out where it could not change the last bit of the velocity.
    Air law = air_of(air);
    double speed = hypot(end.vx, fmax(fabs(launch.vy), -end.vy)),
           air_speed = speed + fabs(air.wind);
    if (drag_rate(&law, air_speed) * vacuum.time * air_speed <= 1e-18 * speed)
        return kine_landed(vacuum.time, end, vacuum.apex, vacuum.apex_time);
    return follow_path(launch, air, tolerance);
}
