// The throws go side by side, a lane each, and all take the first one's steps. So the differences
// between them are smooth in their parameters, and serve as derivatives.
//
// They fly in level axes, where the force law holds as it is written. No route by law is taken:
// those count on gravity and drag being positive.
#include "kine/lab/follow.h"

#include "kine/flight/dop853.h"

enum {
    GROUPS = (MOST_THROWS + KINE_WIDTH - 1) / KINE_WIDTH,
    MOST_TRIALS = GROUPS > SOLVER_GROUPS ? GROUPS : SOLVER_GROUPS,
    STEPS_BETWEEN_CHECKS = 4096
};
static const double RTOL = 1e-10;

// In level axes.
typedef struct {
    Vector moved[GROUPS], u[GROUPS]; // since the start, and the velocity through the air
} Motion;

// The throws that fly together.
typedef struct {
    int groups;
    Air air[GROUPS];
    Vector level[GROUPS]; // the level x axis, in the picture
    Lanes height[GROUPS]; // at the start
    Motion now;
    kine_tolerance tolerance;
    Air bound; // the sizes of the first throw's constants, which limit a step
    double speed_floor;
} Bundle;

static void set_lane(Bundle *b, int i, const Throw *from, const kine_follow_args *args) {
    const int g = i / KINE_WIDTH, lane = i % KINE_WIDTH;
    const double *p = from->p, c = cos(p[KINE_FIT_TILT]), s = sin(p[KINE_FIT_TILT]);
    air_set_lane(&b->air[g], lane,
                 (kine_air){.gravity = p[KINE_FIT_GRAVITY],
                            .quadratic_drag = p[KINE_FIT_QUADRATIC_DRAG],
                            .linear_drag = p[KINE_FIT_LINEAR_DRAG],
                            .wind = args->wind,
                            .lift = p[KINE_FIT_LIFT],
                            .scale_height = args->scale_height});
    LANE(b->level[g].x, lane) = c;
    LANE(b->level[g].y, lane) = s;
    LANE(b->height[g], lane) = c * p[KINE_FIT_Y0] - s * p[KINE_FIT_X0];
    LANE(b->now.u[g].x, lane) = c * p[KINE_FIT_VX0] + s * p[KINE_FIT_VY0] - args->wind;
    LANE(b->now.u[g].y, lane) = c * p[KINE_FIT_VY0] - s * p[KINE_FIT_VX0];
}

static void start(Bundle *b, const kine_follow_args *args) {
    *b = (Bundle){.groups = (args->count + KINE_WIDTH - 1) / KINE_WIDTH,
                  .tolerance = kine_tolerance_for(RTOL)};
    for (int i = 0; i < b->groups * KINE_WIDTH; i++)
        set_lane(b, i, &args->throws[i < args->count ? i : 0], args);
    b->bound = b->air[0];
    b->bound.gravity = lanes_abs(b->bound.gravity);
    b->bound.quadratic_drag = lanes_abs(b->bound.quadratic_drag);
    b->bound.linear_drag = lanes_abs(b->bound.linear_drag);

    // With no quadratic drag the solver's floor is endless, and would leave errors unchecked.
    const Lanes fall = args->duration / (1.0 + b->bound.linear_drag * args->duration);
    const Lanes speed = length(b->now.u[0]) + b->bound.gravity * fall;
    const Lanes density = solver_density(KINE_LAW_GENERAL, &b->bound, b->height[0]);
    Lanes least =
        lanes_min(speed_floor(KINE_LAW_GENERAL, &b->bound, density, speed, &b->tolerance), speed);
    b->speed_floor = LANE(least, 0);
}

// Steps of several lengths from the same point. Each time is one step from there, and they are
// taken together, so that the CPU has other work while a square root is under way.
typedef struct {
    int count;
    double h[MOST_TRIALS];
    size_t row[MOST_TRIALS];
    Trial trials[MOST_TRIALS];
    Increment tried[MOST_TRIALS];
} Fan;

// Sets the first step's trials, all but their length, and returns the longest that it may be.
static double prepare(const Bundle *b, Fan *fan) {
    const bool thins = LANE(b->bound.scale_height, 0) != 0;
    EACH(g, b->groups) {
        const Lanes y = b->height[g] + b->now.moved[g].y;
        const Lanes density = thins ? solver_density(KINE_LAW_GENERAL, &b->air[g], y) : lanes_of(1);
        fan->trials[g] =
            (Trial){&b->air[g], b->now.u[g], length(b->now.u[g]), lanes_of(0), y, density};
    }
    const Trial *first = &fan->trials[0];
    Lanes longest = longest_step(KINE_LAW_GENERAL, &b->bound, first->u, first->y, first->density,
                                 first->speed + b->speed_floor, &b->tolerance);
    return LANE(longest, 0);
}

