// Trial shots in a lane pool, for Newton's method. Each is flown for a set time, so there is no
// event to locate, and beside it flies the change that a small nudge to its launch would make.
//
// Shots are fired and read a volley at a time: a vector of them, one for each of as many searches.
// But they take unequal numbers of steps, so each flies in whichever lane of the pool comes free.
#ifndef KINE_SHOTS_H
#define KINE_SHOTS_H

#include "kine/core/pool.h"
#include "kine/flight/dop853.h"

// There are more volleys than the pool can hold, since each must wait for its slowest shot.
enum { VOLLEYS = 12, SHOT_GROUPS = 4, VOLLEY_SLOTS = VOLLEYS * KINE_WIDTH };
enum { MOST_SHOT_STEPS = 150 };

// From the origin, through uniform air.
typedef struct {
    Vector velocity, nudge;
    Lanes time;
    Mask is_fine; // solved to the last digits; a rough shot has about six
} Shot;

typedef struct {
    Vector p, v, a; // position, velocity and acceleration
    Vector dp, dv;  // what the nudge does to the first two
} Arrival;

typedef struct {
    Vector p, u, dp, du;
    Lanes time_left;
} Progress;

typedef struct {
    Progress now;
    Air air;
    Lanes step, steps;
    Lanes floor, step_error, step_reach;
} ShotLanes;

typedef struct {
    kine_tolerance rough, fine;
    ShotLanes volleys[VOLLEYS], flying[SHOT_GROUPS];
    int unfinished[VOLLEYS];     // shots in each
    uint8_t queue[VOLLEY_SLOTS]; // a ring of the volleys' slots, in the order of firing
    Pool pool;                   // its problems are the shots, which it counts as they are fired
} Shots;

static void open_shots(Shots *shots, size_t searches) {
    shots->rough = (kine_tolerance){.step_error = 5e-5, .step_reach = 0.85, .speed_floor = 0.08};
    // With no event to locate, a shot comes out some twenty times better than this.
    shots->fine = kine_tolerance_for(1e-10);
    pool_open(&shots->pool, searches, SHOT_GROUPS);
    shots->pool.count = 0;
    EACH(g, shots->pool.groups) shots->flying[g] = (ShotLanes){0};
}

static void fire(Shots *shots, int volley, Mask wanted, const Air *air, const Shot *shot) {
    const kine_tolerance *fine = &shots->fine, *rough = &shots->rough;
    const Vector u = {shot->velocity.x - air->wind, shot->velocity.y},
                 zero = {lanes_of(0), lanes_of(0)};
    const Lanes speed = lanes_abs(u.x) + lanes_abs(u.y);
    const Mask is_fine = shot->is_fine;
    shots->volleys[volley] = (ShotLanes){
        .now = {zero, u, zero, shot->nudge, shot->time},
        .air = *air,
        .step = shot->time,
        .floor = lanes_select(is_fine, speed_floor(KINE_LAW_UNIFORM, air, lanes_of(1), speed, fine),
                              speed_floor(KINE_LAW_UNIFORM, air, lanes_of(1), speed, rough)),
        .step_error =
            lanes_select(is_fine, lanes_of(fine->step_error), lanes_of(rough->step_error)),
        .step_reach =
            lanes_select(is_fine, lanes_of(fine->step_reach), lanes_of(rough->step_reach))};
    ShotLanes *s = &shots->volleys[volley];
    const Lanes first = longest_first_step(air, lanes_of(1), length(u) + s->floor, s->step_reach);
    s->step = lanes_select(is_fine, lanes_min(first, s->step), s->step); // rough ones mostly stand
    shots->unfinished[volley] = 0;
    EACH_SLOT(slot, mask_bits(wanted)) {
        shots->queue[shots->pool.count++ % VOLLEY_SLOTS] = (uint8_t)(volley * KINE_WIDTH + slot);
        shots->unfinished[volley]++;
    }
}

static bool any_shot_is_out(const Shots *shots) {
    return shots->pool.busy || shots->pool.waiting < shots->pool.count;
}

