// From a loop's lines and the caller's units to the numbers that its frame holds.
#include "kine/loops/program.h"

#include "kine/loops/arithmetics.h"
#include "kine/numbers/numbers.h"

#include <float.h>

enum { OPERATION, COMPARISON, NUMBER, FIELDS };
static const double TOLERATED_ERROR = 0.01;

static double field_of(const kine_own_loop *own, int line, int field) {
    return kine_get(own->lines, (size_t)line * FIELDS + (size_t)field);
}

// Returns how many lines there are, or 0 if they are malformed.
static int read_lines(const kine_own_loop *own, kine_instruction *lines) {
    if (own->lines.length % FIELDS || own->lines.length / FIELDS > KINE_MAX_LINES) return 0;
    const int count = (int)(own->lines.length / FIELDS);
    int depth = 0;
    for (int n = 0; n < count; n++) {
        const double code = field_of(own, n, OPERATION), comparison = field_of(own, n, COMPARISON);
        if (!(code >= 0 && code <= KINE_TEST_HOLD && comparison >= 0 && comparison < 7)) return 0;
        lines[n] = (kine_instruction){(uint8_t)code, (uint8_t)comparison};
        const int operation = lines[n].operation;
        if (operation > KINE_IF && depth == 0) return 0;
        if (operation > KINE_END && lines[n].comparison == 0) return 0;
        depth += (operation == KINE_IF) - (operation == KINE_END);
        if (depth > KINE_MAX_CHOICE_DEPTH || isnan(field_of(own, n, NUMBER))) return 0;
    }
    return depth == 0 ? count : 0;
}

kine_program *kine_program_open(kine_program *p, const kine_own_loop *own) {
    if (!own->lines.data) return NULL;
    const bool fixed = own->arithmetic == KINE_FIXED;
    const bool in_range = own->substeps >= 1 && own->substeps <= KINE_MAX_SUBSTEPS &&
                          (!fixed || (own->frac_bits >= 0 && own->frac_bits <= KINE_MAX_FRAC_BITS));
    p->own = own;
    p->count = in_range ? read_lines(own, p->lines) : 0;
    p->substeps = in_range ? (int)own->substeps : 1;
    p->frac_bits = in_range && fixed ? (int)own->frac_bits : 0;
    p->arithmetic = own->arithmetic;
    p->one = (double)(INT64_C(1) << p->frac_bits);
    p->gravity = p->linear_drag = p->dt = p->hold_frames = p->h = NAN;
    return p;
}

double kine_program_limit(const kine_program *p) {
    if (p->arithmetic == KINE_FIXED) return FIXED_LIMIT;
    return p->arithmetic == KINE_FLOAT32 ? FLT_MAX : DBL_MAX;
}

// ---------------------------------------------------------------------------------- the constants

// A double has over twice a float's digits, so + - * / rounded by this give just what floats do.
static double rounded(const kine_program *p, double a) {
    if (p->arithmetic != KINE_FLOAT32) return a;
    return fabs(a) > FLT_MAX ? a * INFINITY : (float)a;
}

static double factor_of(const kine_program *p, int operation, double number) {
    if (operation >= KINE_DAMP_VX) return number;
    const double loss = rounded(p, rounded(p, p->linear_drag) * p->h);
    if (operation == KINE_DRAG_SUBTRACT) return fmax(0, 1 - loss);
    return operation == KINE_DRAG_DIVIDE ? 1 / rounded(p, 1 + loss) : exp(-loss);
}

static bool is_factor(int operation) {
    return operation >= KINE_DRAG_SUBTRACT && operation <= KINE_DAMP_VY;
}

static double in_floating_point(const kine_program *p, int operation, double number) {
    const double n = rounded(p, number);
    if (operation == KINE_MOVE) return p->h;
    if (operation == KINE_FALL) return rounded(p, rounded(p, p->gravity) * n) * p->h;
    if (operation == KINE_PUSH) return n * p->h;
    return is_factor(operation) ? factor_of(p, operation, n) : n;
}

