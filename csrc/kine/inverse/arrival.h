// The launches that pass through a target, each with its time of arrival, form a curve in
// (vx, vy, t). This finds a point of that curve, and the way along it.
#ifndef KINE_ARRIVAL_H
#define KINE_ARRIVAL_H

#include "kine/inverse/careful.h"

enum { VX, VY, TIME, UNKNOWNS };

typedef struct {
    const Shooter *shooter;
    const Question *q;
    double least_speed; // m/s: changes of velocity are measured against the speed plus this
    double fastest;     // m/s
} Target;

typedef struct {
    double at[UNKNOWNS];
    double scale[UNKNOWNS];   // the size of each
    double tangent[UNKNOWNS]; // of length 1, in units of the scales; it keeps its sense all along
    Shot shot;                // at the time of arrival
} Arrival;

static inline Velocity launch_of(const Arrival *a) { return (Velocity){a->at[VX], a->at[VY]}; }
static inline double speed_of(const Arrival *a) { return hypot(a->at[VX], a->at[VY]); }

// Moves `at` to a point of the curve near by, with the time as it is if `keeps_time`, and fills in
// the rest. Returns false if no shot of the first `tries` hits.
bool kine_arrive(const Target *target, Arrival *a, bool keeps_time, int tries);

#endif
