// Hurdle races: whole ones, and those under way.
#include "entries/declare.h"
#include "kine/hurdles.h"

#define ARGS kine_entrant_columns
static OPERANDS(entrant_inputs, INPUT(max_speed), INPUT(start_speed), INPUT(acceleration),
                INPUT(body_width), INPUT(dt), GROUP(air, air_inputs));
#undef ARGS

#define ARGS kine_event
static OPERANDS(event_options, OPTION(course.length), OPTION(course.hurdle_height),
                OPTION(course.thickness), TABLE(course.positions), OPTION(policy.apex),
                TABLE_AS("jump_frames", policy.frames), TABLE(policy.jump_speeds),
                OPTION(rules.method), OPTION(rules.collision), OPTION(rules.max_steps));
#undef ARGS

#define RACE GROUP(entrants, entrant_inputs), GROUP(event, event_options)

#define ARGS kine_races_args
ENTRY(hurdle_races, kine_races, RACE, OUTPUT(finished, FLAG), OUTPUT(cleared, COUNT),
      OUTPUT(hit_index, COUNT), OUTPUT(frames, COUNT), OUTPUT(time, REAL), OUTPUT(x, REAL));
#undef ARGS

#define ARGS kine_plan_args
ENTRY(hurdle_plan, kine_plan, INPUT(max_jump_speed), RACE, OUTPUT(slack, COUNT),
      OUTPUT(blocked_index, COUNT), SERIES(first, COUNT), SERIES(last, COUNT),
      SERIES(jump_speed, REAL));
#undef ARGS

typedef struct {
    kine_event event;
    kine_entrant_columns entrants;
    kine_column t;
    kine_state_columns path;
} RacePaths;

static void record_races(const kine_batch *batch, const RacePaths *a) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_entrant entrant = kine_get_entrant(&a->entrants, i);
        kine_state_columns path = kine_state_series(&a->path, i);
        kine_race_path(batch, &a->event, &entrant, kine_series(a->t, i), &path);
        kine_put_status(batch, i, KINE_OK);
    }
}

#define ARGS RacePaths
ENTRY(hurdle_race_path, record_races, RACE, SERIES(t, REAL), GROUP(path, state_series));
#undef ARGS

// ------------------------------------------------------------------------------- a race under way

#define ARGS kine_runner
static OPERANDS(runner_options, OPTION_AS("frame", frames), OPTION(state.x), OPTION(state.y),
                OPTION(state.vx), OPTION(state.vy), OPTION(cleared));
#undef ARGS

// Goes on from where `runner` stands, or in frame 0 from the start.
static kine_runner resume(kine_runner runner, const kine_event *event,
                          const kine_entrant *entrant) {
    if (runner.frames <= 0 || runner.cleared < 0 ||
        runner.cleared > (int64_t)event->course.positions.length)
        return kine_race_start(event, entrant);
    runner.hit_index = -1;
    return runner;
}

typedef struct {
    kine_event event;
    kine_entrant_columns entrants;
    kine_runner runner;
    int64_t frames;
    double jump_speed;
    kine_state_columns state;
    kine_column frame, time, cleared, distance, hit_index, finished, coming_speed, jumped;
} Advance;

static void advance_races(const kine_batch *batch, const Advance *a) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_entrant entrant = kine_get_entrant(&a->entrants, i);
        kine_runner runner = resume(a->runner, &a->event, &entrant);
        kine_put(a->jumped, i,
                 kine_race_advance(batch, &a->event, &entrant, &runner, a->frames, a->jump_speed));
        kine_put_count(a->frame, i, runner.frames);
        kine_put(a->time, i, runner.frames < 0 ? NAN : (double)runner.frames * entrant.dt);
        kine_put_state(&a->state, i, runner.state);
        kine_put_count(a->cleared, i, runner.cleared);
        kine_put(a->distance, i, kine_distance_to_hurdle(&a->event.course, &runner));
        kine_put_count(a->hit_index, i, runner.hit_index);
        kine_put_flag(a->finished, i, runner.finished);
        kine_put(a->coming_speed, i, kine_coming_speed(&entrant, &runner));
        kine_put_status(batch, i, runner.status);
    }
}

#define ARGS Advance
ENTRY(hurdle_race_advance, advance_races, RACE, GROUP(runner, runner_options), OPTION(frames),
      OPTION(jump_speed), OUTPUT(frame, COUNT), OUTPUT(time, REAL), GROUP(state, state_outputs),
      OUTPUT(cleared, COUNT), OUTPUT(distance, REAL), OUTPUT(hit_index, COUNT),
      OUTPUT(finished, FLAG), OUTPUT(coming_speed, REAL), OUTPUT(jumped, REAL));
#undef ARGS

typedef struct {
    kine_event event;
    kine_entrant_columns entrants;
    kine_runner runner;
    bool any_jumps;
    kine_column endless;
} Outlook;

static void look_ahead(const kine_batch *batch, const Outlook *a) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_entrant entrant = kine_get_entrant(&a->entrants, i);
        kine_runner runner = resume(a->runner, &a->event, &entrant);
        kine_put_flag(a->endless, i,
                      kine_is_running(&runner) &&
                          kine_race_is_endless(batch, &a->event, &entrant, &runner, a->any_jumps));
        kine_put_status(batch, i, KINE_OK);
    }
}

#define ARGS Outlook
ENTRY(hurdle_race_outlook, look_ahead, RACE, GROUP(runner, runner_options), OPTION(any_jumps),
      OUTPUT(endless, FLAG));
#undef ARGS

typedef struct {
    kine_event event;
    kine_entrant_columns entrants;
    kine_runner runner;
    double jump_speed;
    int64_t earliest;
    kine_column first, last, start, end;
} Zones;

static void find_zones(const kine_batch *batch, const Zones *a) {
    for (size_t i = 0; i < batch->count; i++) {
        kine_entrant entrant = kine_get_entrant(&a->entrants, i);
        kine_runner runner = resume(a->runner, &a->event, &entrant);
        kine_zone zone =
            kine_takeoff_zone_from(batch, &a->event, &entrant, runner, a->jump_speed, a->earliest);
        kine_put_count(a->first, i, zone.first);
        kine_put_count(a->last, i, zone.last);
        kine_put(a->start, i, zone.start);
        kine_put(a->end, i, zone.end);
        kine_put_status(batch, i, zone.status);
    }
}

#define ARGS Zones
ENTRY(hurdle_takeoff_zone, find_zones, RACE, GROUP(runner, runner_options), OPTION(jump_speed),
      OPTION(earliest), OUTPUT(first, COUNT), OUTPUT(last, COUNT), OUTPUT(start, REAL),
      OUTPUT(end, REAL));
#undef ARGS

const Entry *const race_entries[] = {&hurdle_races_entry,
                                     &hurdle_plan_entry,
                                     &hurdle_race_path_entry,
                                     &hurdle_race_advance_entry,
                                     &hurdle_race_outlook_entry,
                                     &hurdle_takeoff_zone_entry,
                                     NULL};
