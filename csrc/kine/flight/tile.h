// A tile of paths on their way in, and the route that each takes, by its own numbers alone.
#ifndef KINE_TILE_H
#define KINE_TILE_H

#include "kine/core/air.h"
#include "kine/core/elementary.h"

// Each kine_law has a route of its own in the lanes. This one is for whatever is out of the
// ordinary, which is followed alone and with care.
enum { CAREFUL_ROUTE = KINE_LAW_GENERAL + 1 };

typedef struct {
    size_t first, count; // its first element, and the number in the whole batch
    int groups;
    Body launch[TILE_GROUPS];
    Air air[TILE_GROUPS];
    Lanes air_route[TILE_GROUPS], route[TILE_GROUPS]; // by the air alone, and by all
} Tile;

// Air that is the same for the whole batch is still there from the first tile.
KINE_INLINE void load_air(Tile *tile, const kine_air_columns *air) {
    bool is_new = false;
    Lanes field[TILE_GROUPS];
#define KINE_FIELD(name)                                                                           \
    if (tile->first == 0 || air->name.stride != 0) {                                               \
        tile_load(field, tile->groups, air->name, tile->first, tile->count);                       \
        EACH(g, tile->groups) tile->air[g].name = field[g];                                        \
        is_new = true;                                                                             \
    }
    KINE_AIR_FIELDS(KINE_FIELD)
#undef KINE_FIELD
    if (!is_new) return;
    STAGE(g, tile->groups) {
        const Air *own = &tile->air[g];
        const Mask ordinary = (own->gravity > 0.0) & mask_not(air_is_nan(own));
        tile->air_route[g] = lanes_select(ordinary, law_of(own), lanes_of(CAREFUL_ROUTE));
    }
}

// Fills a tile from element `first` on.
KINE_INLINE void load_tile(Tile *tile, const kine_batch *batch, size_t first,
                           const kine_launch_columns *launch, const kine_air_columns *air) {
    const size_t left = batch->count - first, size = left < TILE_LANES ? left : TILE_LANES;
    const int groups = (int)((size + KINE_WIDTH - 1) / KINE_WIDTH);
    tile->first = first;
    tile->count = batch->count;
    tile->groups = groups;

    const kine_launch_form form = launch->form;
    Lanes a[TILE_GROUPS], b[TILE_GROUPS], height[TILE_GROUPS];
    Vector direction[TILE_GROUPS];
    tile_load(a, groups, launch->speed_or_vx, first, tile->count);
    tile_load(b, groups, launch->angle_or_vy, first, tile->count);
    tile_load(height, groups, launch->height, first, tile->count);
    load_air(tile, air);
    if (form != KINE_COMPONENTS) lanes_direction(groups, b, form == KINE_DEGREES, direction);
    const double largest_b = form == KINE_COMPONENTS ? INFINITY : LARGEST_LANE_ANGLE;
    STAGE(g, groups) {
        Lanes vx = form == KINE_COMPONENTS ? a[g] : a[g] * direction[g].x;
        Lanes vy = form == KINE_COMPONENTS ? b[g] : a[g] * direction[g].y;
        tile->launch[g] = (Body){lanes_of(0), height[g], vx, vy};
        // The stream holds vx as ux + wind, which a far stronger wind would leave with few digits.
        Lanes route = tile->air_route[g], wind = tile->air[g].wind, squared = vx * vx + vy * vy;
        Mask mild_wind = (route < (double)KINE_LAW_UNIFORM) | (wind * wind < 1e6 * squared);
        Mask ordinary = (squared > 1e-200) & (lanes_abs(b[g]) <= largest_b) & mild_wind &
                        mask_not(lanes_is_nan(height[g]));
        tile->route[g] = lanes_select(ordinary, route, lanes_of(CAREFUL_ROUTE));
    }
}

KINE_INLINE size_t first_of_group(const Tile *tile, int g) {
    return tile->first + (size_t)g * KINE_WIDTH;
}

// The lanes of group g that hold an element which takes `route`.
KINE_INLINE unsigned lanes_on_route(const Tile *tile, int g, int route) {
    const int filled = lanes_filled(first_of_group(tile, g), tile->count);
    return mask_bits(tile->route[g] == (double)route) & ((1U << filled) - 1);
}

// Sends the lanes of group g that were on `route`, but are not `done`, on the careful one.
KINE_INLINE void pass_on(Tile *tile, int g, int route, Mask done) {
    Mask left = (tile->route[g] == (double)route) & mask_not(done);
    tile->route[g] = lanes_select(left, lanes_of(CAREFUL_ROUTE), tile->route[g]);
}

// The routes that the tile's elements take, a bit each.
KINE_INLINE unsigned routes_in(const Tile *tile) {
    Lanes simplest = tile->route[0], hardest = tile->route[0];
    EACH(g, tile->groups) {
        simplest = lanes_min(simplest, tile->route[g]);
        hardest = lanes_max(hardest, tile->route[g]);
    }
    unsigned routes = 0;
    for (int route = 0; route <= CAREFUL_ROUTE; route++)
        routes |= (unsigned)mask_any((simplest <= (double)route) & (hardest >= (double)route))
                  << route;
    return routes;
}

// The tolerance of the careful route, whose paths are often the sensitive ones.
KINE_INLINE kine_tolerance careful_tolerance(double rtol) {
    return kine_tolerance_for(fmax(rtol / 50, 1e-14));
}

#endif
