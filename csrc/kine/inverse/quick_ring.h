// The quick searches that turn a launch of one speed: aim, and the edge of reach.
//
// At any time, the shots of one speed lie on a ring that grows and falls. A target is hit when the
// ring passes over it: once as it comes in, and once as it goes out. The edge of reach is where the
// ring slides along itself, and so moves neither out nor in.
#ifndef KINE_QUICK_RING_H
#define KINE_QUICK_RING_H

#include "kine/inverse/quick.h"

// The ring near one shot, to second order.
typedef struct {
    Vector tangent, normal; // toward a higher launch angle, and outward
    Lanes radius;           // how far the shot moves along it per radian
    Lanes curvature;        // 1/m
    Lanes twist;            // rad/s at which the tangent turns outward
    Lanes slide, growth;    // the shot's velocity along the tangent, and along the normal
    Lanes surge;            // its acceleration along the normal
} Ring;

// How far out it will be, `along` its tangent from the shot: c0 + c1*wait + c2*wait^2/2.
typedef struct {
    Lanes c0, c1, c2;
} Outward;

KINE_INLINE Ring ring_at(Search *s, const Arrival *at) {
    const Lanes radius = length(at->dp), per_radius = 1.0 / radius;
    const Vector tangent = times(per_radius, at->dp), normal = {tangent.y, -tangent.x};
    const Lanes twist = dot(normal, at->dv) * per_radius;
    // One shot does not show how the ring bends. The turn of its normal since the last one does.
    if (s->shots == 1) {
        s->last.bend = lanes_of(1);
    } else {
        const Lanes sine = cross(s->last.normal, normal);
        const Lanes turned =
            sine * (1.0 + sine * sine * (1 / 6.0)) + (twist + s->last.twist) / 2.0 * s->last.wait;
        const Mask shows = lanes_abs(s->last.turn) > 1e-4 + 0.3 * lanes_abs(s->last.wait * twist);
        s->last.bend = lanes_select(shows, within(turned / s->last.turn, 0.05, 8), s->last.bend);
    }
    s->last.normal = normal;
    s->last.twist = twist;
    return (Ring){tangent,
                  normal,
                  radius,
                  s->last.bend * per_radius,
                  twist,
                  dot(tangent, at->v),
                  dot(normal, at->v),
                  dot(normal, at->a)};
}

KINE_INLINE Outward outward(const Ring *r, Lanes along) {
    const Lanes k = r->curvature;
    return (Outward){-k * along * along / 2.0, r->growth + (r->twist + k * r->slide) * along,
                     r->surge - (2.0 * r->twist + k * r->slide) * r->slide};
}

KINE_INLINE Lanes after_wait(Outward f, Lanes wait) {
    return f.c0 + wait * (f.c1 + wait * f.c2 / 2.0);
}

// The wait until it is farthest out, or as long a wait as is safe toward that.
KINE_INLINE Lanes wait_for_edge(Outward f, Lanes time) {
    const Lanes wait = lanes_select(f.c2 < 0.0, -f.c1 / f.c2, lanes_copysign(time, f.c1));
    return clamp(wait, -time / 2.0, time);
}

// A slow launch has a small ring. Steps are cut to its size, and so look small far from the target.
KINE_INLINE Mask is_within_ring(const Ring *r, Vector miss) {
    return dot(miss, miss) < 1e-4 * r->radius * r->radius;
}

KINE_INLINE void point(Search *s, Vector direction) {
    s->direction = times(1.0 / length(direction), direction);
    s->shot.velocity = times(s->speed, s->direction);
    s->shot.nudge = left_of(s->shot.velocity);
}

// Aims the next shot at the point `along` the ring after `wait`. Returns the size of that step.
KINE_INLINE Lanes move_to(Search *s, const Ring *r, Lanes along, Lanes wait) {
    const Lanes asked = (along - r->slide * wait) / r->radius, turn = within(asked, -0.6, 0.6);
    const Lanes step = larger(lanes_abs(asked), lanes_abs(wait) / s->shot.time);
    s->last.turn = turn;
    s->last.wait = wait * at_most(0.6 / lanes_abs(asked), 1);
    s->shot.time += s->last.wait;
    const Lanes tangent = turn * (1.0 + turn * turn * (1 / 3.0));
    point(s, plus_times(s->direction, tangent, left_of(s->direction)));
    return step;
}

