// Works out how the paths of a tile begin, and adds them to a stream.
#ifndef KINE_DEPARTURE_H
#define KINE_DEPARTURE_H

#include "kine/flight/stream.h"
#include "kine/flight/tile.h"

typedef struct {
    unsigned chosen[TILE_GROUPS]; // the lanes that are to go. They need gravity.
    Goal goal[TILE_GROUPS];
} Departures;

KINE_INLINE Point launch_point(const Tile *tile, int g) {
    const Body *launch = &tile->launch[g];
    return (Point){lanes_of(0), launch->x, launch->y, velocity_through_air(&tile->air[g], *launch)};
}

static void send_off(Stream *stream, const Tile *tile, const Departures *departures) {
    const kine_law law = stream->law;
    const kine_tolerance tolerance = stream->tolerance;
    Lanes top_speed[TILE_GROUPS], density[TILE_GROUPS], floors[TILE_GROUPS],
        first_step[TILE_GROUPS];
    STAGE(g, tile->groups) { // What gravity alone would make of it sets the scales.
        const Air *air = &tile->air[g];
        const Goal *goal = &departures->goal[g];
        const Point start = launch_point(tile, g);
        const Lanes gap = gap_of(goal, start), drop = lanes_max(goal->ny * gap, lanes_of(0));
        const Lanes time = time_to_zero(gap, rate_of(goal, air, start), -goal->ny * air->gravity);
        first_step[g] = 1.05 * lanes_select(time > 0.0, time, lanes_of(1e100));
        top_speed[g] = lanes_sqrt(length_squared(start.u) + 2.0 * air->gravity * drop);
    }
    STAGE(g, tile->groups) {
        density[g] = solver_density(law, &tile->air[g], tile->launch[g].y);
        floors[g] = speed_floor(law, &tile->air[g], density[g], top_speed[g], &tolerance);
    }
    STAGE(g, tile->groups) {
        const Lanes scale = length(launch_point(tile, g).u) + floors[g];
        const Lanes longest =
            longest_first_step(&tile->air[g], density[g], scale, lanes_of(tolerance.step_reach));
        first_step[g] = lanes_min(longest, first_step[g]);
    }
    STAGE(g, tile->groups) {
        if (!departures->chosen[g]) continue;
        Flyer f;
        f.air = tile->air[g];
        f.goal = departures->goal[g];
        f.final_rate =
            law == KINE_LAW_GENERAL ? lanes_of(NAN) : gap_rate(&f.goal, f.air.wind, lanes_of(-1));
        f.height = tile->launch[g].y;
        f.vx = tile->launch[g].vx;
        f.floor = floors[g];
        f.steps = f.peaks = lanes_of(0);
        f.outcome = lanes_of(FLYING);
        f.step.start = launch_point(tile, g);
        f.step.length = first_step[g];
        f.widest = lanes_abs(gap_of(&f.goal, f.step.start));
        add_to_stream(stream, departures->chosen[g], first_of_group(tile, g), &f);
    }
}

#endif
