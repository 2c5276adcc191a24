// The end of frame-loop flights whose last burst has come. They wait until they fill the lanes.
#ifndef KINE_REPLAY_H
#define KINE_REPLAY_H

#include "kine/frames/burst.h"
#include "kine/frames/landings.h"

typedef struct {
    kine_state state;
    int64_t frame;
} Moment;

typedef struct {
    size_t element;
    kine_loop loop;
    bool one_arc, overshot; // what comes down stays down; drag turned it round at the launch
    Moment peak, last;      // the starts of its highest burst, and of its last
} Flight;

typedef struct {
    const kine_batch *batch;
    const kine_fly_frames_args *args;
    kine_law law; // the most general that any flight so far has needed
    int count;
    Flight *flights[MAX_SLOTS]; // from `count` on, they are spare
} Ended;

// Bursts that are gone through again.
typedef struct {
    Worlds worlds;
    Body now[GROUPS], next[GROUPS];
    Lanes frame[GROUPS], apex[GROUPS], apex_frame[GROUPS];
} Replay;

KINE_INLINE void start_from(Replay *r, int slot, Moment moment) {
    body_set_lane(&r->now[group_of(slot)], lane_of(slot), moment.state);
    LANE(r->frame[group_of(slot)], lane_of(slot)) = (double)moment.frame;
}

static void take_up(const Replay *r, int groups, Body *bodies, Notes *notes) {
    EACH(g, groups) {
        bodies[g] = r->now[g];
        notes->air_speed[g] = air_speed_of(&r->worlds.air[g], bodies[g]);
        notes->highest[g] = r->apex[g];
        notes->lowest[g] = lanes_of(1);
    }
}

// Goes through a burst, and finds the highest frame in it.
static void replay_peak(const Ended *ended, Replay *r, int groups) {
    Body bodies[GROUPS];
    Notes notes;
    take_up(r, groups, bodies, &notes);
    for (int n = 0; n < burst_length(ended->args->rules.method); n++) {
        EACH(g, groups)
            lanes_set_where(bodies[g].y > notes.highest[g], &r->apex_frame[g],
                            r->frame[g] + (double)n);
        take_frames(ended->law, ended->args->rules.method, groups, &r->worlds, bodies, &notes, 1);
    }
    EACH(g, groups) r->apex[g] = notes.highest[g];
}

// Goes through a burst as far as the first step that may end each flight, and leaves that step in
// `now` and `next`. It raises the apex as it goes.
static void replay_end(const Ended *ended, Replay *r, int groups) {
    const kine_loop_rules rules = ended->args->rules;
    const Worlds *w = &r->worlds;
    Body bodies[GROUPS];
    Notes notes;
    Mask going[GROUPS], was_above[GROUPS];
    take_up(r, groups, bodies, &notes);
    EACH(g, groups) going[g] = lanes_of(0) == 0.0;
    for (int n = 0; n < burst_length(ended->args->rules.method); n++) {
        EACH(g, groups) {
            const Body *b = &bodies[g];
            if (n > 0) r->frame[g] += lanes_select(going[g], lanes_of(1), lanes_of(0));
            lanes_set_where(going[g], &r->now[g].x, b->x);
            lanes_set_where(going[g], &r->now[g].y, b->y);
            lanes_set_where(going[g], &r->now[g].vx, b->vx);
            lanes_set_where(going[g], &r->now[g].vy, b->vy);
            const Mask higher = going[g] & (b->y > notes.highest[g]);
            lanes_set_where(higher, &r->apex[g], b->y);
            lanes_set_where(higher, &r->apex_frame[g], r->frame[g]);
            was_above[g] = over_ground(*b, w->slope[g]) >= 0.0;
            if (rules.landing == KINE_LOOKAHEAD) going[g] &= mask_not(is_near_ground(w, g, *b));
        }
        take_frames(ended->law, rules.method, groups, w, bodies, &notes, 1);
        EACH(g, groups) {
            const Body *b = &bodies[g];
            const Mask may_land = was_above[g] | ((b->vy <= 0.0) & (w->one_arc[g] != 0.0));
            const Mask is_under = over_ground(*b, w->slope[g]) <= 0.0;
            going[g] &= mask_not(may_land & is_under) & lanes_is_finite(b->y);
        }
    }
    take_up(r, groups, r->next, &notes);
    take_frames(ended->law, rules.method, groups, w, r->next, &notes, 1);
}

