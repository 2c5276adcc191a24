#include "kine/flight/advance.h"

#include "kine/flight/dop853.h"
#include "kine/flight/linear.h"

// Far more than any path takes: steps grow geometrically until the fall is terminal, and from
// there on it is a closed form. But a fall through thinning air, or an undamped glide, goes on.
enum { MOST_STEPS = 20000, MOST_GENERAL_STEPS = 400000 };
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

// Once the air speed has settled, quadratic drag is linear drag, and a glide is a straight line.
static void simplify_if_settled(kine_path *path) {
    const Air air = air_of(path->air);
    const Vector u = {path->ux, path->state.vy};
    const double allowed = 0.01 * path->tolerance.step_error;
    kine_air simple = {.gravity = air.gravity, .linear_drag = air.linear_drag, .wind = air.wind};
    if (air.gravity == 0) {
        const double rest = change_per_length(&air) * hypot(u.x, u.y);
        // Linear drag lets it sink only so much further into thicker air.
        const double density = density_at(&air, path->state.y - length(u) / air.linear_drag);
        if (!(rest * density <= allowed * air.linear_drag)) return;
    } else if (path->law == KINE_LAW_UNIFORM) {
        if (u.y >= -10 * fabs(u.x)) return; // the usual case, told without a square root
        const double terminal = terminal_speed(&air);
        if (!(fabs(u.y + terminal) <= allowed * terminal + 4e-15 * terminal &&
              u.x * u.x <= allowed * terminal * terminal))
            return;
        simple.linear_drag = drag_rate(&air, terminal);
    } else {
        const Vector a = acceleration_in(KINE_LAW_GENERAL, &air, u, path->state.y);
        if (air.scale_height != 0 || !(length(a) <= (allowed + 4e-15) * air.gravity)) return;
        simple = (kine_air){0};
        path->ux = path->state.vx;
    }
    path->air = simple;
    path->law = kine_law_of(simple);
}

kine_path kine_path_start(kine_state launch, kine_air air, kine_tolerance tolerance) {
    const kine_law law = kine_law_of(air);
    if (law == KINE_LAW_VACUUM) air.wind = 0;
    if (law == KINE_LAW_GENERAL)
        tolerance = kine_tolerance_for(fmax(tolerance.rtol * GENERAL_MARGIN, 1e-14));
    kine_path path = {.state = launch,
                      .air = air,
                      .tolerance = tolerance,
                      .ux = launch.vx - air.wind,
                      .next_step = INFINITY,
                      .steps_left = law == KINE_LAW_GENERAL ? MOST_GENERAL_STEPS : MOST_STEPS,
                      .law = law};
    if (law >= KINE_LAW_UNIFORM) {
        const Air lanes = air_of(air);
        if (air.gravity > 0)
            path.speed_floor = speed_floor(law, &lanes, solver_density(law, &lanes, launch.y),
                                           length((Vector){path.ux, launch.vy}), &tolerance);
        simplify_if_settled(&path);
    }
    return path;
}

static kine_path after_closed_form(kine_path path, double h) {
    const Air air = air_of(path.air);
    const Decay decay = decay_after(air.linear_drag, h);
    const Body body = linear_state(&air, body_of(path.state), decay);
    path.state = body_lane(&body, 0);
    path.ux *= decay.kept;
    path.t += h;
    return path;
}

static Trial trial_from(const kine_path *path, const Air *air, double h) {
    const Vector u = {path->ux, path->state.vy};
    return (Trial){
        air, u, length(u), h, path->state.y, solver_density(path->law, air, path->state.y)};
}

KINE_APART void general_step(const Trial *trial, Increment *tried) {
    dop853_step(KINE_LAW_GENERAL, 1, trial, tried, NULL, NULL);
}

KINE_INLINE kine_path after_solver_step(kine_path path, const Trial *trial, Increment *tried) {
    if (path.law == KINE_LAW_GENERAL)
        general_step(trial, tried);
    else
        dop853_step(KINE_LAW_UNIFORM, 1, trial, tried, NULL, NULL);
    const kine_state s = path.state;
    const Change change = tried->change;
    const double h = trial->h, wind = path.air.wind;
    path.ux += change.velocity.x;
    // In a long fall it would end up as a subnormal number, on which processors are very slow.
    if (path.law == KINE_LAW_GENERAL && fabs(path.ux) < 1e-200) path.ux = 0;
    // wind + ux has all its digits unless the two nearly cancel; then the running sum has more.
    double vx = wind + path.ux;
    if (fabs(vx) < fabs(wind) / 2) vx = s.vx + change.velocity.x;
    path.state = (kine_state){s.x + (s.vx + change.mean.x) * h, s.y + (s.vy + change.mean.y) * h,
                              vx, s.vy + change.velocity.y};
    path.t += h;
    return path;
}

kine_path kine_path_after(const kine_path *path, double h) {
    if (path->law < KINE_LAW_UNIFORM) return after_closed_form(*path, h);
    const Air air = air_of(path->air);
    const Trial trial = trial_from(path, &air, h);
    Increment tried;
    return after_solver_step(*path, &trial, &tried);
}

static double advance_solver(kine_path *path, double most) {
    const Air air = air_of(path->air);
    Trial trial = trial_from(path, &air, fmin(path->next_step, most));
    const double scale = trial.speed + path->speed_floor;
    trial.h = fmin(trial.h, longest_step(path->law, &air, trial.u, trial.y, trial.density, scale,
                                         &path->tolerance));
    for (; path->steps_left > 0; path->steps_left--) {
        Increment tried;
        kine_path next = after_solver_step(*path, &trial, &tried);
        double ratio = error_ratio_squared(&tried, scale, &path->tolerance);
        if (ratio <= 1) {
            *path = next;
            if (trial.h < most) path->next_step = trial.h * step_factor(ratio);
            simplify_if_settled(path);
            break;
        }
        trial.h *= step_factor(ratio);
    }
    return trial.h;
}

double kine_path_advance(kine_path *path, double most) {
    double h = most;
    if (path->law < KINE_LAW_UNIFORM)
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
