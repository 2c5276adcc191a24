// Every point at which plain paths of one speed cross one level, as a closed loop.
//
// Below the launch point each angle crosses once, so the loop is the circle of angles. Above it,
// only the angles from `first` to `last` get high enough, and each crosses twice: the loop runs out
// along the downward crossings and back along the upward ones. Either way x is a smooth, periodic
// function of one number, the phase, and the edge of reach is merely its peak.
#ifndef KINE_SWEEP_H
#define KINE_SWEEP_H

#include "kine/inverse/careful.h"

enum { SWEEP_SAMPLES = 16 }; // per full turn of the phase

typedef struct {
    Shooter shooter;
    double speed, level;
    double x;           // what sweep_miss() measures from
    double first, last; // angles
} Sweep;

static inline double apex_over_level(void *context, double angle) {
    const Sweep *s = context;
    return apex_of_shot(&s->shooter, velocity_at(s->speed, angle)) - s->level;
}

// Finds `first` and `last`. Returns false if no shot gets as high as the level.
static inline bool open_sweep(Sweep *s) {
    s->first = 0;
    s->last = KINE_PI;
    if (s->level <= 0) return true;
    kine_function f = {apex_over_level, s};
    kine_sample samples[] = {{0, -s->level}, kine_sample_at(f, KINE_PI / 2), {KINE_PI, -s->level}};
    double roots[6];
    int count = kine_find_roots(f, samples, 3, 0, roots, 6);
    if (count == 0) return false;
    s->first = roots[0];
    s->last = roots[count - 1];
    return true;
}

static inline double sweep_angle(const Sweep *s, double phase) {
    if (s->level < 0) return phase;
    double sine = sin(phase / 2);
    return s->first + (s->last - s->first) * sine * sine;
}

// A shot that only just fails to get there gives its apex, which is where the two crossings meet.
static inline kine_path sweep_crossing(const Sweep *s, double phase) {
    double angle = sweep_angle(s, phase);
    const bool downward = s->level < 0 || sin(phase) >= 0;
    kine_path path = shoot(&s->shooter, velocity_at(s->speed, angle));
    if (downward && s->level >= 0) kine_path_to_turn(&path, KINE_Y);
    if (!downward || path.state.y > s->level) kine_path_to_level(&path, KINE_Y, s->level);
    return noting_failure(&s->shooter, path);
}

static inline double sweep_miss(void *context, double phase) {
    const Sweep *s = context;
    return sweep_crossing(s, phase).state.x - s->x;
}

#endif
