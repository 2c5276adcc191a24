// Each question about a shot has two answers here: by a frame loop's frames, and by the true path.
#include "kine/core/pass.h"
#include "kine/inverse/walk.h"

// A batch of shots, as the kernels take it.
typedef struct {
    Shooter shooter;
    int8_t statuses[MOST_SHOTS];
    kine_batch batch;
    kine_launch_columns launch;
    kine_air_columns air;
} Volley;

static void load_volley(Volley *volley, const Shooter *shooter, const Velocity *launches,
                        int count) {
    volley->shooter = *shooter;
    open_batch(&volley->shooter, count, volley->statuses, &volley->batch, &volley->air);
    volley->launch = (kine_launch_columns){COLUMN_OF(launches, vx), COLUMN_OF(launches, vy),
                                           kine_constant(&volley->shooter.height), KINE_COMPONENTS};
}

static void collect(const Volley *volley, int count, Shot *shots) {
    const Shooter *shooter = &volley->shooter;
    for (int i = 0; i < count; i++) {
        Shot *shot = &shots[i];
        if (!may_shoot(shooter)) {
            *shot = (Shot){NAN, kine_no_state(), NAN, *shooter->status};
            continue;
        }
        shot->status = (uint8_t)volley->statuses[i];
        shot->state.y -= shooter->height;
        if (shot->status == KINE_STEP_LIMIT || shooter->dt == 0) *shooter->status = shot->status;
    }
}

static kine_state_columns states_of(Shot *shots) {
    return (kine_state_columns){COLUMN_OF(shots, state.x), COLUMN_OF(shots, state.y),
                                COLUMN_OF(shots, state.vx), COLUMN_OF(shots, state.vy)};
}

// Every shot of a frame loop is flown here. `args` has the goal and its targets.
static void shoot_frames(const Shooter *shooter, const Velocity *launches, int count,
                         kine_frame_state_at_args args, Shot *shots) {
    Volley volley;
    load_volley(&volley, shooter, launches, count);
    args.launch = volley.launch;
    args.air = volley.air;
    args.dt = kine_constant(&volley.shooter.dt);
    args.rules = shooter->rules;
    if (shooter->own) {
        args.own = *shooter->own;
        args.air.gravity = kine_constant(&volley.shooter.own_gravity);
    }
    args.t = COLUMN_OF(shots, t);
    args.state = states_of(shots);
    args.miss = COLUMN_OF(shots, miss);
    if (may_shoot(shooter)) kine_frame_state_at(&volley.batch, &args);
    collect(&volley, count, shots);
}

// Whether a shot takes so many steps that the lanes would hand it on, to be followed uncounted.
static bool is_long(const Shooter *shooter, Velocity launch, double t) {
    const Air air = air_of(shooter->air);
    const double k = change_per_length(&air) * density_at(&air, shooter->height);
    const double speed = hypot(launch.vx - air.wind, launch.vy);
    return shooter->steps && t * (air.linear_drag + k * speed + sqrt(k * air.gravity)) > 40;
}

void kine_shoot_until(const Shooter *shooter, const Velocity *launches, int count, Shot *shots) {
    double times[MOST_SHOTS] = {0};
    for (int i = 0; i < count; i++) times[i] = shots[i].t;
    if (shooter->dt != 0) {
        const kine_frame_state_at_args args = {.goal = KINE_AT_TIME, .target = kine_array(times)};
        shoot_frames(shooter, launches, count, args, shots);
        return;
    }
    if (is_long(shooter, launches[0], times[0])) {
        for (int i = 0; i < count; i++) {
            kine_path path = shoot(shooter, launches[i]);
            if (may_shoot(shooter)) kine_path_to_time(&path, times[i]);
            path.state.y -= shooter->height;
            noting_failure(shooter, path);
            shots[i] = (Shot){path.t, may_shoot(shooter) ? path.state : kine_no_state(), NAN,
                              *shooter->status};
        }
        return;
    }
    Volley volley;
    load_volley(&volley, shooter, launches, count);
    const kine_state_at_args args = {.launch = volley.launch,
                                     .air = volley.air,
                                     .target = kine_array(times),
                                     .rtol = shooter->tolerance.rtol,
                                     .t = COLUMN_OF(shots, t),
                                     .state = states_of(shots)};
    if (may_shoot(shooter)) kine_state_at(&volley.batch, &args);
    collect(&volley, count, shots);
}

// ------------------------------------------------------------------------------ passing a target

typedef struct {
    Air air;
    Vector target;
    Pass pass;
    Body last; // seen from the target
} Passing;

// How fast the distance from the target grows, times that distance.
static double recession(const void *target, kine_state state) {
    const Body b = seen_from(*(const Vector *)target, body_of(state));
    return b.x * b.vx + b.y * b.vy;
}

static bool pass_through(Passing *p, Body b, double t) {
    const Body from = p->last;
    p->last = b;
    note_point(&p->pass, (Vector){b.x, b.y}, t);
    return !note_stretch(&p->pass, &p->air, from, b, t);
}

