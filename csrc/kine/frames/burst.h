// Frame loops in bursts: some frames in a row, with no test in between.
//
// A burst notes only how high each body got, and whether it landed. The two bursts of a flight that
// matter, the highest and the last, are then replayed frame by frame.
#ifndef KINE_BURST_H
#define KINE_BURST_H

#include "kine/core/exact_root.h"
#include "kine/core/pool.h"
#include "kine/frames/ending.h"
#include "kine/frames/frame.h"

enum { GROUPS = MAX_GROUPS };

// A longer burst needs less attention and more replaying, which pays where frames are cheap.
KINE_INLINE int burst_length(kine_method method) { return is_euler(method) ? 32 : 16; }

// What stays the same during the flights of a pool.
typedef struct {
    Air air[GROUPS];
    Lanes dt[GROUPS], slope[GROUPS];
    Lanes one_arc[GROUPS]; // 1 if what comes down stays down
    bool spares_divider;
} Worlds;

// What a burst notes.
typedef struct {
    Lanes highest[GROUPS]; // y, at the start of a frame
    Lanes lowest[GROUPS];  // over the ground, after a frame that was not under it; general law only
    Lanes air_speed[GROUPS]; // at the coming frame, in the first ROOT_LEAD; for Euler and RK4
} Notes;

// Takes some frames of a burst, and adds to the notes.
typedef void (*Stepper)(const Worlds *worlds, Body *bodies, Notes *notes, int frames);

KINE_INLINE Lanes over_ground(Body b, Lanes slope) { return b.y - slope * b.x; }

KINE_INLINE void step_and_note(kine_law law, kine_method method, int groups,
                               const Worlds *restrict w, Body *restrict bodies,
                               Notes *restrict notes) {
    Body after[GROUPS];
    advance_frame(law, method, groups, w->air, w->dt, bodies, after);
    EACH(g, groups) {
        notes->highest[g] = lanes_max(bodies[g].y, notes->highest[g]);
        if (law == KINE_LAW_GENERAL) {
            Lanes lower = lanes_min(over_ground(after[g], w->slope[g]), notes->lowest[g]);
            Mask was_above = over_ground(bodies[g], w->slope[g]) >= 0.0;
            notes->lowest[g] = lanes_select(was_above, lower, notes->lowest[g]);
        }
        bodies[g] = (Body){after[g].x, after[g].y, after[g].vx, after[g].vy};
    }
}

// A slow divider is left only half of the square roots. The bits are the same, but for a
// last one of a speed under 1e-145, whose drag is too small to show.
KINE_INLINE Lanes air_speed_in(const Worlds *w, int g, Body b) {
    const Vector u = velocity_through_air(&w->air[g], b);
    const Lanes squared = u.x * u.x + u.y * u.y;
    const bool multiplies = KINE_WIDTH == 8 && g % 2 == 0 && w->spares_divider;
    return multiplies ? sqrt_by_multiplying(squared) : lanes_sqrt(squared);
}

// uniform_force(), with that air speed.
KINE_INLINE Vector force_in(const void *worlds, int g, Lanes t, Body b) {
    const Air *air = &((const Worlds *)worlds)->air[g];
    const Vector d = deceleration(KINE_LAW_UNIFORM, air, velocity_through_air(air, b),
                                  air_speed_in(worlds, g, b));
    (void)t;
    return (Vector){-d.x, -d.y};
}

KINE_INLINE void step_in_uniform_air(kine_method method, const Worlds *restrict w,
                                     Body *restrict bodies, Notes *restrict notes, int frames) {
    Lanes sixth[GROUPS];
    EACH(g, GROUPS) sixth[g] = w->dt[g] / 6.0;
    for (int n = 0; n < frames; n++) {
        KINE_KEEP_MEMORY();
        EACH(g, GROUPS) notes->highest[g] = lanes_max(bodies[g].y, notes->highest[g]);
        take_step(method, (Step){force_in, w, GROUPS, w->dt, lanes_of(0), sixth}, bodies, bodies);
    }
}

// How many groups before its use a root is started. Short of registers, a velocity that has only
// just been worked out would keep the root waiting, and the processor's queue would fill.
enum { ROOT_LEAD = KINE_WIDTH == 8 ? GROUPS : GROUPS / 2 };

