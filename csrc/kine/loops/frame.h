// One frame of a game's own loop, written once for every arithmetic and width. Every feature that
// takes such a loop steps by this.
//
// The file that includes it has chosen a number vocabulary (numbers/numbers.h), and has defined:
//
//   IS_FIXED                whether the numbers are whole
//   travel(v, h)            how far a sub-step goes
//   scaled(v, c, bits)      v times the factor that the constant c stands for
//   snapped(v, bits)        v in whole units
#ifndef KINE_LOOPS_FRAME_H
#define KINE_LOOPS_FRAME_H

#include "kine/loops/program.h"

enum { GROUPS = 4 }; // the most vectors of bodies that go through each line together

#if KINE_WIDTH == 1
typedef double Constant, OneConstant; // so that one body can read its program's own
#else
typedef Number Constant;
typedef Scalar OneConstant;
#endif

typedef struct {
    Number x[GROUPS], y[GROUPS], vx[GROUPS], vy[GROUPS];
    Number largest[GROUPS]; // for hold_speed()
} Bodies;

// This frame's number is `first` + `later`.
typedef struct {
    const Lanes *first, *hold_frames; // PARTS for each group
    int later;
} Clock;

// Sets holds[g] for each g below `count`: whether `left` compares with `right` as asked.
// clang-format off
#define COMPARE(holds, count, comparison, left, right)                                             \
    switch (comparison) {                                                                          \
    case KINE_LESS:                 EACH(g, count) (holds)[g] = (left) < (right);  break;          \
    case KINE_LESS + KINE_EQUAL:    EACH(g, count) (holds)[g] = (left) <= (right); break;          \
    case KINE_EQUAL:                EACH(g, count) (holds)[g] = (left) == (right); break;          \
    case KINE_GREATER + KINE_EQUAL: EACH(g, count) (holds)[g] = (left) >= (right); break;          \
    case KINE_GREATER:              EACH(g, count) (holds)[g] = (left) > (right);  break;          \
    default:                        EACH(g, count) (holds)[g] = (left) != (right);                 \
    }
// clang-format on

// A path's trail changes whenever a velocity moves to another side of a threshold.
KINE_INLINE uint64_t add_to_trail(uint64_t trail, Scalar v, Scalar threshold, bool either_sign) {
    const int side = (v > threshold) - (v < threshold);
    const int other_side = either_sign ? (-v > threshold) - (-v < threshold) : 0;
    return (trail + (uint64_t)(5 + side + 3 * other_side)) * UINT64_C(0x9E3779B97F4A7C15);
}

KINE_INLINE void test_velocity(kine_instruction line, int groups, const Bodies *b,
                               const Constant *c, Truth *runs, uint64_t *trail) {
    const bool of_vx = line.operation == KINE_TEST_VX || line.operation == KINE_TEST_ABS_VX;
    const bool of_size = line.operation >= KINE_TEST_ABS_VX;
    Number v[GROUPS];
    EACH(g, groups) v[g] = of_vx ? b->vx[g] : b->vy[g];
    if (trail) *trail = add_to_trail(*trail, *(Scalar *)v, (Scalar) * (const double *)c, of_size);
    if (of_size)
        EACH(g, groups) v[g] = size_of(v[g]);
    Truth holds[GROUPS];
    COMPARE(holds, groups, line.comparison, v[g], (Number)c[g])
    EACH(g, groups) runs[g] &= holds[g];
}

KINE_INLINE void test_frame(const kine_program *p, int n, int groups, const Clock *clock,
                            Truth *runs) {
    const int comparison = p->lines[n].comparison;
    const bool of_hold = p->lines[n].operation == KINE_TEST_HOLD;
    if (!of_hold && clock->later >= p->constants[n] + (comparison != KINE_GREATER + KINE_EQUAL)) {
        if (!(comparison & KINE_GREATER)) // every lane is past that frame
            EACH(g, groups) runs[g] = number_of(1) < number_of(0);
        return;
    }
    Lanes ahead[GROUPS * PARTS]; // of the frame that is named
    EACH(g, groups * PARTS)
        ahead[g] = clock->first[g] + (double)clock->later -
                   (of_hold ? clock->hold_frames[g] : lanes_of(p->constants[n]));
    Mask holds[GROUPS * PARTS];
    COMPARE(holds, groups * PARTS, comparison, ahead[g], 0.0)
    EACH(g, groups) runs[g] &= truth_of(holds + (ptrdiff_t)g * PARTS);
}

// Gives each group's `place` a new value: in the lanes that run this line, or in all of them.
#define SET(place, value)                                                                          \
    if (depth == 0)                                                                                \
        EACH(g, groups) (place) = hold_speed(value, &b->largest[g]);                               \
    else                                                                                           \
        EACH(g, groups)                                                                            \
        (place) = hold_speed(pick(choices->runs[depth][g], value, place), &b->largest[g])

// For each open choice: the lanes that run its present branch, and those that have run none.
typedef struct {
    Truth runs[KINE_MAX_CHOICE_DEPTH + 1][GROUPS], waits[KINE_MAX_CHOICE_DEPTH + 1][GROUPS];
} Choices;