// With the nearest point as a corner, straight lines pass on the same side as the path does.
static bool note_piece(void *context, const Piece *piece) {
    Passing *p = context;
    if (recession(&p->target, piece->from.state) < 0 &&
        recession(&p->target, piece->to.state) >= 0) {
        const double share = 1e-7, most = 2 * share * (piece->to.t - piece->from.t);
        const kine_path near = kine_locate(piece, recession, &p->target, share);
        const Body b = seen_from(p->target, body_of(near.state));
        const double rest = -recession(&p->target, near.state) / (b.vx * b.vx + b.vy * b.vy);
        const double h = fmin(fmax(rest, -most), most);
        if (!pass_through(p, drift(b, h), near.t + h)) return false;
    }
    return pass_through(p, seen_from(p->target, body_of(piece->to.state)), piece->to.t);
}

void kine_shoot_past(const Shooter *shooter, const Velocity *launches, int count, const Question *q,
                     Shot *shots) {
    Vector target = {q->x, shooter->height + q->y};
    if (shooter->dt != 0) {
        const kine_frame_state_at_args args = {.goal = KINE_NEAREST_TO,
                                               .target = kine_constant(&target.x),
                                               .target_y = kine_constant(&target.y)};
        shoot_frames(shooter, launches, count, args, shots);
        return;
    }
    for (int i = 0; i < count; i++) {
        const Body start = {-q->x, -q->y, launches[i].vx, launches[i].vy};
        Passing p = {air_of(shooter->air), target, open_pass(start), start};
        const bool flew = kine_walk(shooter, launches[i], distance_to(q), INFINITY, note_piece, &p);
        shots[i] = (Shot){p.pass.t, kine_no_state(), flew ? miss_of(&p.pass, p.last) : NAN,
                          *shooter->status};
    }
}

double kine_crossing_time(const Shooter *shooter, Velocity launch, double level, bool rising) {
    level += shooter->height;
    if (shooter->dt != 0) {
        const kine_frame_state_at_args args = {.goal =
                                                   rising ? KINE_UP_THROUGH_Y : KINE_DOWN_THROUGH_Y,
                                               .target = kine_constant(&level)};
        Shot shot = {0};
        shoot_frames(shooter, &launch, 1, args, &shot);
        return shot.t;
    }
    const double side = rising ? -1 : 1;
    kine_path path = shoot(shooter, launch);
    const bool crosses = kine_path_to_line(&path, (kine_line){0, side, side * level}, NULL);
    return crosses ? path.t : NAN;
}

// Crossings alternate, so it is too late only if there has been one of each kind. The margin is
// for a shot that grazes the level, whose crossings are ill defined.
bool kine_is_first_crossing(const Shooter *shooter, Velocity launch, double level, double t) {
    return !is_lifted(shooter) ||
           !(kine_crossing_time(shooter, launch, level, false) < 0.9999 * t &&
             kine_crossing_time(shooter, launch, level, true) < 0.9999 * t);
}

Shot kine_try_hit(const Shooter *shooter, Velocity launch, const Question *q) {
    Shot shot = {0};
    kine_shoot_past(shooter, &launch, 1, q, &shot);
    if (!(fabs(shot.miss) <= allowed_miss(shooter, launch, shot.t, distance_to(q))) ||
        !kine_is_first_crossing(shooter, launch, q->y, shot.t))
        shot.t = NAN;
    return shot;
}

static bool raise_highest(void *highest, const Piece *piece) {
    *(double *)highest = fmax(*(double *)highest, piece->to.state.y);
    return true;
}

double kine_highest_until(const Shooter *shooter, Velocity launch, double t) {
    double highest = shooter->height;
    if (shooter->dt != 0) {
        const kine_frame_state_at_args args = {
            .goal = KINE_AT_TIME, .target = kine_constant(&t), .highest = kine_constant(&highest)};
        Shot shot = {0};
        shoot_frames(shooter, &launch, 1, args, &shot);
    } else if (!kine_walk(shooter, launch, shooter->air.gravity * t * t, t, raise_highest,
                          &highest)) {
        return NAN;
    }
    return highest - shooter->height;
}

double kine_fastest_shot(const Shooter *shooter, double distance) {
    const kine_air air = shooter->air;
    if (has_plain_paths(shooter)) return FASTEST_SHOT;
    // A shot a hundred times as fast as need be is straight, to well within a Loop's slack.
    if (shooter->own) return fmax(100 * sqrt(air.gravity * distance), 2 * distance / shooter->dt);
    // Faster shots than this leave thin air, loop without end, or take millions of frames.
    double fastest = 1e3 * fmax(sqrt(air.gravity * distance), fabs(air.wind));
    if (air.wind == 0 && kine_law_of(air) < KINE_LAW_GENERAL) fastest *= 1e4;
    // And these make every method diverge.
    const Air law = air_of(air);
    const double drag = air.quadratic_drag * density_at(&law, shooter->height);
    return fmin(fastest, 3 / (drag * shooter->dt) + fabs(air.wind));
}
