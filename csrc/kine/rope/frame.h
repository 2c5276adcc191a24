// One frame of the rope: the four schemes, each written once for every arithmetic.
//
// The file that includes this has defined the number vocabulary:
//
//   Number, Scalar      KINE_WIDTH numbers side by side, with + - * and comparisons; one of them
//   LIMIT               the greatest size that the state may have
//   number_of(n)        a small constant
//   size_of(a)          |a|
//   pick(mask, a, b)    a where the mask is true, else b
//   quotient(a, b, r)   a/b for b > 0, rounded by r if numbers are whole; harmless for b = 0
//   root(a)             the square root, rounded down if numbers are whole; harmless for a < 0
//   hold(a, &largest)   a, as a value to keep; `largest` passes LIMIT for good if it is too big
//
// Only values that have been through hold() are multiplied, so no product can overflow.
#ifndef KINE_ROPE_FRAME_H
#define KINE_ROPE_FRAME_H

#include "kine/rope.h"

enum { GROUPS = 4 };

// One rope in each lane. Velocities are per frame, and accelerations per frame squared.
typedef struct {
    Number length, gravity, pull, stiffness, kick, one;
    Number x, y, vx, vy;
    Number px, py;    // the position one frame ago
    Number largest;   // for hold()
    Number stretched; // not 0 once a pull-back has given up
    Number pulls;     // in the last frame
    Mask taut, crossed;
} Rope;

KINE_INLINE Number squared(Number x, Number y) { return x * x + y * y; }

KINE_INLINE Mask is_outside(const Rope *r) { return squared(r->x, r->y) > r->length * r->length; }

KINE_INLINE void move_to(Rope *r, Number x, Number y) {
    r->x = hold(x, &r->largest);
    r->y = hold(y, &r->largest);
}

// Step 1: a free fall, velocity first.
KINE_INLINE void fall(Rope *r) {
    r->vy -= r->gravity;
    r->px = r->x;
    r->py = r->y;
    move_to(r, r->x + r->vx, r->y + r->vy);
}

// Step 2, "pullback": small steps toward the pivot, until the bob is inside. No square root.
KINE_INLINE void pull_back(Rope *ropes, kine_rounding rounding) {
    const Number zero = number_of(0);
    Number ux[GROUPS], uy[GROUPS];
    Mask outside[GROUPS];
    EACH(g, GROUPS) {
        Rope *r = &ropes[g];
        ux[g] = quotient(-r->x * r->pull, r->length, rounding);
        uy[g] = quotient(-r->y * r->pull, r->length, rounding);
        outside[g] = r->taut;
        r->pulls = zero;
    }
    for (int pull = 0; pull < KINE_MAX_PULLS; pull++) {
        unsigned any_outside = 0;
        EACH(g, GROUPS) {
            Rope *r = &ropes[g];
            move_to(r, pick(outside[g], r->x + ux[g], r->x), pick(outside[g], r->y + uy[g], r->y));
            r->pulls += pick(outside[g], number_of(1), zero);
            outside[g] = is_outside(r);
            any_outside |= mask_bits(outside[g]);
        }
        if (!any_outside) return;
    }
    EACH(g, GROUPS) ropes[g].stretched = pick(outside[g], number_of(1), ropes[g].stretched);
}

// Step 2, "project": straight onto the circle, along the new radius d.
KINE_INLINE void project(Rope *r, Mask where, Number d, kine_rounding rounding) {
    r->x = pick(where, quotient(r->x * r->length, d, rounding), r->x);
    r->y = pick(where, quotient(r->y * r->length, d, rounding), r->y);
}

KINE_INLINE Number radius(const Rope *r) { return root(squared(r->x, r->y)); }

// Step 2, "shake": onto the circle along the previous radius d, which is how the tension really
// pointed. t is how far the bob has moved across that radius, and s how far too much along it.
KINE_INLINE void shake(Rope *ropes, kine_rounding rounding) {
    const Number zero = number_of(0);
    Number d[GROUPS], t[GROUPS], s[GROUPS];
    Mask solved[GROUPS];
    EACH(g, GROUPS) d[g] = root(squared(ropes[g].px, ropes[g].py));
    EACH(g, GROUPS) {
        const Rope *r = &ropes[g];
        t[g] = quotient(r->x * r->py - r->y * r->px, d[g], rounding);
        solved[g] = r->taut & (d[g] > zero) & (size_of(t[g]) <= r->length);
        t[g] = pick(solved[g], t[g], zero);
    }
    EACH(g, GROUPS) {
        Rope *r = &ropes[g];
        Number along = quotient(r->x * r->px + r->y * r->py, d[g], rounding);
        Number on_circle = root(r->length * r->length - t[g] * t[g]);
        s[g] = hold(pick(solved[g], along - on_circle, zero), &r->largest);
    }
    EACH(g, GROUPS) {
        Rope *r = &ropes[g];
        move_to(r, pick(solved[g], r->x - quotient(s[g] * r->px, d[g], rounding), r->x),
                pick(solved[g], r->y - quotient(s[g] * r->py, d[g], rounding), r->y));
        Mask no_root = r->taut & mask_not(solved[g]);
        if (mask_any(no_root)) project(r, no_root, radius(r), rounding);
    }
}

// "spring", before step 1: a stretched thread accelerates the bob toward the pivot.
KINE_INLINE void tug(Rope *r, Number d, kine_rounding rounding) {
    r->taut = d > r->length;
    Number stretch = pick(r->taut, d - r->length, number_of(0));
    Number a = hold(quotient(r->stiffness * stretch, r->one, rounding), &r->largest);
    r->vx = pick(r->taut, r->vx - quotient(a * r->x, d, rounding), r->vx);
    r->vy = pick(r->taut, r->vy - quotient(a * r->y, d, rounding), r->vy);
}

// Steps 3 and 4: the velocity is what the bob really moved, plus a kick if it crossed the bottom.
KINE_INLINE void finish(Rope *r) {
    const Number zero = number_of(0);
    Mask leftward = (r->px > zero) & (r->x <= zero), rightward = (r->px < zero) & (r->x >= zero);
    r->crossed = (r->y < zero) & (leftward | rightward);
    Number kick = pick(r->crossed, pick(leftward, -r->kick, r->kick), zero);
    r->vx = hold(r->x - r->px + kick, &r->largest);
    r->vy = hold(r->y - r->py, &r->largest);
}

KINE_INLINE void advance(Rope *ropes, kine_scheme scheme, kine_rounding rounding) {
    Number d[GROUPS];
    if (scheme == KINE_SPRING) {
        EACH(g, GROUPS) d[g] = radius(&ropes[g]);
        EACH(g, GROUPS) tug(&ropes[g], d[g], rounding);
        EACH(g, GROUPS) fall(&ropes[g]);
    } else {
        EACH(g, GROUPS) {
            fall(&ropes[g]);
            ropes[g].taut = is_outside(&ropes[g]);
            if (scheme == KINE_PROJECT) d[g] = radius(&ropes[g]);
        }
    }
    if (scheme == KINE_PULLBACK) pull_back(ropes, rounding);
    if (scheme == KINE_PROJECT)
        EACH(g, GROUPS) project(&ropes[g], ropes[g].taut, d[g], rounding);
    if (scheme == KINE_SHAKE) shake(ropes, rounding);
    EACH(g, GROUPS) finish(&ropes[g]);
}

#endif