// What a shot straight up would do if all its drag were quadratic, as a scale for first guesses.
typedef struct {
    Lanes terminal, drag; // m/s; and the drag at the launch over gravity
    Lanes eighth_root;    // of 1 + drag
    Lanes time, apex;
} Upward;

static Upward upward(const Air *air, Lanes speed) {
    const Lanes in_vacuum = speed / air->gravity, drag = drag_rate(air, speed) * in_vacuum + 1e-6;
    const Lanes fourth = lanes_sqrt(lanes_sqrt(1.0 + drag)), eighth = lanes_sqrt(fourth);
    // Drag leaves these shares: atan(sqrt(drag))/sqrt(drag) and log(1 + drag)/drag, to about 1%.
    const Lanes of_time = 8.0 / (3.0 + lanes_sqrt(25.0 + 26.0 * drag));
    const Lanes of_apex = 24.0 * (fourth - 1.0) / ((fourth + 4.0 * eighth + 1.0) * drag);
    return (Upward){terminal_speed(air), drag, eighth, in_vacuum * of_time,
                    in_vacuum * speed / 2.0 * of_apex};
}

KINE_INLINE Lanes time_to_fall(Lanes depth, Lanes gravity, Lanes terminal) {
    const Lanes drop = at_least(depth, 0), steady = drop / terminal;
    return lanes_sqrt(2.0 * drop / gravity + steady * steady);
}

// Roughly how far the wind carries a shot in this time.
KINE_INLINE Lanes drift_in(const Air *air, Lanes speed, Lanes time) {
    const Lanes z = drag_rate(air, speed) * time;
    return air->wind * time * z / (2.5 + z);
}

// ------------------------------------------------------------------------------------------- aim

static void start_low_aim(Search *s) {
    const Air *air = &s->air;
    const Vector target = s->target;
    const Lanes g = air->gravity, distance = length(target), rate = drag_rate(air, s->speed);
    const Lanes in_vacuum = distance / s->speed, direct = in_vacuum * stretch(rate * in_vacuum);
    const Lanes terminal = lanes_select(target.y < 0.0, terminal_speed(air), lanes_of(INFINITY));
    const Lanes t = lanes_min(direct, time_to_fall(distance, g, terminal));
    const Lanes drop = g * t * t / (2.0 + rate * t / 3.0);
    s->shot.time = t;
    point(s, (Vector){target.x - drift_in(air, s->speed, t), target.y + drop});
}

static void start_high_aim(Search *s) {
    s->low = s->answer;
    reopen(s, s->low.time > 0.0);
    const Upward up = upward(&s->air, s->speed);
    const Lanes t = up.time + time_to_fall(up.apex - s->target.y, s->air.gravity, up.terminal);
    const Lanes x = s->target.x - drift_in(&s->air, (s->speed + up.terminal) / 4.0, t);
    const Lanes slowing = 1.0 + up.drag / (3.0 + lanes_sqrt(up.drag) / 2.0);
    const Lanes cosine = within(x * slowing / (s->speed * t), -0.8, 0.8);
    s->shot.time = larger(t * (1.0 - 0.2 * cosine * cosine), 1.2 * s->low.time);
    point(s, (Vector){cosine, lanes_sqrt(1.0 - cosine * cosine)});
}

// The wait until sign*f comes down through zero, or as long a wait as is safe toward that.
KINE_INLINE Lanes wait_for_zero(Outward f, double sign, Lanes time) {
    const Lanes c0 = sign * f.c0, c1 = sign * f.c1, c2 = sign * f.c2;
    const Lanes square = c1 * c1 - 2.0 * c0 * c2, root = lanes_sqrt(at_least(square, 0));
    // A later root comes down, and an earlier one goes up.
    const Lanes far = lanes_select(f.c2 < 0.0, (c1 + root) / -c2, sign * time);
    const Lanes wait = lanes_select((square >= 0.0) & (c1 < 0.0), 2.0 * c0 / (root - c1), far);
    return clamp(wait, -time / 2.0, time);
}

