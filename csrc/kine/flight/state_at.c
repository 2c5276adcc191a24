// One point of each true path: by the vacuum's formula in lanes, or else by following the path.
#include "kine/flight.h"
#include "kine/flight/tile.h"

// Returns false if there is no such point.
static bool follow(kine_path *path, double target, bool by_x) {
    if (!kine_state_is_finite(path->state) || kine_air_is_nan(path->air) || isnan(target))
        return false;
    if (by_x) return kine_path_to_level(path, KINE_X, target);
    kine_path_to_time(path, target);
    return true;
}

static void find_on_path(const kine_batch *batch, const kine_state_at_args *args, size_t i,
                         kine_tolerance tolerance) {
    kine_air air = kine_get_air(&args->air, i);
    kine_path path = kine_path_start(kine_get_launch(&args->launch, i), air, tolerance);
    bool found = !isnan(air.wind) && follow(&path, kine_get(args->target, i), args->by_x);
    kine_put(args->t, i, found ? path.t : NAN);
    kine_put_state(&args->state, i, found ? path.state : kine_no_state());
    kine_put_status(batch, i, path.status);
}

KINE_INLINE void find_in_vacuum(Tile *tile, const kine_state_at_args *args) {
    STAGE(g, tile->groups) {
        size_t i = tile->first + (size_t)g * KINE_WIDTH;
        Vector v = {tile->velocity[g].x, tile->velocity[g].y};
        Lanes target = lanes_load(args->target, i, tile->count);
        Lanes t = args->by_x ? target / v.x + 0.0 : target;
        Body state = vacuum_state(tile->height[g], v, tile->gravity[g], t);
        if (args->by_x) state.x = target;
        lanes_store(args->t, i, tile->count, t);
        body_store(&args->state, i, tile->count, state);
        tile->settled[g] &= (t >= 0.0) & lanes_is_finite(state.y);
    }
}

KINE_KERNEL(kine_state_at) {
    const kine_tolerance tolerance = kine_tolerance_for(args->rtol);
    for (size_t first = 0; first < batch->count; first += TILE_LANES) {
        if (first % 1024 == 0 && first > 0 && kine_should_stop(batch)) return;
        Tile tile;
        load_tile(&tile, batch, first, &args->launch, &args->air);
        if (find_vacuums(&tile, &args->air)) find_in_vacuum(&tile, args);
        STAGE(g, tile.groups) {
            size_t i = first + (size_t)g * KINE_WIDTH;
            if (mask_all(tile.settled[g])) continue;
            for (int lane = 0; lane < lanes_filled(i, batch->count); lane++)
                if (!mask_lane(tile.settled[g], lane))
                    find_on_path(batch, args, i + lane, tolerance);
        }
    }
}