// An Euler frame is little more than one square root. Starting that early hides its wait: the
// quadratic drag at a known air speed is then just so much more linear drag, to the bit.
KINE_INLINE void step_euler(kine_method method, const Worlds *w, Body *bodies, Notes *notes,
                            int frames) {
    Lanes vx[GROUPS], vy[GROUPS], air_speed[GROUPS]; // these just fit the registers of AVX-512
    KINE_UNROLL
    EACH(g, GROUPS) vx[g] = bodies[g].vx, vy[g] = bodies[g].vy, air_speed[g] = notes->air_speed[g];
    KINE_KEEP_LOOP
    for (int n = 0; n < frames; n++) {
        KINE_KEEP_MEMORY();
        KINE_UNROLL
        EACH(g, GROUPS) {
            Air air = w->air[g];
            air.linear_drag = drag_rate(&air, air_speed[g]);
            Body b = {bodies[g].x, bodies[g].y, vx[g], vy[g]};
            notes->highest[g] = lanes_max(b.y, notes->highest[g]);
            advance_frame(KINE_LAW_LINEAR, method, 1, &air, &w->dt[g], &b, &b);
            bodies[g].x = b.x, bodies[g].y = b.y, vx[g] = b.vx, vy[g] = b.vy;
            const int next = (g + ROOT_LEAD) % GROUPS;
            air_speed[next] = air_speed_in(w, next, (Body){.vx = vx[next], .vy = vy[next]});
        }
    }
    KINE_UNROLL
    EACH(g, GROUPS) bodies[g].vx = vx[g], bodies[g].vy = vy[g], notes->air_speed[g] = air_speed[g];
}

// Stage 1 to 4 of rk4(), from the deceleration d at this stage's velocity. It gives the next
// stage's velocity. Each slope joins `sum` as soon as it is known, so that few numbers are kept.
KINE_INLINE Vector rk4_stage(int stage, Vector d, Lanes h, Lanes sixth, Body *b, Body *sum) {
    if (stage == 4) {
        b->vx += (sum->vx - d.x) * sixth, b->vy += (sum->vy - d.y) * sixth;
        return (Vector){b->vx, b->vy};
    }
    const Vector v = {b->vx - d.x * h, b->vy - d.y * h};
    if (stage == 1) {
        *sum = (Body){b->vx, b->vy, -d.x, -d.y};
    } else {
        sum->vx = lanes_mul_add(lanes_of(-2), d.x, sum->vx);
        sum->vy = lanes_mul_add(lanes_of(-2), d.y, sum->vy);
    }
    if (stage == 3) {
        b->x += (sum->x + v.x) * sixth, b->y += (sum->y + v.y) * sixth;
    } else {
        sum->x = lanes_mul_add(lanes_of(2), v.x, sum->x);
        sum->y = lanes_mul_add(lanes_of(2), v.y, sum->y);
    }
    return v;
}

// Enough to keep the divider busy. More would only spill from the registers of AVX-512.
enum { RK4_GROUPS = KINE_WIDTH == 8 ? 4 : GROUPS };

// rk4() with its roots started early too, for the groups from `first` on. The bits are the same.
KINE_INLINE void step_rk4(const Worlds *restrict w, int first, Body *restrict bodies,
                          Notes *restrict notes, int frames) {
    Lanes half[RK4_GROUPS], sixth[RK4_GROUPS], air_speed[RK4_GROUPS];
    Vector u[RK4_GROUPS]; // through the air, at the coming stage
    Body sum[RK4_GROUPS];
    KINE_UNROLL
    EACH(i, RK4_GROUPS) {
        half[i] = 0.5 * w->dt[first + i], sixth[i] = w->dt[first + i] / 6.0;
        u[i] = velocity_through_air(&w->air[first + i], bodies[first + i]);
        air_speed[i] = notes->air_speed[first + i];
    }
    KINE_KEEP_LOOP
    for (int n = 0; n < frames; n++) {
        KINE_UNROLL
        for (int stage = 1; stage <= 4; stage++) {
            KINE_KEEP_MEMORY();
            KINE_UNROLL
            EACH(i, RK4_GROUPS) {
                const int g = first + i, next = (i + ROOT_LEAD) % RK4_GROUPS;
                if (stage == 3) notes->highest[g] = lanes_max(bodies[g].y, notes->highest[g]);
                const Vector d = deceleration(KINE_LAW_UNIFORM, &w->air[g], u[i], air_speed[i]);
                const Lanes h = stage < 3 ? half[i] : w->dt[g];
                const Vector v = rk4_stage(stage, d, h, sixth[i], &bodies[g], &sum[i]);
                u[i] = velocity_through_air(&w->air[g], (Body){.vx = v.x, .vy = v.y});
                air_speed[next] = length(u[next]);
            }
        }
    }
    KINE_UNROLL
    EACH(i, RK4_GROUPS) notes->air_speed[first + i] = air_speed[i];
}

