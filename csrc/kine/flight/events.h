// Finds the apex or the landing inside a step: a guess from a cubic, one real step to there, and a
// small correction.
#ifndef KINE_EVENTS_H
#define KINE_EVENTS_H

#include "kine/flight/stream.h"

typedef enum { APEX, LANDING } Event;

// The time until y = 0 on the way down, under a constant acceleration; negative if that is past.
KINE_INLINE Lanes time_to_ground(Lanes y, Lanes vy, Lanes ay) {
    Lanes fall_speed = lanes_sqrt(vy * vy - 2.0 * ay * y);
    Mask rises = vy > 0.0;
    return lanes_select(rises, vy + fall_speed, 2.0 * y) /
           lanes_select(rises, -ay, fall_speed - vy);
}

// Hermite's cubic y0 + v0*s + c2*s^2 + c3*s^3 meets y and its slope at both ends, s = 0 and 1.
KINE_INLINE Lanes guess_event(Event event, const Bracket *b) {
    Lanes y0 = b->start.y, rise = b->end_y - y0;
    Lanes v0 = b->start.u.y * b->length, v1 = b->end_uy * b->length;
    Lanes c2 = 3.0 * rise - 2.0 * v0 - v1, c3 = v0 + v1 - 2.0 * rise;
    if (event == APEX) return b->length * v0 / (lanes_sqrt(c2 * c2 - 3.0 * c3 * v0) - c2);

    Lanes s = time_to_ground(y0, v0, 2.0 * (rise - v0));
    Lanes y = y0 + s * (v0 + s * (c2 + s * c3)), v = v0 + s * (2.0 * c2 + 3.0 * s * c3);
    return b->length * (s + time_to_ground(y, v, 2.0 * c2 + 6.0 * s * c3));
}

KINE_INLINE Lanes time_to_event(Event event, Point p, Vector a) {
    return event == APEX ? -p.u.y / a.y : time_to_ground(p.y, p.u.y, a.y);
}

// For SOLVER_GROUPS vectors of flights. `trusted` is false where the guess was too far out for
// the correction, whose error goes as the cube of its length.
KINE_INLINE void locate_events(Event event, const Air *air, const Bracket *brackets,
                               Lanes longest_correction, Point *found, Mask *trusted) {
    Vector u[SOLVER_GROUPS], a[SOLVER_GROUPS];
    Lanes speed[SOLVER_GROUPS], h[SOLVER_GROUPS];
    Increment change[SOLVER_GROUPS];
    EACH(g, SOLVER_GROUPS) {
        u[g] = (Vector){brackets[g].start.u.x, brackets[g].start.u.y};
        speed[g] = brackets[g].speed;
        h[g] = guess_event(event, &brackets[g]);
    }
    dop853_step(SOLVER_GROUPS, air, u, speed, h, change);
    EACH(g, SOLVER_GROUPS) {
        found[g] =
            point_after(brackets[g].start, change[g].mean, change[g].velocity, air[g].wind, h[g]);
        a[g] = acceleration_through_air(&air[g], found[g].u);
    }
    EACH(g, SOLVER_GROUPS) h[g] = 0.5 * time_to_event(event, found[g], a[g]);
    EACH(g, SOLVER_GROUPS) { // the acceleration half-way through the correction
        Vector half_way = {found[g].u.x + a[g].x * h[g], found[g].u.y + a[g].y * h[g]};
        a[g] = acceleration_through_air(&air[g], half_way);
    }
    EACH(g, SOLVER_GROUPS) {
        Lanes rest = time_to_event(event, found[g], a[g]);
        Vector gained = {a[g].x * rest, a[g].y * rest}, mean = {0.5 * gained.x, 0.5 * gained.y};
        found[g] = point_after(found[g], mean, gained, air[g].wind, rest);
        trusted[g] =
            lanes_abs(rest) <= longest_correction * lanes_min(brackets[g].length, found[g].t);
    }
}

#endif
