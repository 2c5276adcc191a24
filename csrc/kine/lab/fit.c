// Setting each fit up, and reading its results off.
#include "kine/lab/problem.h"

#define BIT(parameter) (1U << KINE_FIT_##parameter)
#define FORCES (BIT(QUADRATIC_DRAG) | BIT(LINEAR_DRAG) | BIT(LIFT))

// Fills in what the rows say of a problem. Returns whether they are enough for its unknowns.
static bool survey(Problem *problem) {
    const int axes = problem->track.has_x ? 2 : 1;
    int unknowns = 0;
    size_t times = 0;
    for (int i = 0; i < PARAMETERS; i++) unknowns += is_unknown(problem, i);
    for (size_t j = 0; j < problem->track.rows; j++) {
        const Row row = row_at(&problem->track, j);
        if (is_missing(row)) continue;
        if (problem->present++ == 0) problem->first = j, problem->origin = row;
        const Row origin = problem->origin;
        times += times == 0 || row.t - origin.t > problem->duration;
        problem->last = j;
        problem->duration = fmax(problem->duration, row.t - origin.t);
        problem->extent = fmax(problem->extent, fabs(row.x - origin.x) + fabs(row.y - origin.y));
        problem->weights += axes * row.weight * row.weight;
    }
    if (problem->extent == 0) problem->extent = 1;
    const bool curves = problem->unknown >= BIT(GRAVITY);
    return coordinates_of(problem) > unknowns && times * axes >= (size_t)unknowns &&
           times >= (curves ? 3U : 2U);
}

// Data that are no flight at all can give a guess that blows up. The second start has no drag.
static bool search(const Problem *problem, Throw *best, Squares *squares) {
    Throw given = *best;
    *best = kine_guess(problem, given);
    if (kine_settle(problem, best, squares)) return true;
    Problem plain = *problem;
    plain.unknown &= ~FORCES;
    for (int i = 0; i < PARAMETERS; i++)
        if (is_unknown(problem, i)) given.p[i] = 0;
    Throw vacuum = given;
    vacuum.p[KINE_FIT_QUADRATIC_DRAG] = vacuum.p[KINE_FIT_LINEAR_DRAG] = 0;
    vacuum.p[KINE_FIT_LIFT] = 0;
    *best = kine_guess(&plain, vacuum);
    for (int i = KINE_FIT_QUADRATIC_DRAG; i <= KINE_FIT_LIFT; i++) best->p[i] = given.p[i];
    return kine_settle(problem, best, squares);
}

// Beyond a right angle, a tilt is a negative gravity. If gravity is held, the tilt stops there.
static bool limit_tilt(const Problem *problem, Throw *best, Squares *squares) {
    double *tilt = &best->p[KINE_FIT_TILT];
    if (!is_unknown(problem, KINE_FIT_TILT)) return true;
    *tilt = remainder(*tilt, 2 * KINE_PI);
    if (fabs(*tilt) > KINE_PI / 2 && is_unknown(problem, KINE_FIT_GRAVITY)) {
        *tilt -= copysign(KINE_PI, *tilt);
        best->p[KINE_FIT_GRAVITY] *= -1;
        if (!kine_settle(problem, best, squares)) return false; // a wind has turned with the axes
    }
    if (fabs(*tilt) <= KINE_PI / 2) return true;
    Problem held = *problem;
    held.unknown &= ~BIT(TILT);
    *tilt = copysign(KINE_PI / 2, *tilt);
    return search(&held, best, squares) && kine_compare(problem, best, squares);
}

typedef struct {
    double parameters[PARAMETERS], speed, angle;
} Numbers;

static void put_numbers(const kine_fit_columns *columns, size_t i, Numbers n, bool degrees) {
    n.parameters[KINE_FIT_TILT] = kine_angle_out(n.parameters[KINE_FIT_TILT], degrees);
    for (int k = 0; k < PARAMETERS; k++) kine_put(columns->parameters[k], i, n.parameters[k]);
    kine_put(columns->speed, i, n.speed);
    kine_put(columns->angle, i, kine_angle_out(n.angle, degrees));
}

static void put_nothing(const kine_fit_args *args, size_t i) {
    Numbers none = {.speed = NAN, .angle = NAN};
    for (int k = 0; k < PARAMETERS; k++) none.parameters[k] = NAN;
    put_numbers(&args->value, i, none, false);
    put_numbers(&args->error, i, none, false);
    kine_put(args->wind, i, NAN);
    kine_put(args->scale_height, i, NAN);
    kine_put(args->t0, i, NAN);
    kine_put(args->rms, i, NAN);
    kine_put(args->correlation, i, NAN);
    kine_put_count(args->pair, i, 0);
}

