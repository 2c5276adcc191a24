// Takes each path of a batch along its route. kine_fly() and kine_state_at() both work this way.
#ifndef KINE_ROUTES_H
#define KINE_ROUTES_H

#include "kine/flight/departure.h"

// Only one stream fits on the stack, so each law that needs one has a pass through the batch.
#define FIRST_PASS KINE_LAW_UNIFORM

// Loads the tile that starts at element `first`, and adds the paths of the stream's law to it. In
// the first pass it also takes the routes that need no stream. Returns routes_in() the tile.
typedef unsigned (*TileTaker)(void *job, Stream *stream, size_t first);

KINE_INLINE void take_routes(const kine_batch *batch, double rtol, TileTaker take_tile,
                             void (*deliver)(Stream *), void *job) {
    if (batch->status.stride == 1)
        memset(batch->status.data, KINE_OK, batch->count);
    else
        for (size_t i = 0; i < batch->count; i++) kine_put_status(batch, i, KINE_OK);

    Stream stream; // not zeroed, which would take longer than a flight
    unsigned routes = 1U << FIRST_PASS;
    for (int law = FIRST_PASS; law <= KINE_LAW_GENERAL && (routes >> law & 1U); law++) {
        open_stream(&stream, (kine_law)law, rtol, batch->count, deliver, job);
        for (size_t first = 0; first < batch->count; first += TILE_LANES) {
            if (first % 1024 == 0 && first > 0 && kine_should_stop(batch)) return;
            routes |= take_tile(job, &stream, first);
        }
        close_stream(&stream);
    }
}

#endif
