// The careful searches: inverse.h's functions for any shooter, one element at a time. They answer
// what the quick ones (quick.h) cannot take on, or cannot vouch for.
#ifndef KINE_CAREFUL_H
#define KINE_CAREFUL_H

#include "kine/inverse/shooter.h"

kine_aim_angles kine_search_aim(const Shooter *shooter, const Question *q);
double kine_search_optimal_angle(const Shooter *shooter, const Question *q);
double kine_search_envelope(const Shooter *shooter, const Question *q);
double kine_search_speed(const Shooter *shooter, const Question *q);
Answer kine_search_launch(const Shooter *shooter, const Question *q);

// Whichever of those finds this unknown.
Answer kine_search(const Shooter *shooter, const Question *q, kine_unknown unknown);

typedef struct {
    double angle;
    Shot shot;
} Hit;

enum { MOST_HITS = 24 };

// Every angle at which a shot of this speed hits the target. Returns how many it put in `hits`.
int kine_scan_angles(const Shooter *shooter, const Question *q, double speed, Hit *hits);

// ------------------------------------------------------------------------------ a game's own loop

// Finds element i's answer, given a shooter that has all but the loop.
Answer kine_search_by_program(const kine_solve_args *args, size_t i, Shooter shooter, Question q);

// Moves the angle or the speed that was found just off a jump of the path, to the side that hits.
// NaN if neither does.
double kine_step_aside(const Shooter *shooter, const Question *q, kine_unknown unknown,
                       double value);

// The slowest launch that is seen to do all that is asked: `newton`, or one found by halving.
Answer kine_launch_by_halving(const Shooter *shooter, const Question *q, Answer newton);

#endif