// Takes a flight from where its replay stopped to its end, which is nearly always in that step.
static kine_ending finish(const Ended *ended, const Replay *r, int slot, kine_flight *summary) {
    const Flight *f = ended->flights[slot];
    const kine_loop *loop = &f->loop;
    const int g = group_of(slot), lane = lane_of(slot);
    kine_state before = body_lane(&r->now[g], lane), after = body_lane(&r->next[g], lane);
    kine_peak apex = {LANE(r->apex[g], lane), LANE(r->apex_frame[g], lane) * loop->dt};
    kine_ending ending;
    for (int64_t frame = (int64_t)LANE(r->frame[g], lane);
         !kine_ends_in_step(loop, frame++, before, after, &ending);) {
        if (frame % 1024 == 0 && kine_should_stop(ended->batch)) frame = loop->rules.max_steps;
        if (frame % 1024 == 0 && kine_is_given_up(loop, frame, after, &ending)) break;
        before = after;
        after = kine_step_one(before, loop->air, loop->dt, loop->rules.method);
        record(ended->args, f->element, frame, (double)frame * loop->dt, before);
        if (before.y > apex.y) apex = (kine_peak){before.y, (double)frame * loop->dt};
    }
    *summary = summary_of(&ending, apex);
    if (ending.status == KINE_OK && !loop->is_tame &&
        (f->overshot || kine_step_overshoots(loop, before) || kine_step_overshoots(loop, after)))
        ending.status = KINE_OVERSHOOTS;
    return ending;
}

static Slots finish_plain(const Ended *ended, const Replay *r) {
    if (!lands_plainly(ended->args, ended->args->rules.landing)) return 0;
    const int groups = group_of(ended->count + KINE_WIDTH - 1);
    Landing steps[GROUPS];
    size_t elements[MAX_SLOTS];
    Slots tame = 0;
    EACH(g, groups)
        steps[g] = (Landing){r->now[g],       r->next[g], r->frame[g],
                             r->worlds.dt[g], r->apex[g], r->apex_frame[g]};
    for (int slot = 0; slot < ended->count; slot++) {
        elements[slot] = ended->flights[slot]->element;
        tame |= (Slots)ended->flights[slot]->loop.is_tame << slot;
    }
    return tame ? put_plain_landings(ended->batch, ended->args, groups, steps, elements, tame) : 0;
}

static void finish_ended(Ended *ended) {
    const int count = ended->count, groups = group_of(count + KINE_WIDTH - 1);
    if (count == 0) return;
    const int used = groups == 1 ? 1 : GROUPS; // as take_frames() will
    Replay r;
    r.worlds.spares_divider = spares_divider();
    for (int slot = 0; slot < used * KINE_WIDTH; slot++) {
        const Flight *f = ended->flights[slot < count ? slot : 0];
        load_world(&r.worlds, slot, &f->loop, f->one_arc);
        start_from(&r, slot, f->peak);
    }
    EACH(g, used) r.apex[g] = r.now[g].y, r.apex_frame[g] = r.frame[g];
    replay_peak(ended, &r, used);
    for (int slot = 0; slot < count; slot++) {
        const Flight *f = ended->flights[slot];
        start_from(&r, slot, f->last);
        if (f->peak.frame < f->last.frame) continue;
        // That was its last burst too, and some of its frames came after the end.
        LANE(r.apex[group_of(slot)], lane_of(slot)) = f->last.state.y;
        LANE(r.apex_frame[group_of(slot)], lane_of(slot)) = (double)f->last.frame;
    }
    replay_end(ended, &r, used);

    const Slots left = first_slots(count) & ~finish_plain(ended, &r);
    kine_ending endings[MAX_SLOTS];
    kine_flight summaries[MAX_SLOTS];
    int n = 0;
    EACH_SLOT(slot, left) {
        endings[n] = finish(ended, &r, slot, &summaries[n]);
        n++;
    }
    add_impacts(n, endings, summaries);
    n = 0;
    EACH_SLOT(slot, left) {
        const Flight *f = ended->flights[slot];
        put_results(ended->batch, ended->args, f->element, &f->loop, &endings[n], &summaries[n]);
        n++;
    }
    ended->count = 0;
}

#endif