KINE_INLINE void step_uniform(kine_method method, const Worlds *w, Body *bodies, Notes *notes,
                              int frames) {
    if (is_euler(method)) {
        step_euler(method, w, bodies, notes, frames);
    } else if (method == KINE_RK4 && KINE_WIDTH >= 4 && !w->spares_divider) {
        KINE_KEEP_LOOP
        for (int g = 0; g < GROUPS; g += RK4_GROUPS) step_rk4(w, g, bodies, notes, frames);
    } else {
        step_in_uniform_air(method, w, bodies, notes, frames);
    }
}

// A function of its own for each law and method, in which the compiler has all the registers.
#define STEPPER(law, method)                                                                       \
    static void law##_##method(const Worlds *worlds, Body *bodies, Notes *notes, int frames) {     \
        if (KINE_LAW_##law == KINE_LAW_UNIFORM) {                                                  \
            step_uniform(KINE_##method, worlds, bodies, notes, frames);                            \
            return;                                                                                \
        }                                                                                          \
        for (int n = 0; n < frames; n++) {                                                         \
            KINE_KEEP_MEMORY();                                                                    \
            step_and_note(KINE_LAW_##law, KINE_##method, GROUPS, worlds, bodies, notes);           \
        }                                                                                          \
    }
#define NAME_OF(law, method) law##_##method,
#define EACH_METHOD(DO, law)                                                                       \
    DO(law, EXPLICIT_EULER)                                                                        \
    DO(law, SEMI_IMPLICIT_EULER) DO(law, MIDPOINT) DO(law, HEUN) DO(law, VERLET) DO(law, RK4)
EACH_METHOD(STEPPER, LINEAR)
EACH_METHOD(STEPPER, UNIFORM)

// Takes some frames of a burst. No lane's law may be more general than `law`.
static void take_frames(kine_law law, kine_method method, int groups, const Worlds *worlds,
                        Body *bodies, Notes *notes, int frames) {
    static const Stepper linear[] = {EACH_METHOD(NAME_OF, LINEAR)};
    static const Stepper uniform[] = {EACH_METHOD(NAME_OF, UNIFORM)};
    if (law == KINE_LAW_GENERAL || method >= sizeof linear / sizeof *linear) {
        for (int n = 0; n < frames; n++)
            step_and_note(KINE_LAW_GENERAL, method, groups, worlds, bodies, notes);
    } else if (groups == 1) {
        for (int n = 0; n < frames; n++)
            step_and_note(KINE_LAW_UNIFORM, method, 1, worlds, bodies, notes);
    } else {
        (law == KINE_LAW_UNIFORM ? uniform : linear)[method](worlds, bodies, notes, frames);
    }
}

KINE_INLINE void load_world(Worlds *worlds, int slot, const kine_loop *loop, bool one_arc) {
    const int g = group_of(slot), lane = lane_of(slot);
    air_set_lane(&worlds->air[g], lane, loop->air);
    LANE(worlds->dt[g], lane) = loop->dt;
    LANE(worlds->slope[g], lane) = loop->slope;
    LANE(worlds->one_arc[g], lane) = one_arc;
}

// True where the vacuum formula may see the ground within a step.
KINE_INLINE Mask is_near_ground(const Worlds *w, int g, Body b) {
    Lanes dt = w->dt[g], climb = b.vy - w->slope[g] * b.vx, height = over_ground(b, w->slope[g]);
    Lanes pull = w->air[g].gravity * dt, fall = (0.5 * pull - climb) * dt;
    return (height <= 1.000001 * fall + 1e-6 * lanes_abs(climb * dt)) & (climb <= 1.000001 * pull);
}

#endif
