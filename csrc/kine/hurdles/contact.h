// When a runner hits a hurdle. Widening the hurdle by the runner's box makes the runner a point.
#ifndef KINE_HURDLES_CONTACT_H
#define KINE_HURDLES_CONTACT_H

#include "kine/hurdles.h"

// Where the point (centre, feet) must not be: between front and back, and below top.
typedef struct {
    double front, back, top; // m
} Obstacle;

// The distance between the two centres at which the boxes touch.
static inline double contact_distance(double thickness, double body_width) {
    return (thickness + body_width) / 2;
}

static inline int64_t hurdle_count(const kine_course *course) {
    return (int64_t)course->positions.length;
}

static inline double hurdle_position(const kine_course *course, int64_t index) {
    return index < hurdle_count(course) ? kine_get(course->positions, (size_t)index) : INFINITY;
}

static inline Obstacle obstacle_at(const kine_course *course, int64_t index, double body_width) {
    double centre = hurdle_position(course, index);
    double reach = contact_distance(course->thickness, body_width);
    return (Obstacle){centre - reach, centre + reach, course->hurdle_height};
}

// The second test is for an obstacle of no width, which touching does not get the runner past.
static inline bool is_past(Obstacle obstacle, double x) {
    return x >= obstacle.back && x > obstacle.front;
}

// Whether a race's step of this length calls for KINE_TUNNELS.
static inline bool race_can_tunnel(const kine_event *event, double body_width, double step) {
    double reach = contact_distance(event->course.thickness, body_width);
    return hurdle_count(&event->course) > 0 && event->rules.collision == KINE_PER_FRAME &&
           step >= 2 * reach;
}

static inline double height_between(kine_state left, kine_state right, double x) {
    double share = (x - left.x) / (right.x - left.x);
    return (1 - share) * left.y + share * right.y;
}

static inline bool step_hits(Obstacle o, kine_collision collision, kine_state from, kine_state to) {
    if (collision == KINE_PER_FRAME) return to.y < o.top && to.x > o.front && to.x < o.back;
    if (from.y >= o.top && to.y >= o.top) return false;
    kine_state left = from.x <= to.x ? from : to, right = from.x <= to.x ? to : from;
    if (right.x <= o.front || is_past(o, left.x)) return false;
    // A straight line is lowest at one end of the stretch that lies over the obstacle.
    double y_in = left.x >= o.front ? left.y : height_between(left, right, o.front);
    double y_out = right.x <= o.back ? right.y : height_between(left, right, o.back);
    return y_in < o.top || y_out < o.top;
}

#endif
