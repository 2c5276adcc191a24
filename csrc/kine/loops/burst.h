// A game's own loop in bursts. Such a loop may jump twice or hover, so nothing is assumed of the
// path: a burst keeps all its frames, and notes how high and how low each body went.
#ifndef KINE_LOOPS_BURST_H
#define KINE_LOOPS_BURST_H

#include "kine/loops/frame.h"

enum { BURST = 16 };

typedef struct {
    int groups; // GROUPS or 1
    Bodies now;
    Lanes first[GROUPS * PARTS], hold_frames[GROUPS * PARTS]; // see Clock
    Number lowest[GROUPS];              // y in this burst; not above 0 if it has overflowed
    Number highest[GROUPS];             // y, since the launch
    Number peak[GROUPS];                // the frame of this burst in which it got there, or else 0
    Bodies kept[BURST + 1];             // before each frame, and after the last
    Constant constants[KINE_MAX_LINES]; // `groups` of them for each line
    kine_program program;
} Burst;

// Copies some groups, from the one numbered `source` to the one numbered `target`.
KINE_INLINE void keep(int groups, const Bodies *restrict from, int source, Bodies *restrict to,
                      int target) {
    KINE_UNROLL
    EACH(g, groups) {
        const int f = source + g, t = target + g;
        to->x[t] = from->x[f], to->y[t] = from->y[f];
        to->vx[t] = from->vx[f], to->vy[t] = from->vy[f];
        if (IS_FIXED) to->largest[t] = from->largest[f];
    }
}

// Runs `groups` of them, from the one numbered `first`.
KINE_INLINE void run_burst(Burst *b, Shape shape, int first, int groups) {
    const Number zero = number_of(0);
    const ptrdiff_t part = (ptrdiff_t)first * PARTS;
    Bodies now, start;
    Number lowest[GROUPS], highest[GROUPS], peak[GROUPS], frame = zero;
    keep(groups, &b->now, first, &now, 0);
    KINE_UNROLL
    EACH(g, groups) lowest[g] = number_of(1), highest[g] = b->highest[first + g], peak[g] = zero;
    KINE_KEEP_LOOP
    for (int n = 0; n < BURST; n++) {
        const Clock clock = {b->first + part, b->hold_frames + part, n};
        keep(groups, &now, 0, &b->kept[n], first);
        if (shape.count) keep(groups, &now, 0, &start, 0);
        run_frame(shape, &b->program, groups, b->constants + first, &clock,
                  shape.count ? &start : &b->kept[n], &now, NULL);
        frame += number_of(1);
        KINE_UNROLL
        EACH(g, groups) {
            peak[g] = pick(now.y[g] > highest[g], frame, peak[g]);
            highest[g] = greater(now.y[g], highest[g]);
            lowest[g] = lesser(now.y[g], lowest[g]);
        }
    }
    keep(groups, &now, 0, &b->kept[BURST], first);
    keep(groups, &now, 0, &b->now, first);
    KINE_UNROLL
    EACH(g, groups) {
        const Number overflow = IS_FIXED ? now.largest[g] : now.y[g] * zero;
        b->lowest[first + g] = pick(overflow == zero, lowest[g], zero);
        b->highest[first + g] = highest[g], b->peak[first + g] = peak[g];
    }
}

// A known shape runs as many groups at a time as the registers hold. Even AVX-512 would spill with
// more, and keeping the frames already takes all the stores that the processor can do.
KINE_INLINE void run_shape(Burst *b, Shape shape) {
    enum { AT_ONCE = GROUPS / 2 };
    KINE_KEEP_LOOP
    for (int first = 0; first < GROUPS; first += AT_ONCE) run_burst(b, shape, first, AT_ONCE);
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
    static void name(Burst *b) { run_shape(b, (Shape){count, substeps, {__VA_ARGS__}}); }
ENGINE_SHAPES(DEFINE_BURST)
static void any_shape(Burst *b) { run_burst(b, (Shape){0}, 0, GROUPS); }
static void one_group(Burst *b) { run_burst(b, (Shape){0}, 0, 1); }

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
