#include "kine/inverse/shot.h"

enum { TILT_SAMPLES = 16 };
// A shot that falls short scores below any that gets there, and the less the shorter it falls, so
// that the search climbs toward the few that do at the edge of reach.
static const double SHORT = -1e200;

typedef struct {
    Shooter shooter;
    double speed, x;
} Wall;

// How high a shot meets the wall. Its `tilt` is from the vertical, where small x need the digits.
static double height_at_wall(void *context, double tilt) {
    const Wall *wall = context;
    kine_path path = shoot(&wall->shooter, wall->speed * sin(tilt), wall->speed * cos(tilt));
    double height = 2 * SHORT;
    if (wall->x != 0) {
        if (!kine_path_to_level(&path, KINE_X, wall->x))
            return SHORT * (2 - noting_failure(&wall->shooter, path).state.x / wall->x);
        height = path.state.y;
    }
    // The wind may blow it back through the wall, higher up.
    if (path.state.vy > 0 && kine_path_to_turn(&path, KINE_X) &&
        kine_path_to_level(&path, KINE_X, wall->x))
        height = fmax(height, path.state.y);
    noting_failure(&wall->shooter, path);
    return height;
}

static double envelope_in_vacuum(double x, double speed, double g) {
    if (speed == 0) return x == 0 ? 0 : NAN;
    return speed * speed / (2 * g) - g * x * x / (2 * speed * speed);
}

double kine_envelope(double x, double speed, kine_air air, int *status) {
    if (!is_answerable(x + speed, air, status)) return NAN;
    if (!kine_has_drag(air)) return envelope_in_vacuum(x, speed, air.gravity);
    Wall wall = {shooter_in(air, status), speed, x};
    if (x == 0 && air.wind == 0) return apex_of_shot(&wall.shooter, 0, speed);

    const double spacing = 2 * KINE_PI / TILT_SAMPLES;
    kine_function height = {height_at_wall, &wall};
    kine_sample best = {0, -INFINITY};
    for (int i = 1 - TILT_SAMPLES / 2; i <= TILT_SAMPLES / 2; i++) {
        kine_sample sample = kine_sample_at(height, i * spacing);
        if (sample.value > best.value) best = sample;
    }
    best = kine_find_peak(height, best.x - spacing, best.x + spacing, best, 1e-200, INFINITY);
    if (*status != KINE_OK) return NAN;
    if (x == 0) return fmax(best.value, 0); // the launch point is on the wall
    return best.value > SHORT / 2 ? best.value : NAN;
}
