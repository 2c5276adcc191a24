// Following a true path to a time, a turning point or a level.
#include "kine/path.h"

#include "kine/core/air.h"
#include "kine/flight/advance.h"

#include <float.h>

// Where to stop: at a level along an axis, or where the motion along it turns round.
typedef struct {
    kine_axis axis;
    bool is_turn;
    double level;
    double heading; // +1 or -1: the way the path moves along the axis until it gets there
} Goal;

static double position(const kine_path *p, kine_axis axis) {
    return axis == KINE_X ? p->state.x : p->state.y;
}

static double velocity(const kine_path *p, kine_axis axis) {
    return axis == KINE_X ? p->state.vx : p->state.vy;
}

static double sign(double value) { return (value > 0) - (value < 0); }

// The way that gravity or the wind carries it in the end; 0 if nothing does.
static double final_heading(const kine_path *p, kine_axis axis) {
    return axis == KINE_X ? sign(p->air.wind) : -sign(p->air.gravity);
}

static bool has_reached(const kine_path *p, Goal goal) {
    if (goal.is_turn) return velocity(p, goal.axis) * goal.heading <= 0;
    return (position(p, goal.axis) - goal.level) * goal.heading >= 0;
}

// The time to the goal if the acceleration stayed as it is: negative if the goal is behind, and
// the time to the turn if that would come first.
static double estimate_time_to(const kine_path *p, Goal goal) {
    Air air = air_of(p->air);
    Vector u = {p->ux, p->state.vy};
    double air_speed = length(u), rate = drag_rate(&air, air_speed);
    Vector d = deceleration(&air, u, air_speed);
    double v = velocity(p, goal.axis), a = goal.axis == KINE_X ? -d.x : -d.y;
    if (goal.is_turn) return -v / a;

    double gap = goal.level - position(p, goal.axis), arrival_squared = v * v + 2 * a * gap;
    if (gap == 0) return 0;
    double time =
        arrival_squared < 0 ? -v / a : 2 * gap / (v + goal.heading * sqrt(arrival_squared));
    if (!(fabs(time) * rate > 1) || final_heading(p, goal.axis) != goal.heading) return time;
    // But an acceleration lasts only about 1/rate. Over longer, it is the final speed that counts.
    double final_speed = goal.axis == KINE_X ? fabs(air.wind) : air.gravity / rate;
    return gap * goal.heading / fmax(fabs(v), final_speed);
}

// Finds a goal that the path reaches within `step` of `start`, by improving that estimate and
// bisecting where it strays. Returns the time that it took.
static double close_in(kine_path *path, const kine_path *start, double step, Goal goal) {
    double early = 0, late = step, h = estimate_time_to(start, goal);
    for (int i = 0; i < 200 && late - early > DBL_EPSILON * late; i++) {
        if (!(h > early && h <= late) || i % 8 == 7) h = (early + late) / 2;
        *path = kine_path_after(start, h);
        *(has_reached(path, goal) ? &late : &early) = h;
        double correction = estimate_time_to(path, goal);
        h += correction;
        if (fabs(correction) <= 1e-8 * h) break; // what is left is of the order of its square
    }
    h = fmin(fmax(h, early), late);
    *path = kine_path_after(start, h);

    if (goal.is_turn && goal.axis == KINE_X) path->ux = -path->air.wind;
    kine_state *s = &path->state;
    if (goal.is_turn) *(goal.axis == KINE_X ? &s->vx : &s->vy) = 0;
    if (!goal.is_turn) *(goal.axis == KINE_X ? &s->x : &s->y) = goal.level;
    return h;
}

// Under linear drag, with nothing to carry it on, a body coasts only v/c further.
static bool stops_short(kine_path *path, Goal goal) {
    double c = path->air.linear_drag;
    if (path->air.quadratic_drag > 0 || c == 0 || final_heading(path, goal.axis) != 0) return false;
    double gap = goal.level - position(path, goal.axis);
    if (fabs(gap) * c < fabs(velocity(path, goal.axis))) return false;
    *path = kine_path_after(path, fmin(40 / c, 1e100));
    return true;
}

// Steps until the goal. Returns false if the path turns round or stops first, or fails.
static bool march(kine_path *path, Goal goal) {
    Goal turn = {.axis = goal.axis, .is_turn = true, .heading = goal.heading};
    bool will_turn = final_heading(path, goal.axis) == -goal.heading;
    double step = DBL_MIN;
    while (goal.is_turn || !stops_short(path, goal)) {
        kine_path start = *path;
        step = kine_path_advance(path, fmax(1.25 * estimate_time_to(path, goal), 2 * step));
        if (path->status != KINE_OK) return false; // which also bounds this loop

        bool turned = will_turn && !has_reached(path, goal) && has_reached(path, turn);
        if (turned) step = close_in(path, &start, step, turn);
        if (has_reached(path, goal)) {
            close_in(path, &start, step, goal);
            return true;
        }
        if (turned) return false;
    }
    return false;
}

void kine_path_to_time(kine_path *path, double t) {
    while (path->status == KINE_OK && path->t < t) {
        double left = t - path->t;
        if (kine_path_advance(path, left) == left && path->status == KINE_OK) path->t = t;
    }
}

bool kine_path_to_turn(kine_path *path, kine_axis axis) {
    double heading = sign(velocity(path, axis));
    if (heading == 0 || final_heading(path, axis) != -heading) return false;
    return march(path, (Goal){.axis = axis, .is_turn = true, .heading = heading});
}

bool kine_path_to_level(kine_path *path, kine_axis axis, double level) {
    if (position(path, axis) == level) return true;
    Goal goal = {.axis = axis, .level = level, .heading = sign(level - position(path, axis))};
    if (goal.heading == 0) return false; // NaN
    if (sign(velocity(path, axis)) != goal.heading) {
        if (final_heading(path, axis) != goal.heading) return false;
        kine_path_to_turn(path, axis);
    }
    return path->status == KINE_OK && march(path, goal);
}
