// The quick searches that hit a target under one condition: a direction, a time or an apex.
#ifndef KINE_QUICK_TARGET_H
#define KINE_QUICK_TARGET_H

#include "kine/inverse/quick.h"

// ---------------------------------------------------------------------------- a given direction

KINE_INLINE void shoot_at_speed(Search *s, Lanes speed, Lanes time) {
    s->speed = speed;
    s->shot.time = time;
    s->shot.velocity = s->shot.nudge = times(speed, s->direction);
}

// The wind pulls as a second gravity would, the harder the faster the shot.
static void start_speed(Search *s) {
    const Air *air = &s->air;
    const Vector target = s->target, d = s->direction;
    const Lanes side = cross(d, target), distance = length(target);
    // No speed hits if both pull it away from the target's side of the line of fire.
    const Mask away = (side * d.x >= 0.0) & (side * d.y * air->wind >= 0.0);
    conclude(s, away & (lanes_abs(side) > 1e-9 * distance) & (lanes_abs(d.x) > 1e-9));
    give_up(s, away);
    Lanes speed = lanes_sqrt(air->gravity * distance) + lanes_abs(air->wind), t = lanes_of(NAN);
    KINE_KEEP_LOOP
    for (int i = 0; i < 4; i++) {
        const Vector pull = {0.7 * drag_rate(air, speed) * air->wind, -air->gravity};
        const Lanes squared = 2.0 * side / cross(d, pull),
                    along = cross(target, pull) / cross(d, pull);
        const Lanes z = along * drag_rate(air, speed) / speed;
        const Mask hits = (squared > 0.0) & (along > 0.0);
        t = lanes_select(hits, lanes_sqrt(squared) * (1.0 + at_most(z, 3) / 6.0), t);
        speed = lanes_select(hits, lanes_sqrt(speed * along * stretch(z) / t),
                             lanes_select(side * d.x > 0.0, 3.0 * speed, 0.3 * speed));
    }
    shoot_at_speed(s, speed, t);
}

// Whether a slower shot could also get there, by being blown back as it falls.
static Mask may_be_hit_slower(const Search *s, const Arrival *at) {
    const Air *air = &s->air;
    const Vector d = s->direction, target = s->target;
    const Lanes wind = lanes_abs(air->wind), fastest = larger(s->speed, length(at->v)) + wind;
    const Mask is_blown =
        drag_rate(air, fastest) * wind * lanes_abs(d.y) >= air->gravity * lanes_abs(d.x);
    const Mask is_steep =
        lanes_abs(target.x) * terminal_speed(air) < 1.5 * wind * lanes_abs(target.y);
    const Mask is_past_line = (target.x * d.x > 0.0) & (cross(d, target) * d.x > 0.0);
    const Mask below = (target.y < 0.0) & (is_steep | (target.x * air->wind > 0.0));
    return is_blown & (below | (is_steep & is_past_line));
}

static void read_speed(Search *s, const Arrival *at) {
    const Vector miss = minus(s->target, at->p), d = s->direction;
    const Lanes t = s->shot.time, jacobian = cross(at->dp, at->v);
    const Lanes more = cross(miss, at->v) / jacobian, longer = cross(at->dp, miss) / (jacobian * t);
    // In a vacuum the path is linear in speed*t and t^2, so a step in those is the whole way.
    const Lanes farther = more + longer;
    const Lanes excess =
        larger(larger(-longer / 0.4, longer / 2.0), larger(-farther / 0.6, farther / 2.0));
    const Lanes share = 1.0 / at_least(excess, 1), growth = lanes_sqrt(1.0 + 2.0 * share * longer);

    // Where the wind pulls to one side of the line of fire and gravity to the other, the paths fold
    // over as the speed grows. The slowest to hit comes at the target on its way out from the drop.
    const Mask opposed = d.x * d.y * s->air.wind < 0.0;
    const Mask folded = opposed & (jacobian * s->target.x > 0.0) &
                        ((d.y > 0.0) | (s->target.x * s->air.wind < 0.0));
    const Lanes unfolded = clamp(1.2 * t + dot(miss, at->v) / dot(at->v, at->v), 0.7 * t, 1.6 * t);
    shoot_at_speed(s,
                   s->speed * lanes_select(folded, lanes_of(0.7), (1.0 + share * farther) / growth),
                   lanes_select(folded, unfolded, t * growth));

    const Lanes step =
        lanes_select(folded, lanes_of(1), larger(lanes_abs(more), lanes_abs(longer)));
    const Mask converged = s->is_open & s->shot.is_fine & (step < DONE);
    if (mask_any(converged)) {
        const Mask in_doubt = converged & opposed & may_be_hit_slower(s, at);
        const Mask is_clear = lanes_abs(jacobian) > 1e-5 * length(at->dp) * length(at->v);
        s->in_doubt |= in_doubt;
        settle(s, converged, is_clear & (mask_not(in_doubt) | (at->v.y > 0.0)), s->shot.time);
    }
    go_on(s, step, lanes_of(NEAR / 2));
}

// For a shot that hits on its way up, none slower does unless this one comes down behind the
// target. So the second leg follows it on.
static void start_descent(Search *s) {
    reopen(s, s->in_doubt);
    shoot_at_speed(s, length(s->answer.velocity), s->answer.time);
}

