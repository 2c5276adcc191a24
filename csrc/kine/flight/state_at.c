#include "kine/flight.h"

// Returns false if there is no such point.
static bool follow(kine_path *path, double target, bool by_x) {
    if (!kine_state_is_finite(path->state) || kine_air_is_nan(path->air) || isnan(target))
        return false;
    if (by_x) return kine_path_to_level(path, KINE_X, target);
    kine_path_to_time(path, target);
    return true;
}

void kine_state_at(const kine_batch *batch, const kine_state_at_args *args) {
    kine_tolerance tolerance = kine_tolerance_for(args->rtol);
    for (size_t i = 0; i < batch->count; i++) {
        if (i % 64 == 63 && kine_should_stop(batch)) return;
        kine_air air = kine_get_air(&args->air, i);
        kine_path path = kine_path_start(kine_get_launch(&args->launch, i), air, tolerance);
        bool found = !isnan(air.wind) && follow(&path, kine_get(args->target, i), args->by_x);
        kine_put(args->t, i, found ? path.t : NAN);
        kine_put_state(&args->state, i, found ? path.state : kine_no_state());
        kine_put_status(batch, i, path.status);
    }
}
