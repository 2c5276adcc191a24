// One frame of the rope: the four schemes, each written once for every arithmetic.
// The file that includes this has chosen one: see numbers/numbers.h.
#ifndef KINE_ROPE_FRAME_H
#define KINE_ROPE_FRAME_H

#include "kine/rope.h"

enum { GROUPS = KINE_WIDTH == 8 ? 8 : 16 }; // the most vectors of ropes that are in flight together

// One rope in each lane. Velocities are per frame, and accelerations per frame squared.
typedef struct {
    Number length, gravity, pull, stiffness, kick, one;
    Number x, y, vx, vy;
    Number px, py;    // the position one frame ago
    Number largest;   // for hold()
    Number stretched; // not 0 once a pull-back has given up
    Number pulls;     // in the last frame
    Mask taut;        // in the last frame
    bool spares_divider;
} Rope;

KINE_INLINE Number root_for(const Rope *r, Number a) {
#ifdef HAS_ROOT_BY_MULTIPLYING
    if (r->spares_divider) return root_by_multiplying(a);
#endif
    (void)r;
    return root(a);
}

KINE_INLINE Number squared(Number x, Number y) {
#ifdef HAS_EXACT_PRODUCTS
    return lanes_mul_add(x, x, y * y);
#else
    return x * x + y * y;
#endif
}

KINE_INLINE Number radius(const Rope *r) { return root_for(r, squared(r->x, r->y)); }
KINE_INLINE Mask is_outside(const Rope *r) { return squared(r->x, r->y) > r->length * r->length; }

KINE_INLINE void move_to(Rope *r, Number x, Number y) {
    r->x = hold(x, &r->largest);
    r->y = hold(y, &r->largest);
}

// "spring", before step 1: a stretched thread accelerates the bob toward the pivot, d away.
KINE_INLINE void tug(Rope *r, Number d, kine_rounding rounding) {
    r->taut = d > r->length;
    Number stretch = pick(r->taut, d - r->length, number_of(0));
    Number a = hold(quotient(r->stiffness * stretch, r->one, rounding), &r->largest);
    r->vx = pick(r->taut, r->vx - quotient(a * r->x, d, rounding), r->vx);
    r->vy = pick(r->taut, r->vy - quotient(a * r->y, d, rounding), r->vy);
}

// Step 1: a free fall, velocity first.
KINE_INLINE void fall(Rope *r) {
    r->px = r->x;
    r->py = r->y;
    move_to(r, r->x + r->vx, r->y + (r->vy - r->gravity));
}

// Step 2, "pullback": small steps toward the pivot, until the bob is inside. No square root.
KINE_INLINE void pull_back(Rope *ropes, int groups, kine_rounding rounding) {
    const Number zero = number_of(0);
    Number ux[GROUPS], uy[GROUPS];
    Mask outside[GROUPS];
    unsigned busy = 0; // a bit for each group that has a bob outside
    EACH(g, groups) {
        Rope *r = &ropes[g];
        ux[g] = quotient(-r->x * r->pull, r->length, rounding);
        uy[g] = quotient(-r->y * r->pull, r->length, rounding);
        r->pulls = zero;
        outside[g] = r->taut;
        busy |= (unsigned)mask_any(outside[g]) << g;
    }
    for (int pull = 0; busy && pull < KINE_MAX_PULLS; pull++) {
        for (unsigned left = busy; left; left &= left - 1) {
            int g = lowest_bit(left);
            Rope *r = &ropes[g];
            move_to(r, r->x + pick(outside[g], ux[g], zero), r->y + pick(outside[g], uy[g], zero));
            r->pulls += pick(outside[g], number_of(1), zero);
            outside[g] = is_outside(r);
            busy ^= (unsigned)!mask_any(outside[g]) << g;
        }
    }
    if (!busy) return;
    EACH(g, groups) ropes[g].stretched = pick(outside[g], number_of(1), ropes[g].stretched);
}

// Step 2, "project": straight onto the circle, along the new radius d.
KINE_INLINE void project(Rope *r, Mask where, Number d, kine_rounding rounding) {
    r->x = pick(where, quotient(r->x * r->length, d, rounding), r->x);
    r->y = pick(where, quotient(r->y * r->length, d, rounding), r->y);
}

