// The stretch of one jump that is high enough to have a hurdle under it.
#ifndef KINE_HURDLES_ARC_H
#define KINE_HURDLES_ARC_H

#include "kine/core/air.h"
#include "kine/hurdles/contact.h"

// One approach in each lane.
typedef struct {
    Lanes speed; // m/s
    Lanes top;   // m: the hurdle's height and the margin
    Lanes reach; // m: see contact_distance
    Lanes dt;    // s; 0 for the true path
    Air air;
} Approach;

// Measured from the take-off, the runner is too low up to `rise`, and again from `fall` on. Both
// are NaN if it is never high enough.
typedef struct {
    Lanes rise, fall; // m
    Lanes status;
    Lanes frames, last_speed; // in a frame loop: how many it took, and vx after the last
} Arc;

// kine_is_failure(), for lanes.
KINE_INLINE Mask has_failed(Lanes status) {
    return (status != (double)KINE_OK) & (status < (double)KINE_OVERSHOOTS);
}

KINE_INLINE Approach load_approach(const kine_approach_columns *c, size_t i, size_t count) {
    return (Approach){
        lanes_load(c->speed, i, count),
        lanes_load(c->hurdle_height, i, count) + lanes_load(c->margin, i, count),
        (lanes_load(c->thickness, i, count) + lanes_load(c->body_width, i, count)) / 2.0,
        c->in_frames ? lanes_load(c->dt, i, count) : lanes_of(0), air_load(&c->air, i, count)};
}

KINE_INLINE Mask approach_is_nan(const Approach *a) {
    return lanes_is_nan(a->speed + a->top + a->reach + a->dt) | air_is_nan(&a->air);
}

// When a jump in vacuum passes the top on its way up and down, in s; NaN if it never does.
typedef struct {
    Lanes up, down;
} Crossings;

// The roots of jump_speed*t - gravity*t^2/2 = top, each in the form that cancels no digits.
KINE_INLINE Crossings vacuum_crossings(Lanes jump_speed, Lanes top, Lanes gravity) {
    Lanes sum = jump_speed + lanes_sqrt(jump_speed * jump_speed - 2.0 * gravity * top);
    return (Crossings){2.0 * top / sum, sum / gravity};
}

// Where the straight line between two frames is at a height.
KINE_INLINE Lanes x_at_height(Body from, Body to, Lanes y) {
    return from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
}

// The window's width, which is negative or NaN if there is no window.
KINE_INLINE Lanes spare_length(Lanes rise, Lanes fall, Lanes reach) {
    return (fall - reach) - (rise + reach);
}

// One true arc, from a take-off without NaN: in closed form in vacuum, and else solved. Returns its
// status.
int kine_true_arc(kine_state start, kine_air air, double top, kine_tolerance tolerance,
                  double *rise, double *fall);

// Element i's arc by a game's own loop, and its speed as that holds it, which is NaN if the jump is
// not known. Returns its status.
int kine_own_arc(const kine_batch *batch, const kine_window_args *args, size_t i, double *speed,
                 double *rise, double *fall);

#endif
