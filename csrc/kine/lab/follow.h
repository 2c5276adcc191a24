// Follows a throw and its near neighbours through a list of times.
#ifndef KINE_FOLLOW_H
#define KINE_FOLLOW_H

#include "kine/lab.h"

enum { PARAMETERS = KINE_FIT_PARAMETERS, MOST_THROWS = 1 + PARAMETERS };

typedef struct {
    double p[PARAMETERS]; // by kine_fit_parameter; the tilt is in radians
} Throw;

static inline double in_radians(double angle, bool degrees) {
    return degrees ? angle * (KINE_PI / 180) : angle;
}

static inline Throw throw_of(kine_state s, kine_air air, double tilt) {
    return (Throw){
        {s.x, s.y, s.vx, s.vy, air.gravity, air.quadratic_drag, air.linear_drag, air.lift, tilt}};
}

// How far each throw has moved since its start, and its velocity, in the picture's axes.
typedef struct {
    const double *x, *y, *vx, *vy;
} Moved;

typedef struct {
    const Throw *throws;
    int count;
    double wind, scale_height;
    double t0, duration; // when they start, and about how long they are followed
    kine_column times;   // `length` of them, in order; NaNs are passed over
    size_t most_steps;
    void (*visit)(void *context, size_t j, Moved moved); // is called at each time
    void *context;
    bool *arrived; // out: false if a throw blew up, or took more steps than that
} kine_follow_args;

void kine_follow(const kine_batch *batch, const kine_follow_args *args);

#endif
