// A tile of flights on their way in: their launches, and the closed forms for those in a vacuum.
#ifndef KINE_TILE_H
#define KINE_TILE_H

#include "kine/core/air.h"
#include "kine/core/elementary.h"
#include "kine/flight.h"
#include "kine/flight/vacuum.h"

typedef struct {
    size_t first, count; // its first element, and the number in the whole batch
    int groups;
    Vector velocity[TILE_GROUPS];
    Lanes height[TILE_GROUPS], gravity[TILE_GROUPS];
    Mask
        ordinary[TILE_GROUPS]; // fit for the lanes: with gravity, and with no extreme or NaN launch
    Mask settled[TILE_GROUPS]; // its results are written
} Tile;

// Fills a tile from element `first` on, and gives its elements KINE_OK for a start.
KINE_INLINE void load_tile(Tile *tile, const kine_batch *batch, size_t first,
                           const kine_launch_columns *launch, const kine_air_columns *air) {
    const size_t left = batch->count - first, size = left < TILE_LANES ? left : TILE_LANES;
    const int groups = (int)((size + KINE_WIDTH - 1) / KINE_WIDTH);
    tile->first = first;
    tile->count = batch->count;
    tile->groups = groups;
    if (batch->status.stride == 1)
        memset(kine_cell(batch->status, first), KINE_OK, size);
    else
        for (size_t i = first; i < first + size; i++) kine_put_status(batch, i, KINE_OK);

    const kine_launch_form form = launch->form;
    Lanes a[TILE_GROUPS], b[TILE_GROUPS];
    Vector *v = tile->velocity;
    tile_load(a, groups, launch->speed_or_vx, tile->first, tile->count);
    tile_load(b, groups, launch->angle_or_vy, tile->first, tile->count);
    tile_load(tile->height, groups, launch->height, tile->first, tile->count);
    tile_load(tile->gravity, groups, air->gravity, tile->first, tile->count);
    if (form != KINE_COMPONENTS) lanes_direction(groups, b, form == KINE_DEGREES, v);
    const double largest_b = form == KINE_COMPONENTS ? INFINITY : LARGEST_LANE_ANGLE;
    STAGE(g, groups) {
        Lanes vx = form == KINE_COMPONENTS ? a[g] : a[g] * v[g].x;
        Lanes vy = form == KINE_COMPONENTS ? b[g] : a[g] * v[g].y;
        v[g] = (Vector){vx, vy};
        tile->ordinary[g] = (vx * vx + vy * vy > 1e-200) & (lanes_abs(b[g]) <= largest_b) &
                            (tile->gravity[g] > 0.0);
    }
}

// Marks the ordinary flights with no drag as settled, and tells whether there are any.
KINE_INLINE bool find_vacuums(Tile *tile, const kine_air_columns *air) {
    Lanes quadratic[TILE_GROUPS], linear[TILE_GROUPS], wind[TILE_GROUPS];
    tile_load(quadratic, tile->groups, air->quadratic_drag, tile->first, tile->count);
    tile_load(linear, tile->groups, air->linear_drag, tile->first, tile->count);
    tile_load(wind, tile->groups, air->wind, tile->first, tile->count);
    Mask any = lanes_of(0) != 0.0;
    STAGE(g, tile->groups) { // 0*wind lets a NaN wind through
        tile->settled[g] = tile->ordinary[g] & (quadratic[g] + linear[g] + 0.0 * wind[g] == 0.0);
        any |= tile->settled[g];
    }
    return mask_any(any);
}

// Writes the vacuum's results for the whole tile. Those not settled are overwritten later.
KINE_INLINE void fly_in_vacuum(Tile *tile, const kine_flight_columns *out) {
    const int groups = tile->groups;
    Lanes time[TILE_GROUPS], range[TILE_GROUPS], apex[TILE_GROUPS], apex_time[TILE_GROUPS];
    Lanes speed[TILE_GROUPS], angle[TILE_GROUPS];
    Vector impact[TILE_GROUPS];
    STAGE(g, groups)
        speed[g] = vacuum_fall_speed(tile->height[g], tile->velocity[g].y, tile->gravity[g]);
    STAGE(g, groups) {
        Vector v = {tile->velocity[g].x, tile->velocity[g].y};
        VacuumFlight flight = vacuum_flight_from(speed[g], tile->height[g], v, tile->gravity[g]);
        time[g] = flight.time;
        range[g] = flight.range;
        apex[g] = flight.apex;
        apex_time[g] = flight.apex_time;
        impact[g] = (Vector){flight.impact.x, flight.impact.y};
        tile->settled[g] &= flight.lands;
    }
    lanes_angle(groups, impact, angle);
    const double angle_unit = kine_angle_out(1, out->degrees);
    STAGE(g, groups) {
        speed[g] = length(impact[g]);
        angle[g] *= angle_unit;
    }
    tile_store(time, groups, out->time, tile->first, tile->count);
    tile_store(range, groups, out->range, tile->first, tile->count);
    tile_store(apex, groups, out->apex, tile->first, tile->count);
    tile_store(apex_time, groups, out->apex_time, tile->first, tile->count);
    tile_store(speed, groups, out->impact_speed, tile->first, tile->count);
    tile_store(angle, groups, out->impact_angle, tile->first, tile->count);
}

#endif