// Its velocity and acceleration are NaN if the shot took too many steps.
static Arrival arrival_of(const Shots *shots, int volley) {
    const Progress *end = &shots->volleys[volley].now;
    const Air *air = &shots->volleys[volley].air;
    const Lanes known = lanes_select(end->time_left == 0.0, lanes_of(0), lanes_of(NAN));
    const Vector u = {end->u.x + known, end->u.y + known};
    const Vector a = acceleration_in(KINE_LAW_UNIFORM, air, u, end->p.y);
    return (Arrival){end->p, {u.x + air->wind, u.y}, a, end->dp, end->du};
}

// Tries a step in each lane of the first `groups`. Returns the slots whose shots are over.
static Slots step_shots(ShotLanes *flying, int groups) {
    const kine_tolerance per_lane = {.step_error = 1, .step_reach = 1}; // scaled below
    Trial trials[SHOT_GROUPS];
    Vector nudges[SHOT_GROUPS];
    Increment tried[SHOT_GROUPS];
    Change nudged[SHOT_GROUPS];
    STAGE(g, groups) {
        const ShotLanes *s = &flying[g];
        const Progress *now = &s->now;
        const Lanes speed = length(now->u), scale = speed + s->floor;
        const Lanes longest = s->step_reach * longest_step(KINE_LAW_UNIFORM, &s->air, now->u,
                                                           now->p.y, lanes_of(1), scale, &per_lane);
        const Lanes h = lanes_min(lanes_min(s->step, longest), now->time_left);
        Trial *trial = &trials[g]; // field by field, since zeroing the rest takes 4% of a step
        trial->air = &s->air, trial->u = now->u, trial->speed = speed, trial->h = h;
        nudges[g] = now->du;
    }
    dop853_step(KINE_LAW_UNIFORM, groups, trials, tried, nudges, nudged);
    Slots over = 0;
    STAGE(g, groups) {
        ShotLanes *s = &flying[g];
        Progress *now = &s->now;
        const Lanes scale = trials[g].speed + s->floor;
        const Lanes ratio = error_ratio_squared(&tried[g], s->step_error * scale, &per_lane);
        const Mask stands = ratio <= 1.0;
        const Lanes h = trials[g].h;
        const Change *change = &tried[g].change;
#define ADD(to, amount) to = lanes_select(stands, (to) + (amount), to)
        ADD(now->p.x, (now->u.x + s->air.wind + change->mean.x) * h);
        ADD(now->p.y, (now->u.y + change->mean.y) * h);
        ADD(now->u.x, change->velocity.x);
        ADD(now->u.y, change->velocity.y);
        ADD(now->dp.x, (now->du.x + nudged[g].mean.x) * h);
        ADD(now->dp.y, (now->du.y + nudged[g].mean.y) * h);
        ADD(now->du.x, nudged[g].velocity.x);
        ADD(now->du.y, nudged[g].velocity.y);
        ADD(now->time_left, -h);
#undef ADD
        s->step = h * step_factor(ratio);
        s->steps += 1.0;
        over |= slots_where((now->time_left == 0.0) | (s->steps > (double)MOST_SHOT_STEPS), g);
    }
    return over;
}

// Seats waiting shots in the vacant lanes, and takes a step. Returns a bit for each volley whose
// last shot has now arrived.
static unsigned advance_shots(Shots *shots) {
    Pool *pool = &shots->pool;
    while (pool->waiting < pool->count && pool_vacant(pool)) {
        const int shot = shots->queue[pool->waiting % VOLLEY_SLOTS],
                  slot = lowest_bit(pool_vacant(pool));
        pool_seat(pool, slot, (size_t)shot);
        COPY_LANE(shots->flying[group_of(slot)], lane_of(slot), shots->volleys[group_of(shot)],
                  lane_of(shot));
    }
    const Slots over = step_shots(shots->flying, pool_busy_groups(pool)) & pool->busy;
    pool->busy &= ~over;
    unsigned arrived = 0;
    EACH_SLOT(slot, over) {
        const int shot = (int)pool->problem[slot];
        COPY_LANE(shots->volleys[group_of(shot)].now, lane_of(shot),
                  shots->flying[group_of(slot)].now, lane_of(slot));
        arrived |= (unsigned)(--shots->unfinished[group_of(shot)] == 0) << group_of(shot);
    }
    return arrived;
}

#endif
