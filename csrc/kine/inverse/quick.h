// The quick searches, for linear and uniform air: Newton's method in the launch and the time.
//
// A search asks for a shot, reads its arrival, and asks for the next: rough ones until it is near,
// and then a fine one. Converging does not prove a root to be the one wanted, so each search also
// checks the signs that tell them apart. It gives up whenever in doubt, and the careful one is
// used.
//
// Each lane has a search of its own. One that has ended is worked on with the rest, but fires no
// more shots, and its answer is left alone.
#ifndef KINE_QUICK_H
#define KINE_QUICK_H

#include "kine/inverse/shots.h"

enum { MOST_SHOTS = 24 }; // for one root

// Newton's step, as a share of the unknowns, below which the next shot is a fine one, and below
// which a fine one is the last. What is left after that step is of the order of its square.
static const double NEAR = 3e-3, DONE = 5e-6;

// NaN where there is none.
typedef struct {
    Vector velocity;
    Lanes time;
} Launch;

typedef struct {
    Air air;
    Vector target;
    Lanes apex;
    Lanes speed;      // of the launch: given, or the latest guess
    Vector direction; // likewise
    Shot shot;
    int shots; // fired on this leg

    Mask is_open, is_answered; // neither, if it gave up
    Launch answer;
    Launch low;    // KINE_AIM: the first root, once `answer` is the second
    Lanes height;  // KINE_ENVELOPE
    Mask in_doubt; // KINE_REQUIRED_SPEED: whether the answer is the least
    int leg;       // a search may have two, such as one for each root

    union {
        struct { // For the searches that turn the launch: see quick_ring.h.
            Lanes bend, turn, wait, twist;
            Vector normal;
        } last;
        struct { // For a given apex, whose shots go to the apex and to the target by turns.
            Lanes other_time, miss, shift;
            Vector gradient;
        } lob;
    };
} Search;

// ------------------------------------------------------------------------------------ arithmetic

KINE_INLINE Lanes dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
KINE_INLINE Lanes cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
KINE_INLINE Vector times(Lanes k, Vector a) { return (Vector){k * a.x, k * a.y}; }
KINE_INLINE Vector minus(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y}; }
KINE_INLINE Vector left_of(Vector a) { return (Vector){-a.y, a.x}; }
KINE_INLINE Vector plus_times(Vector a, Lanes k, Vector b) {
    return (Vector){a.x + k * b.x, a.y + k * b.y};
}

// All of these keep a NaN, so that a search that meets one gives up.
KINE_INLINE Lanes at_least(Lanes a, double least) { return lanes_max(lanes_of(least), a); }
KINE_INLINE Lanes at_most(Lanes a, double most) { return lanes_min(lanes_of(most), a); }
KINE_INLINE Lanes clamp(Lanes a, Lanes least, Lanes most) {
    return lanes_min(most, lanes_max(least, a));
}
KINE_INLINE Lanes within(Lanes a, double least, double most) {
    return at_most(at_least(a, least), most);
}
KINE_INLINE Lanes larger(Lanes a, Lanes b) {
    return lanes_select(lanes_is_nan(a), a, lanes_max(a, b));
}

// (exp(z) - 1)/z, roughly: by how much quadratic drag over z of its lengths raises a speed or a
// time.
static Lanes stretch(Lanes z) {
    return lanes_select(z < 1e-3, lanes_of(1), (lanes_exp(at_most(z, 20)) - 1.0) / z);
}

// --------------------------------------------------------------------------- how a search goes on

KINE_INLINE void give_up(Search *s, Mask where) { s->is_open &= mask_not(where); }

// Ends these searches with the answer that they have, which at first is that there is none.
KINE_INLINE void conclude(Search *s, Mask where) {
    s->is_answered |= s->is_open & where;
    s->is_open &= mask_not(where);
}

// Ends the searches that have converged. Those that are sure of their root answer with the launch
// that they would have shot next.
KINE_INLINE void settle(Search *s, Mask converged, Mask is_sure, Lanes time) {
    const Mask found = s->is_open & converged & is_sure;
    lanes_set_where(found, &s->answer.velocity.x, s->shot.velocity.x);
    lanes_set_where(found, &s->answer.velocity.y, s->shot.velocity.y);
    lanes_set_where(found, &s->answer.time, time);
    conclude(s, found);
    give_up(s, converged);
}

// Decides what follows a shot that called for a step of this size.
KINE_INLINE void go_on(Search *s, Lanes step, Lanes near) {
    s->shot.is_fine = step < near;
    give_up(s, lanes_is_nan(step));
}

// Opens answered searches again, when all have ended, for the second part of their work.
KINE_INLINE void reopen(Search *s, Mask where) {
    s->is_open = s->is_answered & where;
    s->is_answered &= mask_not(where);
    s->shot.is_fine &= mask_not(where);
    s->shots = 0;
}

// ---------------------------------------------------------------------------------- sensitivity

// The whole sensitivity of a shot to its launch velocity, from one nudge. The other comes free: to
// launch with the velocity that a shot has a moment later is to fly the same path a moment ahead.
typedef struct {
    Vector along_x, along_y; // what a unit of vx, and of vy, does to the position
} Sensitivity;

KINE_INLINE Vector launch_acceleration(const Air *air, Vector v) {
    return acceleration_in(KINE_LAW_UNIFORM, air, (Vector){v.x - air->wind, v.y}, lanes_of(0));
}

KINE_INLINE Sensitivity sensitivity_of(const Search *s, const Arrival *at) {
    const Vector nudge = s->shot.nudge, a = launch_acceleration(&s->air, s->shot.velocity);
    const Vector ahead = minus(at->v, s->shot.velocity);
    const Lanes k = 1.0 / cross(nudge, a);
    return (Sensitivity){plus_times(times(k * a.y, at->dp), -k * nudge.y, ahead),
                         plus_times(times(-k * a.x, at->dp), k * nudge.x, ahead)};
}

// The change of launch velocity that moves the arrival by `shift`.
KINE_INLINE Vector launch_change(Sensitivity m, Vector shift) {
    const Lanes k = 1.0 / cross(m.along_x, m.along_y);
    return (Vector){k * cross(shift, m.along_y), k * cross(m.along_x, shift)};
}

#endif
