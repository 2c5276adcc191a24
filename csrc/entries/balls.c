#include "entries/declare.h"

typedef struct {
    kine_column mass, diameter, cd, air_density, quadratic_drag;
} DragFactor;

static void find_drag_factors(const kine_batch *batch, const DragFactor *a) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_put(a->quadratic_drag, i,
                 kine_drag_factor(kine_get(a->mass, i), kine_get(a->diameter, i),
                                  kine_get(a->cd, i), kine_get(a->air_density, i)));
        kine_put_status(batch, i, KINE_OK);
    }
}

#define ARGS DragFactor
ENTRY(drag_factor, find_drag_factors, INPUT(mass), INPUT(diameter), INPUT(cd), INPUT(air_density),
      OUTPUT(quadratic_drag, REAL));
#undef ARGS

typedef struct {
    kine_column mass, diameter, spin, speed, air_density, lift;
} BallLift;

static void find_lifts(const kine_batch *batch, const BallLift *a) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_put(a->lift, i,
                 kine_ball_lift(kine_get(a->mass, i), kine_get(a->diameter, i),
                                kine_get(a->spin, i), kine_get(a->speed, i),
                                kine_get(a->air_density, i)));
        kine_put_status(batch, i, KINE_OK);
    }
}

#define ARGS BallLift
ENTRY(ball_lift, find_lifts, INPUT(mass), INPUT(diameter), INPUT(spin), INPUT(speed),
      INPUT(air_density), OUTPUT(lift, REAL));
#undef ARGS

const Entry *const ball_entries[] = {&drag_factor_entry, &ball_lift_entry, NULL};