// The first leg finds the low root, and the second the high one.
static void read_aim(Search *s, const Arrival *at) {
    const bool is_high = s->leg == 1;
    const Ring ring = ring_at(s, at);
    const Vector miss = minus(s->target, at->p);
    const Lanes beyond = dot(ring.normal, miss), t = s->shot.time;
    const Lanes along =
        clamp(dot(ring.tangent, miss) / (1.0 + ring.curvature * at_least(beyond, 0)), -ring.radius,
              ring.radius);
    Outward f = outward(&ring, along);
    f.c0 -= beyond;
    const Lanes wait = wait_for_zero(f, is_high ? 1 : -1, t), rate = f.c1 + f.c2 * wait;
    const Lanes step = move_to(s, &ring, along, wait);
    const Mask passes = f.c1 * f.c1 > 2.0 * f.c0 * f.c2, nearest = mask_not(passes) & (step < 0.03);
    if (mask_any(nearest)) { // this is as near as the ring comes
        const Lanes shortfall = -after_wait(f, wait) / (length(at->p) + ring.radius);
        const Mask is_short =
            (shortfall > 1e-4 + 10.0 * step * step) & (lanes_abs(along) < 0.5 * ring.radius);
        if (!is_high) conclude(s, nearest & is_short);
        give_up(s, nearest & (step < NEAR));
    }
    // The two roots draw together toward the edge of reach, and each is then harder to find.
    const Lanes clear = lanes_min(3.0 * lanes_abs(rate) / (lanes_abs(f.c2) * t), lanes_of(1));
    const Mask is_wanted = is_high ? (rate < 0.0) & (s->shot.time > s->low.time) : rate >= 0.0;
    const Mask is_sure = is_wanted & (clear >= 1e-3) & is_within_ring(&ring, miss);
    settle(s, s->shot.is_fine & passes & (step < DONE * clear), is_sure, s->shot.time);
    go_on(s, step, NEAR * clear);
}

// ----------------------------------------------------------------------------- the edge of reach

// In a vacuum, the shot that touches the edge at x has tan(tilt) = x/X, where X is the greatest
// range. These corrections for drag are fits, and serve only for a first guess.
KINE_INLINE void start_edge(Search *s, const Upward *up, Lanes share) {
    const Lanes fall = time_to_fall(share * share * up->apex, s->air.gravity, up->terminal);
    s->shot.time = length((Vector){up->time, fall});
    point(s, (Vector){share * up->eighth_root * lanes_sqrt(up->eighth_root), lanes_of(1)});
}

static void start_edge_at_x(Search *s) {
    const Upward up = upward(&s->air, s->speed);
    const Lanes x = s->target.x - drift_in(&s->air, s->speed / 2.0, up.time);
    const Lanes most = 1.2 + 2.0 / lanes_sqrt(up.drag);
    start_edge(s, &up, clamp(x * up.eighth_root / (2.0 * up.apex), -most, most));
}

static void start_edge_at_y(Search *s) {
    const Upward up = upward(&s->air, s->speed);
    give_up(s, mask_not(s->target.y < up.apex));
    start_edge(s, &up, lanes_sqrt(1.0 - s->target.y / up.apex));
}

// Looks for the point of the edge at a given x, or for the one on its right at a given y.
static void read_edge(Search *s, const Arrival *at, bool at_x) {
    const Ring ring = ring_at(s, at);
    const Lanes gap = at_x ? s->target.x - at->p.x : s->target.y - at->p.y, t = s->shot.time;
    const Lanes facing = at_x ? ring.normal.y : ring.normal.x; // must end up positive
    const Lanes lean = at_x ? ring.normal.x : ring.normal.y;
    const Lanes per_facing = (at_x ? -1.0 : 1.0) / at_least(facing, 0.02);
    const Lanes sweep = lanes_abs(ring.slide) * t, most = ring.radius + sweep;
    const Lanes back = lanes_copysign(most / 3.0, at_x ? lean : -lean); // from an overhang
    Lanes along, wait, out = lanes_of(0);
    Outward f;
    for (int i = 0; i < 2; i++) { // The second round allows for `out`, unless that is large.
        const Mask is_large =
            lanes_abs(lean * out) > lanes_abs(gap) / 2.0 + 0.1 * facing * ring.radius;
        along = (gap - lanes_select(is_large, lanes_of(0), lean * out)) * per_facing;
        along = lanes_select(facing < -0.02, back, clamp(along, -most, most));
        f = outward(&ring, along);
        wait = wait_for_edge(f, t);
        out = after_wait(f, wait);
    }
    if (at_x) { // Where it is upright, the edge hangs straight down, unless the wind carries it on.
        const Mask is_still = lanes_abs(ring.growth) < 0.02 * lanes_abs(ring.slide);
        const Mask hangs = (lanes_abs(facing) < 0.02) & (s->air.wind * lean <= 0.0) & is_still;
        // A slow launch falls steeply long before drag has stopped it moving sideways.
        const Lanes to_go =
            3.0 * at_least(at->v.x * lean, 0) * terminal_speed(&s->air) / s->air.gravity;
        conclude(s, hangs & (gap * lean > 0.05 * (lanes_abs(at->p.x) + sweep) + to_go));
        give_up(s, hangs);
    }
    const Lanes step = move_to(s, &ring, along, wait);
    // A height at its greatest is right to the square of the step, but the angle is not.
    const Mask converged = s->shot.is_fine & (step < (at_x ? 2e-5 : 1e-7));
    Mask is_sure = (f.c2 < 0.0) & (facing > 0.02);
    if (!at_x)
        is_sure &= at->v.y < 0.0; // a shot that touches the edge on its way up does not land there
    if (at_x)
        lanes_set_where(s->is_open & converged, &s->height, at->p.y + (out - lean * gap) / facing);
    settle(s, converged, is_sure, s->shot.time);
    go_on(s, step, lanes_of(at_x ? 2 * NEAR : NEAR / 2));
}