// Does line n, inside `depth` choices. Returns how many are open after it.
KINE_INLINE int run_line(kine_operation operation, const kine_program *p, int n, int groups,
                         const Constant *restrict constants, const Clock *restrict clock,
                         Choices *restrict choices, int depth, Bodies *restrict b,
                         uint64_t *trail) {
    const int bits = p->frac_bits;
    const Constant *c = constants + (ptrdiff_t)n * (groups == 1 ? 1 : GROUPS);
    switch (operation) {
    case KINE_MOVE:
        SET(b->x[g], b->x[g] + travel(b->vx[g], (Number)c[g]));
        SET(b->y[g], b->y[g] + travel(b->vy[g], (Number)c[g]));
        break;
    case KINE_FALL:
        SET(b->vy[g], b->vy[g] - (Number)c[g]);
        break;
    case KINE_PUSH:
        SET(b->vx[g], b->vx[g] + (Number)c[g]);
        break;
    case KINE_DRAG_SUBTRACT:
    case KINE_DRAG_DIVIDE:
    case KINE_DRAG_EXPONENTIAL:
        SET(b->vx[g], scaled(b->vx[g], (Number)c[g], bits));
        SET(b->vy[g], scaled(b->vy[g], (Number)c[g], bits));
        break;
    case KINE_DAMP_VX:
        SET(b->vx[g], scaled(b->vx[g], (Number)c[g], bits));
        break;
    case KINE_DAMP_VY:
        SET(b->vy[g], scaled(b->vy[g], (Number)c[g], bits));
        break;
    case KINE_ASSIGN_VX:
        SET(b->vx[g], (Number)c[g]);
        break;
    case KINE_ASSIGN_VY:
        SET(b->vy[g], (Number)c[g]);
        break;
    case KINE_SNAP:
        SET(b->vx[g], snapped(b->vx[g], bits));
        SET(b->vy[g], snapped(b->vy[g], bits));
        break;
    case KINE_IF:
        EACH(g, groups) {
            const Truth enters = depth ? choices->runs[depth][g] : number_of(0) < number_of(1);
            choices->runs[depth + 1][g] = choices->waits[depth + 1][g] = enters;
        }
        return depth + 1;
    case KINE_ELSE:
        EACH(g, groups)
            choices->runs[depth][g] = choices->waits[depth][g] ^= choices->runs[depth][g];
        break;
    case KINE_END:
        return depth - 1;
    case KINE_TEST_FRAME:
    case KINE_TEST_HOLD:
        test_frame(p, n, groups, clock, choices->runs[depth]);
        break;
    default:
        test_velocity(p->lines[n], groups, b, c, choices->runs[depth], trail);
    }
    return depth;
}

// The operations of a loop's lines, where they are known when this is compiled. That changes no
// result: it only lets the compiler keep the bodies in registers. A count of 0 is any loop.
typedef struct {
    int count, substeps;
    kine_operation operations[5];
} Shape;

// Goes through the lines once. `constants` has GROUPS for each line, or one for a single group.
KINE_INLINE void run_lines(Shape shape, const kine_program *p, int groups,
                           const Constant *restrict constants, const Clock *restrict clock,
                           Bodies *restrict b, uint64_t *trail) {
    Choices choices;
    int depth = 0;
    KINE_UNROLL
    for (int n = 0; n < shape.count; n++)
        depth = run_line(shape.operations[n], p, n, groups, constants, clock, &choices, depth, b,
                         trail);
    for (int n = 0, count = shape.count ? 0 : p->count; n < count; n++)
        depth = run_line((kine_operation)p->lines[n].operation, p, n, groups, constants, clock,
                         &choices, depth, b, trail);
}

// With sub-steps, the moves are summed from zero and then added to the position, as Box2D does.
// `start` is then a copy of the bodies.
KINE_INLINE void run_frame(Shape shape, const kine_program *p, int groups,
                           const Constant *restrict constants, const Clock *restrict clock,
                           const Bodies *restrict start, Bodies *restrict b, uint64_t *trail) {
    const int substeps = shape.count ? shape.substeps : p->substeps;
    if (substeps > 1)
        EACH(g, groups) b->x[g] = b->y[g] = number_of(0);
    for (int n = 0; n < substeps; n++) run_lines(shape, p, groups, constants, clock, b, trail);
    if (substeps == 1) return;
    EACH(g, groups) {
        b->x[g] = hold_speed(start->x[g] + b->x[g], &b->largest[g]);
        b->y[g] = hold_speed(start->y[g] + b->y[g], &b->largest[g]);
    }
}

KINE_INLINE void set_body(Bodies *b, int slot, kine_state held) {
    NUMBER_LANE(b->x, slot) = (Scalar)held.x;
    NUMBER_LANE(b->y, slot) = (Scalar)held.y;
    NUMBER_LANE(b->vx, slot) = (Scalar)held.vx;
    NUMBER_LANE(b->vy, slot) = (Scalar)held.vy;
    if (IS_FIXED) NUMBER_LANE(b->largest, slot) = 0;
}

// NaN if it has passed 32 bits.
KINE_INLINE kine_state held_by(const Bodies *b, int slot) {
    if (IS_FIXED && NUMBER_LANE(b->largest, slot) != 0) return kine_no_state();
    return (kine_state){(double)NUMBER_LANE(b->x, slot), (double)NUMBER_LANE(b->y, slot),
                        (double)NUMBER_LANE(b->vx, slot), (double)NUMBER_LANE(b->vy, slot)};
}

#if KINE_WIDTH == 1
KINE_INLINE kine_state run_one_frame(const kine_program *p, int64_t frame, kine_state held,
                                     uint64_t *trail) {
    Bodies start, b; // only their first group is used
    const Lanes first = (double)frame;
    const Clock clock = {&first, &p->hold_frames, 0};
    set_body(&start, 0, held);
    set_body(&b, 0, held);
    run_frame((Shape){0}, p, 1, p->constants, &clock, &start, &b, trail);
    return held_by(&b, 0);
}
#endif

#endif