// Step 2, "shake": onto the circle along the previous radius d, which is how the tension really
// pointed. t is how far the bob has moved across that radius, and s how far too much along it.
KINE_INLINE void shake(Rope *ropes, int groups, const Number *d, kine_rounding rounding) {
    const Number zero = number_of(0);
    Number t[GROUPS], s[GROUPS];
    Mask solved[GROUPS];
    EACH(g, groups) {
        const Rope *r = &ropes[g];
        t[g] = quotient(r->x * r->py - r->y * r->px, d[g], rounding);
        solved[g] = r->taut & (d[g] > zero) & (size_of(t[g]) <= r->length);
        t[g] = pick(solved[g], t[g], zero);
    }
    EACH(g, groups) {
        Rope *r = &ropes[g];
        Number along = quotient(r->x * r->px + r->y * r->py, d[g], rounding);
        Number on_circle = root_for(r, r->length * r->length - t[g] * t[g]);
        s[g] = hold(pick(solved[g], along - on_circle, zero), &r->largest);
    }
    EACH(g, groups) {
        Rope *r = &ropes[g];
        move_to(r, r->x - pick(solved[g], quotient(s[g] * r->px, d[g], rounding), zero),
                r->y - pick(solved[g], quotient(s[g] * r->py, d[g], rounding), zero));
        Mask no_root = r->taut & mask_not(solved[g]);
        if (mask_any(no_root)) project(r, no_root, radius(r), rounding);
    }
}

// Step 3: the velocity is what the bob really moved.
KINE_INLINE void take_velocity(Rope *r) {
    r->vx = hold_speed(r->x - r->px, &r->largest);
    r->vy = hold_speed(r->y - r->py, &r->largest);
}

// A frame comes in two halves, so that all groups can start their square roots before any needs
// its result. This half returns the radius that the scheme will divide by.
KINE_INLINE Number begin_frame(Rope *r, kine_scheme scheme) {
    if (scheme == KINE_SPRING) return radius(r);
    fall(r);
    r->taut = is_outside(r);
    if (scheme == KINE_SHAKE) return root_for(r, squared(r->px, r->py));
    return scheme == KINE_PROJECT ? radius(r) : r->length;
}

// Up to step 3. Returns a bit for each group in which x may have reached 0: only those need step 4.
KINE_INLINE unsigned end_frame(Rope *ropes, int groups, const Number *d, kine_scheme scheme,
                               kine_rounding rounding) {
    if (scheme == KINE_PULLBACK) pull_back(ropes, groups, rounding);
    if (scheme == KINE_SHAKE) shake(ropes, groups, d, rounding);
    unsigned near_bottom = 0;
    EACH(g, groups) {
        Rope *r = &ropes[g];
        if (scheme == KINE_PROJECT) project(r, r->taut, d[g], rounding);
        if (scheme == KINE_SPRING) {
            tug(r, d[g], rounding);
            fall(r);
        }
        take_velocity(r);
        near_bottom |= (unsigned)mask_any(r->x * r->px <= number_of(0)) << g;
    }
    return near_bottom;
}

// Step 4: a kick for each bob that has crossed the bottom. Returns which have.
KINE_INLINE Mask cross_bottom(Rope *r) {
    const Number zero = number_of(0);
    Mask leftward = (r->px > zero) & (r->x <= zero), rightward = (r->px < zero) & (r->x >= zero);
    Mask crossed = (r->y < zero) & (leftward | rightward);
    r->vx = hold_speed(r->vx + pick(crossed, pick(leftward, -r->kick, r->kick), zero), &r->largest);
    return crossed;
}

KINE_INLINE Lanes stretch_at(Lanes x, Lanes y, Lanes length) {
    return lanes_max(lanes_sqrt(x * x + y * y) - length, lanes_of(0));
}

// A thread's energy over the last frame, in the loop's units, less that of hanging at the thread's
// own length. The stretch before times the stretch after stands for the square: that is the form
// which a frame loop keeps, where the textbook's wobbles with each bounce.
KINE_INLINE Lanes thread_energy(const Rope *r) {
    const Lanes x = (Lanes)r->x, y = (Lanes)r->y, vx = (Lanes)r->vx, vy = (Lanes)r->vy;
    const Lanes length = (Lanes)r->length, k = (Lanes)r->stiffness / (Lanes)r->one;
    const Lanes stretches = stretch_at(x, y, length) * stretch_at(x - vx, y - vy, length);
    return (vx * vx + vy * vy + k * stretches) / 2.0 + (Lanes)r->gravity * (y - vy / 2.0 + length);
}

#endif