static void read_edge_at_x(Search *s, const Arrival *at) { read_edge(s, at, true); }
static void read_edge_at_y(Search *s, const Arrival *at) { read_edge(s, at, false); }

// The slowest launch that gets to a point has that point on the edge of its reach.
static void start_slowest(Search *s) {
    const Air *air = &s->air;
    const Lanes y = s->target.y, g = air->gravity, terminal = terminal_speed(air);
    const Lanes t =
        time_to_fall(length(s->target), g, lanes_select(y < 0.0, terminal, 1.5 * terminal));
    const Lanes x = s->target.x - drift_in(air, g * t / 2.0, t), distance = length((Vector){x, y});
    const Lanes in_vacuum =
        lanes_sqrt(g * lanes_select(y > 0.0, y + distance, x * x / (distance - y)));
    const Lanes z =
        1.7 * length((Vector){x, at_least(y, 0)}) * drag_rate(air, in_vacuum) / in_vacuum;
    s->speed = in_vacuum * lanes_sqrt(stretch(z));
    s->shot.time = t;
    point(s, (Vector){x * (1.0 + z / 6.0), y + distance});
    give_up(s, mask_not(s->speed > 0.0));
}

static void read_slowest(Search *s, const Arrival *at) {
    const Sensitivity m = sensitivity_of(s, at);
    const Vector v = s->shot.velocity, faster = plus_times(times(v.x, m.along_x), v.y, m.along_y);
    const Ring ring = ring_at(s, at);
    const Vector miss = minus(s->target, at->p);
    // A faster shot also loses more speed, and so the ring's growth changes by about this.
    const Lanes t = s->shot.time, gain = dot(ring.normal, faster);
    const Lanes quicker = gain / (t * (1.0 + 0.5 * drag_rate(&s->air, s->speed) * t));
    Lanes more = lanes_of(0), along, wait;
    Outward f;
    for (int i = 0; i < 2; i++) {
        along =
            clamp(dot(ring.tangent, plus_times(miss, -more, faster)), -ring.radius, ring.radius);
        f = outward(&ring, along);
        const Lanes beyond = dot(ring.normal, miss) - after_wait(f, wait_for_edge(f, t));
        f.c1 += more * quicker;
        wait = wait_for_edge(f, t);
        more = within(beyond / gain, -0.5, 1.5);
    }
    s->speed *= 1.0 + more;
    const Lanes change = lanes_abs(more), step = larger(move_to(s, &ring, along, wait), change);
    // So large a change of speed would spoil the bend.
    s->last.turn = lanes_select(change > 0.1 * lanes_abs(s->last.turn), lanes_of(0), s->last.turn);
    const Mask is_sure = (f.c2 < 0.0) & (gain > 0.0) & is_within_ring(&ring, miss);
    settle(s, s->shot.is_fine & (step < 1e-7) & (change < 1e-8), is_sure, s->shot.time);
    go_on(s, step, lanes_of(NEAR / 10));
}

#endif
