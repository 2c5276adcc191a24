// Finds the point that is wanted of paths that have left a stream, within the step that holds it.
#ifndef KINE_LOCATE_H
#define KINE_LOCATE_H

#include "kine/flight/stream.h"

// Finds the goal, or else the peak, of each path that has ended: a guess from a cubic, one real
// step to there, and a small correction. `trusted` is false where the guess was too far out for
// the correction, whose error goes as the cube of its length.
KINE_INLINE void locate(const Stream *stream, bool to_peak, Point *found, Mask *trusted) {
    const int groups = group_of(stream->count + KINE_WIDTH - 1);
    const kine_law law = stream->law;
    const Flyer *ended = stream->ended;
    const Goal height = {.ny = lanes_of(1)};
    Trial trials[SOLVER_GROUPS];
    Increment tried[SOLVER_GROUPS];
    Vector a[SOLVER_GROUPS];
    Lanes rest[SOLVER_GROUPS];
    STAGE(g, groups) {
        const Bracket *b = to_peak ? &ended[g].peak : &ended[g].step;
        const Goal *goal = to_peak ? &height : &ended[g].goal;
        Span span = {gap_of(goal, b->start), b->end,
                     b->length * rate_of(goal, &ended[g].air, b->start), b->length * b->end_rate};
        trials[g] = trial_of(&ended[g].air, b, b->length * guess_share(span, to_peak));
    }
    solver_step(law, groups, trials, tried);
    STAGE(g, groups) {
        const Point start = to_peak ? ended[g].peak.start : ended[g].step.start;
        found[g] = point_after(start, tried[g].change, ended[g].air.wind, trials[g].h);
        a[g] = (Vector){lanes_of(0), lanes_of(0)};
        rest[g] = lanes_of(0);
    }
    for (int round = 0; round < 2; round++) { // the second has the acceleration half-way
        STAGE(g, groups) {
            const Point p = found[g];
            const Lanes half = 0.5 * rest[g];
            const Vector u = {p.u.x + a[g].x * half, p.u.y + a[g].y * half};
            const Air *air = &ended[g].air;
            const Lanes flux = solver_density(law, air, p.y + p.u.y * half) * length(u);
            const Vector d = deceleration(KINE_LAW_GENERAL, air, u, flux);
            a[g] = (Vector){-d.x, -d.y};
        }
        STAGE(g, groups) {
            const Goal *goal = &ended[g].goal;
            rest[g] = to_peak ? -found[g].u.y / a[g].y
                              : time_to_zero(gap_of(goal, found[g]),
                                             rate_of(goal, &ended[g].air, found[g]),
                                             goal->nx * a[g].x + goal->ny * a[g].y);
        }
    }
    const double longest = 2 * cbrt(stream->tolerance.rtol);
    STAGE(g, groups) {
        const Flyer *f = &ended[g];
        Vector gained = {a[g].x * rest[g], a[g].y * rest[g]};
        Change change = {gained, {0.5 * gained.x, 0.5 * gained.y}};
        found[g] = point_after(found[g], change, f->air.wind, rest[g]);
        Lanes length = to_peak ? f->peak.length : f->step.length;
        trusted[g] = lanes_abs(rest[g]) <= longest * lanes_min(length, found[g].t);
        if (to_peak) continue;
        // One that only grazes its goal magnifies the errors that it gathered on the way.
        Lanes approach = -rate_of(&f->goal, &f->air, found[g]) * found[g].t;
        trusted[g] &= (f->outcome == (double)ARRIVED) & (approach > 0.4 * f->widest);
    }
}

#endif