// Before rounding. A factor k is held as 1 - k.
static double in_fixed_point(const kine_program *p, int operation, double n) {
    if (operation == KINE_MOVE) return 0;
    if (operation == KINE_FALL) return p->gravity * n * (p->h * p->h) * p->one;
    if (operation == KINE_PUSH) return n * (p->h * p->h) * p->one;
    return (is_factor(operation) ? 1 - factor_of(p, operation, n) : n * p->h) * p->one;
}

// Sets line n's constant, and returns its status.
static int set_constant(kine_program *p, int n) {
    const int operation = p->lines[n].operation;
    const double number = field_of(p->own, n, NUMBER);
    if (operation >= KINE_TEST_FRAME || (operation >= KINE_SNAP && operation <= KINE_END)) {
        p->constants[n] = number; // no arithmetic touches it
        return KINE_OK;
    }
    const bool fixed = p->arithmetic == KINE_FIXED;
    const double exact = (fixed ? in_fixed_point : in_floating_point)(p, operation, number);
    const double held = p->constants[n] = fixed ? round(exact) : rounded(p, exact);
    if (!(fabs(held) <= kine_program_limit(p))) return KINE_LOOP_TOO_LARGE;
    if (!fixed || exact == 0 || operation > KINE_DAMP_VY) return KINE_OK;
    if (held == 0) return KINE_LOOP_TOO_SMALL;
    return fabs(held / exact - 1) > TOLERATED_ERROR ? KINE_LOOP_ROUNDED : KINE_OK;
}

int kine_program_prepare(kine_program *p, size_t i, const kine_air *air, double dt) {
    if (p->count == 0) return KINE_LOOP_MALFORMED;
    p->hold_frames = kine_hold_frames(p->own, i);
    if (air->gravity == p->gravity && air->linear_drag == p->linear_drag && dt == p->dt)
        return p->status;
    p->gravity = air->gravity;
    p->linear_drag = air->linear_drag;
    p->dt = dt;
    p->h = rounded(p, rounded(p, dt) / p->substeps);
    p->status = p->h > 0 ? KINE_OK : KINE_LOOP_TOO_SMALL;
    for (int n = 0; n < p->count; n++) {
        const int status = set_constant(p, n);
        if (status != KINE_OK && (p->status == KINE_OK || status < p->status)) p->status = status;
    }
    return p->status;
}

// -------------------------------------------------------------------------------------- the state

// C's round() takes ties away from zero.
static double whole(double a) {
    return fabs(a) < FIXED_LIMIT + 0.5 ? round(a) + 0.0 : a * INFINITY;
}

KINE_INLINE kine_state as_held(const kine_program *p, kine_state s) {
    if (p->arithmetic != KINE_FIXED)
        return (kine_state){rounded(p, s.x), rounded(p, s.y), rounded(p, s.vx), rounded(p, s.vy)};
    return (kine_state){whole(s.x * p->one), whole(s.y * p->one), whole(s.vx * p->h * p->one),
                        whole(s.vy * p->h * p->one)};
}

kine_state kine_as_held(const kine_program *p, kine_state s) { return as_held(p, s); }

int kine_program_start(kine_program *p, size_t i, const kine_air *air, double dt,
                       kine_state *state) {
    const kine_state given = *state;
    *state = kine_no_state();
    if (!kine_state_is_finite(given) || kine_air_is_nan(*air) || isnan(dt)) return KINE_OK;
    const int status = kine_program_prepare(p, i, air, dt);
    if (kine_is_failure(status)) return status;
    if (isnan(p->hold_frames)) return KINE_OK;
    const kine_state held = as_held(p, given);
    if (!kine_state_is_finite(held)) return KINE_LOOP_TOO_LARGE;
    *state = kine_as_state(p, held);
    return status;
}

kine_state kine_program_frame(const kine_program *p, int64_t frame, kine_state now,
                              uint64_t *trail) {
    kine_state held = as_held(p, now);
    if (!kine_state_is_finite(held)) return kine_no_state();
    if (p->arithmetic == KINE_FIXED)
        held = kine_frame_in_fixed(p, frame, held, trail);
    else if (p->arithmetic == KINE_FLOAT32)
        held = kine_frame_in_float32(p, frame, held, trail);
    else
        held = kine_frame_in_float64(p, frame, held, trail);
    return kine_state_is_finite(held) ? kine_as_state(p, held) : kine_no_state();
}
