#include "kine/flight/advance.h"

#include "kine/flight/dop853.h"

// Far more than any path takes: steps grow geometrically until the fall is terminal, and from
// there on it is a closed form.
enum { MOST_STEPS = 20000 };
static const double LATEST_TIME = 1e150; // its square must not overflow

// The constants come from sweeps over speed, angle, drag and wind, whose worst errors they keep
// near a third of rtol.
kine_tolerance kine_tolerance_for(double rtol) {
    double fourth_root = sqrt(sqrt(rtol / 1e-9));
    return (kine_tolerance){.rtol = rtol,
                            .step_error = 0.5 * rtol,
                            .step_reach = fmin(0.33 * sqrt(fourth_root), 0.6),
                            .speed_floor = fmin(0.008 * fourth_root, 0.1)};
}

// Once the air speed has settled, quadratic drag is linear drag, and the rest is a closed form.
static void linearise_if_settled(kine_path *path) {
    Air air = air_of(path->air);
    double terminal = air.gravity > 0 ? terminal_speed(&air) : 0;
    double allowed = 0.01 * path->tolerance.step_error, ux = path->ux, uy = path->state.vy;
    bool settled = air.gravity > 0
                       ? fabs(uy + terminal) <= allowed * terminal + 4e-15 * terminal &&
                             ux * ux <= allowed * terminal * terminal
                       : air.quadratic_drag * hypot(ux, uy) <= allowed * air.linear_drag;
    if (!settled) return;
    path->air.linear_drag = drag_rate(&air, terminal);
    path->air.quadratic_drag = 0;
}

kine_path kine_path_start(kine_state launch, kine_air air, kine_tolerance tolerance) {
    if (!kine_has_drag(air)) air.wind = 0;
    kine_path path = {.state = launch,
                      .air = air,
                      .tolerance = tolerance,
                      .ux = launch.vx - air.wind,
                      .next_step = INFINITY,
                      .steps_left = MOST_STEPS};
    if (air.quadratic_drag > 0) {
        Air law = air_of(air);
        if (air.gravity > 0)
            path.speed_floor = speed_floor(&law, length((Vector){path.ux, launch.vy}), &tolerance);
        linearise_if_settled(&path);
    }
    return path;
}

// (z - 1 + exp(-z)) / z^2 for small z, where that formula would cancel: 1/2 - z/6 + z^2/24 - ...
static double second_decay_series(double z) {
    static const double terms[] = {
        1 / 2.0,         -1 / 6.0,          1 / 24.0,          -1 / 120.0,          1 / 720.0,
        -1 / 5040.0,     1 / 40320.0,       -1 / 362880.0,     1 / 3628800.0,       -1 / 39916800.0,
        1 / 479001600.0, -1 / 6227020800.0, 1 / 87178291200.0, -1 / 1307674368000.0};
    return polynomial(terms, 14, z);
}

// With linear drag c, velocity decays as exp(-c*h) toward the terminal one. c = 0 is the vacuum.
static kine_path after_closed_form(kine_path path, double h) {
    double c = path.air.linear_drag, g = path.air.gravity, wind = path.air.wind, z = c * h;
    double kept = 1, coast = h, fall = h * h / 2; // exp(-c*t) at h, its integral, and that one's
    if (z > 0) {
        kept = exp(-z);
        fall = z < 0.5 ? h * h * second_decay_series(z) : (h - (1 - kept) / c) / c;
        coast = z < 0.5 ? h - c * fall : (1 - kept) / c;
    }
    kine_state s = path.state;
    path.state = (kine_state){s.x + s.vx * coast + wind * (c * fall), s.y + s.vy * coast - g * fall,
                              s.vx * kept + wind * (c * coast), s.vy * kept - g * coast};
    path.ux *= kept;
    path.t += h;
    return path;
}

static kine_path after_solver_step(kine_path path, double h, Increment *change) {
    Air air = air_of(path.air);
    kine_state s = path.state;
    Vector u = {path.ux, s.vy};
    dop853_step(1, &air, &u, &(double){length(u)}, &h, change);
    path.ux += change->velocity.x;
    // wind + ux has all its digits unless the two nearly cancel; then the running sum has more.
    double vx = air.wind + path.ux;
    if (fabs(vx) < fabs(air.wind) / 2) vx = s.vx + change->velocity.x;
    path.state = (kine_state){s.x + (s.vx + change->mean.x) * h, s.y + (s.vy + change->mean.y) * h,
                              vx, s.vy + change->velocity.y};
    path.t += h;
    return path;
}

kine_path kine_path_after(const kine_path *path, double h) {
    Increment change;
    if (path->air.quadratic_drag == 0) return after_closed_form(*path, h);
    return after_solver_step(*path, h, &change);
}

static double advance_solver(kine_path *path, double most) {
    Air air = air_of(path->air);
    Vector u = {path->ux, path->state.vy};
    double scale = length(u) + path->speed_floor;
    double h = fmin(fmin(path->next_step, most), longest_step(&air, u.y, scale, &path->tolerance));
    for (; path->steps_left > 0; path->steps_left--) {
        Increment change;
        kine_path next = after_solver_step(*path, h, &change);
        double ratio = error_ratio_squared(&change, scale, &path->tolerance);
        if (ratio <= 1) {
            *path = next;
            if (h < most) path->next_step = h * step_factor(ratio);
            linearise_if_settled(path);
            break;
        }
        h *= step_factor(ratio);
    }
    return h;
}

double kine_path_advance(kine_path *path, double most) {
    double h = most;
    if (path->air.quadratic_drag == 0)
        *path = after_closed_form(*path, h);
    else
        h = advance_solver(path, most);
    if (--path->steps_left < 0 || !(path->t < LATEST_TIME) || !kine_state_is_finite(path->state)) {
        path->status = KINE_DIVERGED;
        path->state = kine_no_state();
        path->t = NAN;
    }
    return h;
}
