#include "kine/hurdles/stepped_arc.h"

int kine_true_arc(kine_state start, kine_air air, double top, kine_tolerance tolerance,
                  double *rise, double *fall) {
    const Crossings t = vacuum_crossings(start.vy, top, air.gravity);
    *rise = start.vx * t.up;
    *fall = start.vx * t.down;
    if (!kine_has_drag(air) || isnan(t.down)) return KINE_OK; // drag only makes a jump lower

    *rise = *fall = NAN;
    kine_path path = kine_path_start(start, air, tolerance);
    if (!kine_path_to_level(&path, KINE_Y, top)) return path.status;
    const double up = path.state.x;
    kine_path_to_turn(&path, KINE_Y);
    kine_path_to_level(&path, KINE_Y, top);
    double down = path.state.x;
    if (air.wind < 0) { // on the rest of the way down, it may blow the runner back
        kine_path_to_level(&path, KINE_Y, 0);
        down = fmin(down, path.state.x);
    }
    if (path.status == KINE_OK) {
        *rise = up;
        *fall = down;
    }
    return path.status;
}

int kine_own_arc(const kine_batch *batch, const kine_window_args *args, size_t i, double *speed,
                 double *rise, double *fall) {
    Approach a = load_approach(&args->approach, i, batch->count);
    const kine_air air = air_lane(&a.air, 0);
    kine_state start = {.vx = a.speed, .vy = kine_get(args->jump_speed, i)};
    kine_program program;
    kine_program_open(&program, &args->own);
    const int status = kine_program_start(&program, i, &air, a.dt, &start);
    *speed = a.speed = start.vx;
    const Arc arc =
        stepped_arc(batch, KINE_LAW_VACUUM, args->approach.rules, &a, start.vy, &program);
    *rise = arc.rise;
    *fall = arc.fall;
    return arc.status == KINE_OK ? status : (int)arc.status;
}
