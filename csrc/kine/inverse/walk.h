// A true path, piece by piece. In each piece x and y go one way only, and the direction changes
// little, so that nothing can hide in it.
#ifndef KINE_WALK_H
#define KINE_WALK_H

#include "kine/inverse/shooter.h"

typedef struct {
    const kine_path *step; // the start of the solver's step that holds the piece
    kine_path from, to;
} Piece;

// Follows a shot until the time `until`, or until `visit` returns false. `size` is a length that
// matters to the caller, in m. Returns false if it fails, which sets the shooter's status.
bool kine_walk(const Shooter *shooter, Velocity launch, double size, double until,
               bool (*visit)(void *context, const Piece *piece), void *context);

// Where in a piece `gauge`, whose sign differs at its ends, is zero. The time is right to `share`
// of the piece's length.
kine_path kine_locate(const Piece *piece, double (*gauge)(const void *context, kine_state state),
                      const void *context, double share);

#endif
