// The physical model that every feature shares. y points up. Any consistent units work; the
// comments name SI.
#ifndef KINE_MODEL_H
#define KINE_MODEL_H

#include "kine/batch.h"

#include <math.h>

#define KINE_PI 3.14159265358979323846

// a = -gravity*ey - (linear_drag + quadratic_drag*|u|)*u, with u = v - (wind, 0).
typedef struct {
    double gravity;        // m/s^2, downward
    double quadratic_drag; // 1/m
    double linear_drag;    // 1/s
    double wind;           // m/s, toward +x
} kine_air;

typedef struct {
    double x, y;   // m
    double vx, vy; // m/s
} kine_state;

typedef enum {
    KINE_EXPLICIT_EULER,
    KINE_SEMI_IMPLICIT_EULER,
    KINE_MIDPOINT,
    KINE_HEUN,
    KINE_VERLET,
    KINE_RK4
} kine_method;

// How a pair of numbers gives a launch velocity.
typedef enum {
    KINE_RADIANS,   // speed and angle
    KINE_DEGREES,   // speed and angle; multiples of 90 are exact
    KINE_COMPONENTS // vx and vy
} kine_launch_form;

typedef struct {
    kine_column gravity, quadratic_drag, linear_drag, wind;
} kine_air_columns;

typedef struct {
    kine_column x, y, vx, vy;
} kine_state_columns;

// Flights that start at (0, height).
typedef struct {
    kine_column speed_or_vx, angle_or_vy, height;
    kine_launch_form form;
} kine_launch_columns;

// The state at launch. It uses the C library's sine and cosine, as a game's own loop would.
kine_state kine_launch(double speed_or_vx, double angle_or_vy, double height,
                       kine_launch_form form);

// An angle in radians, in the caller's unit.
static inline double kine_angle_out(double radians, bool degrees) {
    return degrees ? radians * (180 / KINE_PI) : radians;
}

// The quadratic_drag of a ball, in 1/m: the drag force rho*Cd*A*v^2/2, over its mass and v^2.
static inline double kine_drag_factor(double mass, double diameter, double cd, double air_density) {
    double area = KINE_PI * diameter * diameter / 4;
    return air_density * cd * area / (2 * mass);
}

// With drag and no gravity a flight would neither land nor fly on, so it is refused.
static inline bool kine_needs_gravity(kine_air air) {
    return air.gravity == 0 && (air.quadratic_drag > 0 || air.linear_drag > 0);
}

static inline bool kine_has_drag(kine_air air) {
    return air.quadratic_drag != 0 || air.linear_drag != 0;
}

static inline bool kine_air_is_nan(kine_air air) {
    return isnan(air.gravity) || isnan(air.quadratic_drag) || isnan(air.linear_drag) ||
           isnan(air.wind);
}

static inline bool kine_state_is_finite(kine_state s) {
    return isfinite(s.x) && isfinite(s.y) && isfinite(s.vx) && isfinite(s.vy);
}

static inline kine_state kine_no_state(void) { return (kine_state){NAN, NAN, NAN, NAN}; }

static inline kine_air kine_get_air(const kine_air_columns *air, size_t i) {
    return (kine_air){kine_get(air->gravity, i), kine_get(air->quadratic_drag, i),
                      kine_get(air->linear_drag, i), kine_get(air->wind, i)};
}

static inline kine_state kine_get_launch(const kine_launch_columns *launch, size_t i) {
    return kine_launch(kine_get(launch->speed_or_vx, i), kine_get(launch->angle_or_vy, i),
                       kine_get(launch->height, i), launch->form);
}

static inline void kine_put_state(const kine_state_columns *columns, size_t i, kine_state state) {
    kine_put(columns->x, i, state.x);
    kine_put(columns->y, i, state.y);
    kine_put(columns->vx, i, state.vx);
    kine_put(columns->vy, i, state.vy);
}

// Element i's series of states.
static inline kine_state_columns kine_state_series(const kine_state_columns *columns, size_t i) {
    return (kine_state_columns){kine_series(columns->x, i), kine_series(columns->y, i),
                                kine_series(columns->vx, i), kine_series(columns->vy, i)};
}

#endif