static void put_estimates(const kine_fit_args *args, size_t i, const Problem *problem,
                          const Throw *best, const Squares *squares) {
    double covariance[PARAMETERS][PARAMETERS] = {{0}}, correlation[PARAMETERS][PARAMETERS] = {{0}};
    kine_covariance(squares, covariance, correlation);
    const double spare = coordinates_of(problem) - squares->unknowns;
    const double scatter = problem->track.has_sigma ? 1 : sqrt(squares->squares / spare);

    Numbers value = {0}, error = {0};
    int place[PARAMETERS] = {0};
    double strongest = 0;
    int64_t pair = 0;
    for (int k = 0, n = 0; k < PARAMETERS; k++) {
        value.parameters[k] = best->p[k];
        if (!is_unknown(problem, k)) continue;
        place[k] = n;
        error.parameters[k] = isinf(covariance[n][n]) ? INFINITY : scatter * sqrt(covariance[n][n]);
        for (int other = KINE_FIT_GRAVITY; other < k; other++) {
            const double r = is_unknown(problem, other) ? correlation[n][place[other]] : 0;
            if (fabs(r) > fabs(strongest)) strongest = r, pair = (1 << k) | (1 << other);
        }
        n++;
    }

    // The errors of the speed and of the angle are the velocity's, along it and across it.
    const double vx = best->p[KINE_FIT_VX0], vy = best->p[KINE_FIT_VY0];
    value.speed = hypot(vx, vy);
    value.angle = atan2(vy, vx);
    const double c = cos(value.angle), s = sin(value.angle);
    const double ex = error.parameters[KINE_FIT_VX0], ey = error.parameters[KINE_FIT_VY0];
    const double shared =
        2 * c * s * ex * ey * correlation[place[KINE_FIT_VX0]][place[KINE_FIT_VY0]];
    error.speed = sqrt(c * c * ex * ex + s * s * ey * ey + shared);
    if (problem->track.has_x)
        error.angle = sqrt(s * s * ex * ex + c * c * ey * ey - shared) / value.speed;

    put_numbers(&args->value, i, value, args->degrees);
    put_numbers(&args->error, i, error, args->degrees);
    if (!is_unknown(problem, KINE_FIT_TILT)) // to the last bit, in degrees too
        kine_put(args->value.parameters[KINE_FIT_TILT], i, kine_get(args->tilt, i));
    kine_put(args->wind, i, problem->wind);
    kine_put(args->scale_height, i, problem->scale_height);
    kine_put(args->t0, i, problem->origin.t);
    kine_put(args->correlation, i, strongest);
    kine_put_count(args->pair, i, pair);
}

static int fit_one(const kine_batch *batch, const kine_fit_args *args, size_t i) {
    const kine_air air = kine_get_air(&args->air, i);
    const double tilt = in_radians(kine_get(args->tilt, i), args->degrees);
    const kine_column x = kine_series(args->x_residual, i), y = kine_series(args->y_residual, i);
    Problem problem = {.batch = batch,
                       .track = track_at(&args->tracks, kine_get(args->track, i)),
                       .wind = air.wind,
                       .scale_height = air.scale_height,
                       .unknown = (unsigned)(args->free_constants & ((1 << PARAMETERS) - 1))};
    problem.unknown |= BIT(X0) | BIT(Y0) | BIT(VX0) | BIT(VY0);
    if (!problem.track.has_x) problem.unknown &= ~(BIT(X0) | BIT(VX0));
    put_nothing(args, i);
    kine_blank_series(batch, x, 0);
    kine_blank_series(batch, y, 0);

    const bool has_enough = survey(&problem);
    const bool has_room = x.length >= problem.track.rows && y.length >= problem.track.rows;
    if (kine_air_is_nan(air) || isnan(tilt) || problem.present == 0 || !has_room) return KINE_OK;
    if (!has_enough) return KINE_TOO_FEW_ROWS;
    Throw best = throw_of((kine_state){0}, air, tilt);
    Squares squares;
    if (!search(&problem, &best, &squares) || !limit_tilt(&problem, &best, &squares))
        return KINE_NO_BEST_FIT;
    put_estimates(args, i, &problem, &best, &squares);
    kine_put(args->rms, i, kine_write_residuals(&problem, &best, x, y));
    return KINE_OK;
}

void kine_fit(const kine_batch *batch, const kine_fit_args *args) {
    for (size_t i = 0; i < batch->count && !kine_should_stop(batch); i++)
        kine_put_status(batch, i, fit_one(batch, args, i));
}