static void read_descent(Search *s, const Arrival *at) {
    const Lanes above = at->p.y - s->target.y, terminal = terminal_speed(&s->air), t = s->shot.time;
    const Lanes ahead = lanes_copysign(lanes_of(1), s->direction.x) * (at->p.x - s->target.x);
    const Mask is_down = (above < 0.0) & (at->v.y < 0.0);
    conclude(s, is_down & (ahead > 0.02 * lanes_abs(s->air.wind) * t));
    give_up(s, is_down);
    const Lanes g = s->air.gravity, rise = clamp(at->v.y, lanes_of(0), terminal);
    s->shot.time += lanes_select(at->v.y > -terminal / 2.0,
                                 rise / g + lanes_sqrt(lanes_abs(above) / g) + 0.05 * t,
                                 0.02 * t - above / at->v.y);
}

// ------------------------------------------------------------------------ a given time, or apex

static void launch_at(Search *s, Vector velocity) {
    s->shot.velocity = velocity;
    s->shot.nudge = left_of(launch_acceleration(&s->air, velocity));
}

// The launch that would get there in this time if all the drag were linear, at its mean rate.
static void guess_launch(Search *s, Lanes t) {
    const Air *air = &s->air;
    const Lanes x = s->target.x, y = s->target.y;
    const Lanes distance = length((Vector){x - air->wind * t, y}) + air->gravity * t * t / 8.0;
    const Lanes z = at_most(drag_rate(air, distance / t) * t, 8), speed_up = z + 1.0 / stretch(z);
    const Lanes pulled = lanes_select(z < 1e-3, lanes_of(0.5), (speed_up - 1.0) / z);
    launch_at(s, (Vector){x / t * speed_up - air->wind * z * pulled,
                          y / t * speed_up + air->gravity * t * pulled});
}

// Changes the launch, by less than is asked if that is much. Returns the share that was asked.
static Lanes change_launch(Search *s, Vector change) {
    const Vector v = s->shot.velocity;
    const Lanes step = length(change) / (length(v) + 0.1 * lanes_abs(s->air.wind));
    const Lanes most = lanes_select(dot(change, v) > 0.0, lanes_of(3), lanes_of(0.7));
    launch_at(s, plus_times(v, at_most(most / step, 1), change));
    return step;
}

static void start_timed(Search *s) { guess_launch(s, s->shot.time); }

static void read_timed(Search *s, const Arrival *at) {
    const Lanes step =
        change_launch(s, launch_change(sensitivity_of(s, at), minus(s->target, at->p)));
    settle(s, s->shot.is_fine & (step < DONE), s->is_open, s->shot.time);
    go_on(s, step, lanes_of(NEAR));
}

static void start_lob(Search *s) {
    const Lanes g = s->air.gravity, apex = s->apex, drop = apex - s->target.y;
    give_up(s, mask_not((apex > 0.0) & (drop > 0.0)));
    const Lanes steady = drop / terminal_speed(&s->air),
                speed = lanes_sqrt(g * (apex + lanes_abs(s->target.x)));
    const Lanes z = drag_rate(&s->air, speed) * lanes_sqrt(apex / g);
    s->shot.time = lanes_sqrt(2.0 * apex / g / (1.0 + z / 2.0));
    s->lob.other_time = s->shot.time + lanes_sqrt(2.0 * drop / g + steady * steady / 2.0);
    guess_launch(s, s->lob.other_time);
}

static void read_lob(Search *s, const Arrival *at) {
    const Sensitivity m = sensitivity_of(s, at);
    const Lanes t = s->shot.time;
    s->shot.time = s->lob.other_time;
    if (s->shots % 2 == 1) { // that shot was to the apex
        const Lanes wait = clamp(lanes_select(at->a.y < 0.0, -at->v.y / at->a.y, -t), -t / 2.0, t);
        s->lob.miss = s->apex - (at->p.y + wait * (at->v.y + wait * at->a.y / 2.0));
        s->lob.gradient = (Vector){m.along_x.y, m.along_y.y};
        s->lob.shift = lanes_abs(wait) / t;
        s->lob.other_time = t + wait;
        return;
    }
    // The launches that hit differ in their times. Take the one that has the apex too.
    const Vector to_hit = launch_change(m, minus(s->target, at->p)),
                 per_second = launch_change(m, (Vector){-at->v.x, -at->v.y});
    const Lanes wait =
        clamp((s->lob.miss - dot(s->lob.gradient, to_hit)) / dot(s->lob.gradient, per_second),
              -t / 3.0, t);
    const Lanes rise = s->shot.velocity.y;
    const Lanes change = change_launch(s, plus_times(to_hit, wait, per_second));
    const Lanes step = larger(larger(change, lanes_abs(wait) / t), s->lob.shift / 30.0);
    // The time to the apex goes as about the power 0.7 of the launch's rise.
    const Lanes root = lanes_sqrt(s->shot.velocity.y / rise);
    s->shot.time *= within(root * (0.6 + 0.4 * root), 0.5, 2);
    s->lob.other_time = t + wait;
    const Mask is_past_apex = (at->v.y < 0.0) & (t + wait > 1.001 * s->shot.time);
    settle(s, s->shot.is_fine & (step < DONE), is_past_apex, t + wait);
    go_on(s, step, lanes_of(NEAR));
}

#endif
