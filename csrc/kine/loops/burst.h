// A game's own loop in bursts. Such a loop may jump twice or hover, so nothing is assumed of the
// path: a burst keeps all its frames, and notes how high and how low each body went.
#ifndef KINE_LOOPS_BURST_H
#define KINE_LOOPS_BURST_H

#include "kine/loops/frame.h"

enum { BURST = 16 };

typedef struct {
    int groups; // GROUPS or 1
    Bodies now;
    Clock clock;
    Number lowest[GROUPS];              // y in this burst; not above 0 if it has overflowed
    Number highest[GROUPS];             // y, since the launch
    Number peak[GROUPS];                // the frame of this burst in which it got there, or else 0
    Bodies kept[BURST + 1];             // before each frame, and after the last
    Constant constants[KINE_MAX_LINES]; // `groups` of them for each line
    kine_program program;
} Burst;

KINE_INLINE void keep(int groups, const Bodies *restrict from, Bodies *restrict to) {
    KINE_UNROLL
    EACH(g, groups) {
        to->x[g] = from->x[g], to->y[g] = from->y[g];
        to->vx[g] = from->vx[g], to->vy[g] = from->vy[g];
        if (IS_FIXED) to->largest[g] = from->largest[g];
    }
}

KINE_INLINE void run_burst(Burst *b, Shape shape, int groups) {
    const Number zero = number_of(0);
    Bodies now;
    Number lowest[GROUPS], highest[GROUPS], peak[GROUPS], frame = zero;
    keep(groups, &b->now, &now);
    KINE_UNROLL
    EACH(g, groups) lowest[g] = number_of(1), highest[g] = b->highest[g], peak[g] = zero;
    KINE_KEEP_LOOP
    for (int n = 0; n < BURST; n++) {
        keep(groups, &now, &b->kept[n]);
        b->clock.later = n;
        run_frame(shape, &b->program, groups, b->constants, &b->clock, &b->kept[n], &now, NULL);
        frame += number_of(1);
        KINE_UNROLL
        EACH(g, groups) {
            peak[g] = pick(now.y[g] > highest[g], frame, peak[g]);
            highest[g] = greater(now.y[g], highest[g]);
            lowest[g] = lesser(now.y[g], lowest[g]);
        }
    }
    keep(groups, &now, &b->kept[BURST]);
    keep(groups, &now, &b->now);
    KINE_UNROLL
    EACH(g, groups) {
        const Number overflow = IS_FIXED ? now.largest[g] : now.y[g] * zero;
        b->lowest[g] = pick(overflow == zero, lowest[g], zero);
        b->highest[g] = highest[g], b->peak[g] = peak[g];
    }
}

// The shapes of the well-known engines, each with a burst of its own. Any form of drag fits.
// DO(name, lines, sub-steps, operations...)
#define ENGINE_SHAPES(DO)                                                                          \
    DO(fall_first, 3, 1, KINE_FALL, KINE_DRAG_DIVIDE, KINE_MOVE)                                   \
    DO(drag_first, 3, 1, KINE_DRAG_DIVIDE, KINE_FALL, KINE_MOVE)                                   \
    DO(in_quarters, 3, 4, KINE_DRAG_DIVIDE, KINE_FALL, KINE_MOVE)                                  \
    DO(move_first, 3, 1, KINE_MOVE, KINE_DRAG_DIVIDE, KINE_FALL)                                   \
    DO(fall_later, 5, 1, KINE_IF, KINE_TEST_FRAME, KINE_FALL, KINE_END, KINE_MOVE)

#define DEFINE_BURST(name, count, substeps, ...)                                                   \
    static void name(Burst *b) { run_burst(b, (Shape){count, substeps, {__VA_ARGS__}}, GROUPS); }
ENGINE_SHAPES(DEFINE_BURST)
DEFINE_BURST(any_shape, 0, 0, KINE_MOVE)
static void one_group(Burst *b) { run_burst(b, (Shape){0}, 1); }

static bool has_shape(const kine_program *p, Shape shape) {
    if (p->count != shape.count || p->substeps != shape.substeps) return false;
    for (int n = 0; n < shape.count; n++) {
        const int operation = p->lines[n].operation;
        const bool is_drag = operation >= KINE_DRAG_SUBTRACT && operation <= KINE_DRAG_EXPONENTIAL;
        if ((is_drag ? KINE_DRAG_DIVIDE : operation) != (int)shape.operations[n]) return false;
    }
    return true;
}

typedef void (*Runner)(Burst *burst);

static Runner runner_for(const Burst *b) {
    if (b->groups == 1) return one_group;
#define TRY_SHAPE(name, count, substeps, ...)                                                      \
    if (!IS_FIXED && has_shape(&b->program, (Shape){count, substeps, {__VA_ARGS__}})) return name;
    ENGINE_SHAPES(TRY_SHAPE)
    return any_shape;
}

#endif
