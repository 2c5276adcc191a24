#include "kine/hurdles.h"
#include "python/entry.h"

static kine_frame_rules frame_rules(kine_column method, kine_column collision,
                                    kine_column max_steps) {
    return (kine_frame_rules){(kine_method)choice(method), (kine_collision)choice(collision),
                              whole_option(max_steps)};
}

// ------------------------------------------------------------------------------------- one jump
// in[0] is the call's own number. Then come the approach, and either rtol or dt and the rules.

#define TRUE_JUMP "d ddddd dddd d"
#define STEPPED_JUMP "d ddddd dddd d ddd"

static kine_approach_columns approach(const kine_column *in, bool in_frames) {
    kine_approach_columns c = {.speed = in[1],
                               .hurdle_height = in[2],
                               .thickness = in[3],
                               .body_width = in[4],
                               .margin = in[5],
                               .air = air_columns(in + 6),
                               .in_frames = in_frames};
    if (in_frames) {
        c.dt = in[10];
        c.rules = frame_rules(in[11], in[12], in[13]);
    } else {
        c.tolerance = kine_tolerance_for(option(in[10]));
    }
    return c;
}

static void window(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_window(batch, &(kine_window_args){approach(in, false), in[0], out[0], out[1], out[2],
                                           out[3], out[4], .frames = {0}});
}

static void stepped_window(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_window(batch, &(kine_window_args){approach(in, true), in[0], out[0], out[1], out[2],
                                           out[3], out[4], out[5]});
}

static void min_jump(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_min_jump_speed(batch, &(kine_min_jump_speed_args){approach(in, false), in[0], out[0]});
}

static void stepped_min_jump(const kine_batch *batch, const kine_column *in,
                             const kine_column *out) {
    kine_min_jump_speed(batch, &(kine_min_jump_speed_args){approach(in, true), in[0], out[0]});
}

static void rhythm(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_rhythm(batch, &(kine_rhythm_args){in[0], in[1], in[2], in[3], in[4], in[5], in[6], out[0],
                                           out[1], out[2], out[3]});
}

// ---------------------------------------------------------------------------------------- races
// The entrant's nine numbers, and then the event as four tables: its settings, the hurdles'
// positions, and the schedule's frames and speeds.

#define ENTRANT "ddddd dddd "
#define EVENT "DDDD "
enum { ENTRANT_INPUTS = 9, RACE_INPUTS = 13 };
enum { LENGTH, HEIGHT, THICKNESS, APEX, METHOD, COLLISION, MAX_STEPS };

// One value of a table, as an option. A table that is too short gives zeros.
static kine_column row(kine_column table, size_t index) {
    static const double zero = 0;
    if (index >= table.length) return (kine_column){.data = (char *)&zero};
    return (kine_column){.data = kine_cell(kine_series(table, 0), index)};
}

static kine_entrant_columns entrants(const kine_column *in) {
    return (kine_entrant_columns){in[0], in[1], in[2], in[3], in[4], air_columns(in + 5)};
}

static kine_event event(const kine_column *tables) {
    const kine_column s = tables[0];
    return (kine_event){
        {option(row(s, LENGTH)), option(row(s, HEIGHT)), option(row(s, THICKNESS)),
         kine_series(tables[1], 0)},
        {choice(row(s, APEX)) != 0, kine_series(tables[2], 0), kine_series(tables[3], 0)},
        frame_rules(row(s, METHOD), row(s, COLLISION), row(s, MAX_STEPS))};
}

static void races(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_races(batch, &(kine_races_args){event(in + ENTRANT_INPUTS), entrants(in), out[0], out[1],
                                         out[2], out[3], out[4], out[5]});
}

static void plan(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_plan(batch, &(kine_plan_args){event(in + 1 + ENTRANT_INPUTS), entrants(in + 1), in[0],
                                       out[0], out[1], out[2], out[3], out[4]});
}

static void race_path(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    const kine_event e = event(in + ENTRANT_INPUTS);
    const kine_entrant_columns columns = entrants(in);
    const kine_state_columns paths = state_columns(out + 1);
    for (size_t i = 0; i < batch->count; i++) {
        kine_entrant entrant = kine_get_entrant(&columns, i);
        kine_state_columns path = kine_state_series(&paths, i);
        kine_race_path(batch, &e, &entrant, kine_series(out[0], i), &path);
        kine_put_status(batch, i, KINE_OK);
    }
}

