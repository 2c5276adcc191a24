// What the careful searches share. A Shooter flies their trial shots, along true paths or a frame
// loop's, and tells what becomes of them. Positions are measured from the launch point.
#ifndef KINE_SHOOTER_H
#define KINE_SHOOTER_H

#include "kine/core/air.h"
#include "kine/core/search.h"
#include "kine/inverse/one.h"
#include "kine/path.h"

// Trial shots are solved a hundred times more closely than the answers are promised.
#define SHOT_RTOL 1e-11
// A target that is missed by this share of its distance is on the edge of reach.
#define EDGE_SLACK 2e-10
#define FASTEST_SHOT 1e50

enum { MOST_SHOTS = 72 }; // in one batch
// The general law has paths that never settle. A search fails if they take more solver steps.
enum { MOST_SHOT_STEPS = 20000, MOST_SEARCH_STEPS = 1000000 };

typedef struct {
    double vx, vy;
} Velocity;

static inline Velocity velocity_at(double speed, double angle) {
    return (Velocity){speed * cos(angle), speed * sin(angle)};
}

typedef struct {
    kine_air air;
    kine_tolerance tolerance;
    int *status;   // a failure here ends the search
    int *steps;    // taken so far under the general law; may be NULL
    double slack;  // a miss by this share of the target's distance is a hit
    double blur;   // m: and so is one by this much more, since the target was rounded
    double height; // at which paths start; 0 unless that matters, as in thin air or to rounding
    double dt;     // 0 for true paths
    kine_loop_rules rules;
    const kine_batch *batch; // for its width, and to ask whether to stop; may be NULL
    // A game's own loop for this one element, or NULL. It runs under `own_gravity`: that of `air`
    // only sets the scale of a search.
    const kine_own_loop *own;
    double own_gravity;
} Shooter;

static inline Shooter shooter_in(kine_air air, int *status) {
    return (Shooter){.air = air,
                     .tolerance = kine_tolerance_for(SHOT_RTOL),
                     .status = status,
                     .slack = EDGE_SLACK};
}

static inline bool has_closed_form(const Shooter *shooter) {
    return kine_law_of(shooter->air) == KINE_LAW_VACUUM && shooter->dt == 0;
}

// Whether its paths are smooth, and rise and fall once, as KINE_LAW_UNIFORM promises.
static inline bool has_plain_paths(const Shooter *shooter) {
    return kine_law_of(shooter->air) < KINE_LAW_GENERAL && shooter->dt == 0;
}

// Whether the air can push a path across its motion, and so loop it.
static inline bool is_lifted(const Shooter *shooter) {
    const Air air = air_of(shooter->air);
    return has_lift(&air);
}

// Sets the status, and tells whether there is anything to solve.
// `numbers` is the sum of the other arguments.
static inline bool is_answerable(double numbers, const Shooter *shooter) {
    *shooter->status = kine_needs_gravity(shooter->air) ? KINE_NEEDS_GRAVITY : KINE_OK;
    return *shooter->status == KINE_OK && !isnan(numbers + shooter->height + shooter->dt) &&
           !kine_air_is_nan(shooter->air);
}

static inline double distance_to(const Question *q) { return hypot(q->x, q->y); }

// The miss that counts as a hit, in m.
static inline double slack_at(const Shooter *shooter, double distance) {
    return shooter->slack * distance + shooter->blur;
}

// The same for one shot at time t. The errors of a path grow with its own size.
static inline double allowed_miss(const Shooter *shooter, Velocity launch, double t,
                                  double distance) {
    const double speed = fmin(hypot(launch.vx, launch.vy), shooter->air.gravity * t);
    return slack_at(shooter, distance) + SHOT_RTOL * speed * t;
}

static inline bool may_shoot(const Shooter *shooter) {
    if (kine_should_stop(shooter->batch)) *shooter->status = KINE_STEP_LIMIT;
    return *shooter->status == KINE_OK;
}

// ------------------------------------------------------------------------- any path, in batches

// A field of an array of structs, as a column. Kernels only read their inputs.
#define COLUMN_OF(array, field) ((kine_column){(char *)&(array)->field, sizeof *(array), 0, 0})

// Makes the batch and the air with which a kernel flies `count` shots.
static inline void open_batch(Shooter *shooter, int count, int8_t *statuses, kine_batch *batch,
                              kine_air_columns *air) {
    *batch = shooter->batch ? *shooter->batch : (kine_batch){0};
    batch->count = (size_t)count;
    batch->status = (kine_column){(char *)statuses, 1, 0, 0};
#define KINE_FIELD(name) air->name = kine_constant(&shooter->air.name);
    KINE_AIR_FIELDS(KINE_FIELD)
#undef KINE_FIELD
}

// What became of a shot. A frame loop that diverges spoils only that shot, whose numbers are NaN.
typedef struct {
    double t;
    kine_state state; // from kine_shoot_until()
    double miss;      // from kine_shoot_past(): the least distance, signed as in core/pass.h
    int status;
} Shot;

// Finds each shot's state at its time t.
void kine_shoot_until(const Shooter *shooter, const Velocity *launches, int count, Shot *shots);

// Finds when and how nearly each shot passes the target.
void kine_shoot_past(const Shooter *shooter, const Velocity *launches, int count, const Question *q,
                     Shot *shots);

// The time at which a shot first goes up, or comes down, through y = `level`. NaN if it never does.
double kine_crossing_time(const Shooter *shooter, Velocity launch, double level, bool rising);

// Whether a shot that is at y = `level` at time t is making its first crossing in that direction.
bool kine_is_first_crossing(const Shooter *shooter, Velocity launch, double level, double t);

// A shot's greatest y up to time t.
double kine_highest_until(const Shooter *shooter, Velocity launch, double t);

// Flies a shot. Its status is that of a hit, which may have overshot; t is NaN if it is no hit.
Shot kine_try_hit(const Shooter *shooter, Velocity launch, const Question *q);

// The most that is tried when the speed is the unknown, for a target at this distance.
double kine_fastest_shot(const Shooter *shooter, double distance);

// --------------------------------------------------------------------- true paths, one at a time

static inline kine_path shoot(const Shooter *shooter, Velocity v) {
    const kine_state launch = {0, shooter->height, v.vx, v.vy};
    kine_path path = kine_path_start(launch, shooter->air, shooter->tolerance);
    path.steps_left = MOST_SHOT_STEPS;
    return path;
}

// Call this once, at the end of a shot.
static inline kine_path noting_failure(const Shooter *shooter, kine_path path) {
    if (path.status != KINE_OK) *shooter->status = path.status;
    if (!shooter->steps) return path;
    *shooter->steps += MOST_SHOT_STEPS - path.steps_left;
    if (*shooter->steps > MOST_SEARCH_STEPS) *shooter->status = KINE_DIVERGED;
    return path;
}

// For plain paths.
static inline double apex_of_shot(const Shooter *shooter, Velocity launch) {
    kine_path path = shoot(shooter, launch);
    kine_path_to_turn(&path, KINE_Y);
    return noting_failure(shooter, path).state.y;
}

#endif
