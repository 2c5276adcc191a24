// The engine in a C program, with no Python. From the top of the checkout:
//
//   cc -std=c11 -O2 -ffp-contract=off -Icsrc examples/embed.c csrc/kine/*/*.c -lm -o embed
#include "kine/kine.h"

#include <stdio.h>

// A baseball, hit at 40 m/s and 35 degrees from a height of 1 m.
static kine_state hit(void) { return kine_launch(40, 35, 1, KINE_DEGREES); }

static kine_air still_air(void) {
    return (kine_air){.gravity = 9.81,
                      .quadratic_drag = kine_drag_factor(0.145, 0.074, 0.35, 1.225)};
}

// What the physics says.
static void true_flight(void) {
    kine_flight flight = kine_fly_one(hit(), still_air(), kine_tolerance_for(1e-9));
    printf("True flight: %.3f m in %.3f s\n", flight.range, flight.time);
}

// What a game computes at 60 frames a second. The loop is yours; the engine takes one step.
static void frame_loop(void) {
    kine_state ball = hit();
    int frames = 0;
    for (; ball.y > 0; frames++)
        ball = kine_step_one(ball, still_air(), 1.0 / 60, KINE_SEMI_IMPLICIT_EULER);
    printf("Frame loop:  %.3f m in %d frames\n", ball.x, frames);
}

// Batches take columns: a constant gives every element the same value, an array each its own.
// Here two ropes, in pixels and frames, differ only in their number of fractional bits.
static void fixed_point_ropes(void) {
    enum { ROPES = 2 };
    double length = 48, angle = 60, gravity = 0.125, dt = 1, pull = 1.0 / 16, zero = 0;
    double frac_bits[ROPES] = {5, 8}, half_life[ROPES];
    int8_t status[ROPES];

    kine_batch batch = {.count = ROPES, .status = {.data = (char *)status, .stride = 1}};
    kine_ropes ropes = {.length = kine_constant(&length),
                        .angle = kine_constant(&angle),
                        .gravity = kine_constant(&gravity),
                        .dt = kine_constant(&dt),
                        .vx = kine_constant(&zero),
                        .vy = kine_constant(&zero),
                        .frac_bits = kine_array(frac_bits),
                        .pull = kine_constant(&pull),
                        .stiffness = kine_constant(&zero),
                        .kick = kine_constant(&zero),
                        .scheme = KINE_PULLBACK,
                        .arithmetic = KINE_FIXED,
                        .rounding = KINE_TRUNCATE,
                        .degrees = true};
    kine_rope_damping_args args = {
        .ropes = ropes, .cycles = 10, .max_steps = 100000, .half_life = kine_array(half_life)};
    kine_rope_damping(&batch, &args);

    for (int i = 0; i < ROPES; i++) {
        if (status[i] != KINE_OK) printf("Rope %d has status %d: see kine/rope.h\n", i, status[i]);
        printf("Rope with %.0f fractional bits: the swing halves in %.2f cycles\n", frac_bits[i],
               half_life[i]);
    }
}

int main(void) {
    true_flight();
    frame_loop();
    fixed_point_ropes();
    return 0;
}