// A race under way is one more table, with the fields of Python's RaceState. race_advance gives
// the same fields back, and two more.
enum { FRAME, TIME, X, Y, VX, VY, CLEARED, DISTANCE, HIT_INDEX, FINISHED, COMING_SPEED, JUMPED };

static kine_runner runner_from(kine_column s, const kine_event *e, const kine_entrant *entrant) {
    kine_runner runner = kine_race_start(e, entrant);
    int64_t frames = whole_option(row(s, FRAME)), cleared = whole_option(row(s, CLEARED));
    if (frames <= 0 || cleared < 0 || cleared > (int64_t)e->course.positions.length) return runner;
    kine_state state = {option(row(s, X)), option(row(s, Y)), option(row(s, VX)),
                        option(row(s, VY))};
    return (kine_runner){state, frames, cleared, .hit_index = -1};
}

static void race_advance(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    const kine_event e = event(in + ENTRANT_INPUTS);
    const kine_entrant_columns columns = entrants(in);
    const kine_column *own = in + RACE_INPUTS; // the runner, frames, jump_speed
    const kine_state_columns states = state_columns(out + X);
    for (size_t i = 0; i < batch->count; i++) {
        kine_entrant entrant = kine_get_entrant(&columns, i);
        kine_runner runner = runner_from(own[0], &e, &entrant);
        double jumped =
            kine_race_advance(batch, &e, &entrant, &runner, whole_option(own[1]), option(own[2]));
        kine_put_count(out[FRAME], i, runner.frames);
        kine_put(out[TIME], i, runner.frames < 0 ? NAN : (double)runner.frames * entrant.dt);
        kine_put_state(&states, i, runner.state);
        kine_put_count(out[CLEARED], i, runner.cleared);
        kine_put(out[DISTANCE], i, kine_distance_to_hurdle(&e.course, &runner));
        kine_put_count(out[HIT_INDEX], i, runner.hit_index);
        kine_put_flag(out[FINISHED], i, runner.finished);
        kine_put(out[COMING_SPEED], i, kine_coming_speed(&entrant, &runner));
        kine_put(out[JUMPED], i, jumped);
        kine_put_status(batch, i, runner.status);
    }
}

static void takeoff_zone(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    const kine_event e = event(in + ENTRANT_INPUTS);
    const kine_entrant_columns columns = entrants(in);
    const kine_column *own = in + RACE_INPUTS; // the runner, jump_speed
    for (size_t i = 0; i < batch->count; i++) {
        kine_entrant entrant = kine_get_entrant(&columns, i);
        kine_zone zone = kine_takeoff_zone(batch, &e, &entrant, runner_from(own[0], &e, &entrant),
                                           option(own[1]));
        kine_put_count(out[0], i, zone.first);
        kine_put_count(out[1], i, zone.last);
        kine_put(out[2], i, zone.start);
        kine_put(out[3], i, zone.end);
        kine_put_status(batch, i, zone.status);
    }
}

const Entry hurdle_entries[] = {
    {"hurdle_window", window, TRUE_JUMP, "ddddd"},
    {"hurdle_stepped_window", stepped_window, STEPPED_JUMP, "ddddd i"},
    {"hurdle_min_jump", min_jump, TRUE_JUMP, "d"},
    {"hurdle_stepped_min_jump", stepped_min_jump, STEPPED_JUMP, "d"},
    {"hurdle_rhythm", rhythm, "dd dd dd d", "ddd f"},
    {"hurdle_races", races, ENTRANT EVENT, "f iii dd"},
    {"hurdle_plan", plan, "d " ENTRANT EVENT, "ii IID"},
    {"hurdle_race_path", race_path, ENTRANT EVENT, "D DDDD"},
    {"hurdle_race_advance", race_advance, ENTRANT EVENT "D d d", "id dddd id if dd"},
    {"hurdle_takeoff_zone", takeoff_zone, ENTRANT EVENT "D d", "ii dd"},
    {0},
};