// Returns the square of the last step's error over what is allowed.
static Lanes try_steps(const Bundle *b, Fan *fan) {
    const int trials = fan->count * b->groups;
    EACH(k, fan->count)
        EACH(g, b->groups) {
            fan->trials[k * b->groups + g] = fan->trials[g];
            fan->trials[k * b->groups + g].h = lanes_of(fan->h[k]);
        }
    for (int i = 0; i < trials; i += SOLVER_GROUPS) {
        const int groups = trials - i < SOLVER_GROUPS ? trials - i : SOLVER_GROUPS;
        dop853_step(KINE_LAW_GENERAL, groups, &fan->trials[i], &fan->tried[i], NULL, NULL);
    }
    return error_ratio_squared(&fan->tried[trials - b->groups],
                               fan->trials[0].speed + b->speed_floor, &b->tolerance);
}

static void end_of_step(const Bundle *b, const Fan *fan, int k, Motion *end) {
    EACH(g, b->groups) {
        const Change change = fan->tried[k * b->groups + g].change;
        const Vector u = b->now.u[g], moved = b->now.moved[g];
        end->moved[g] = (Vector){moved.x + (u.x + b->air[g].wind + change.mean.x) * fan->h[k],
                                 moved.y + (u.y + change.mean.y) * fan->h[k]};
        end->u[g] = (Vector){u.x + change.velocity.x, u.y + change.velocity.y};
    }
}

static void show(const Bundle *b, const Motion *m, size_t row, const kine_follow_args *args) {
    Lanes x[GROUPS], y[GROUPS], vx[GROUPS], vy[GROUPS];
    EACH(g, b->groups) {
        const Lanes c = b->level[g].x, s = b->level[g].y, along = m->u[g].x + b->air[g].wind;
        x[g] = c * m->moved[g].x - s * m->moved[g].y;
        y[g] = s * m->moved[g].x + c * m->moved[g].y;
        vx[g] = c * along - s * m->u[g].y;
        vy[g] = s * along + c * m->u[g].y;
    }
    args->visit(args->context, row, (Moved){(double *)x, (double *)y, (double *)vx, (double *)vy});
}

static double time_of(const kine_follow_args *args, size_t row) {
    return kine_get(args->times, row) - args->t0;
}

// Adds a step to each time, from `row` on, that is within `reach` of `now`.
static void gather(Fan *fan, int groups, size_t row, double now, double reach,
                   const kine_follow_args *args) {
    fan->count = 0;
    for (; row < args->times.length && (fan->count + 1) * groups <= MOST_TRIALS; row++) {
        const double h = time_of(args, row) - now;
        if (fabs(h) > reach) return;
        if (isnan(h)) continue;
        fan->h[fan->count] = h;
        fan->row[fan->count++] = row;
    }
}

KINE_KERNEL(kine_follow) {
    Bundle bundle;
    Fan fan = {0};
    start(&bundle, args);
    Motion end = bundle.now;
    double now = 0, next_step = INFINITY;
    *args->arrived = false;
    for (size_t row = 0, steps = 1; steps <= args->most_steps; steps++) {
        while (row < args->times.length && isnan(time_of(args, row))) row++;
        *args->arrived = row == args->times.length;
        if (*args->arrived || !(next_step > 1e-14 * fabs(now))) return;
        if (steps % STEPS_BETWEEN_CHECKS == 0 && kine_should_stop(batch)) return;

        const double reach = fmin(next_step, prepare(&bundle, &fan));
        gather(&fan, bundle.groups, row, now, reach, args);
        const bool has_rows = fan.count > 0;
        if (!has_rows) fan.h[fan.count++] = copysign(reach, time_of(args, row) - now);
        Lanes ratio = try_steps(&bundle, &fan), factor = step_factor(ratio);
        const int last = fan.count - 1;
        const bool stands = LANE(ratio, 0) <= 1;
        next_step = fmax(fabs(fan.h[last]) * LANE(factor, 0), stands && has_rows ? next_step : 0);
        if (!stands) continue;

        EACH(k, fan.count) {
            end_of_step(&bundle, &fan, k, &end);
            if (has_rows) show(&bundle, &end, fan.row[k], args);
        }
        bundle.now = end;
        EACH(g, bundle.groups) // in a long fall ux would become subnormal, which is very slow
            lanes_set_where(lanes_abs(end.u[g].x) < 1e-200, &bundle.now.u[g].x, lanes_of(0));
        now = has_rows ? time_of(args, fan.row[last]) : now + fan.h[last];
        if (has_rows) row = fan.row[last] + 1;
    }
}
