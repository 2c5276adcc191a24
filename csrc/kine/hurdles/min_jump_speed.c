// The least jump that leaves a window of a given width.
//
// In vacuum a harder jump always widens the window. With drag it need not: the longer way through
// the air costs forward speed, so the width may rise to a peak and fall, and with a tailwind rise
// again. So the search scans upward, and looks into each peak that it passes. Frames can make that
// curve rise and fall like the teeth of a saw, and a second search looks into those.
#include "kine/core/search.h"
#include "kine/hurdles/stepped_arc.h"

#include <float.h>

static const double SCAN_FACTOR = 1.5, HARDEST_JUMP = 1e50;
static const double TERMINAL_SPEEDS = 100; // with no tailwind, this is well beyond any peak
static const double MOST_FRAMES_FOR_TEETH = 0x1p24; // a loop that needs more has tiny ones

typedef struct {
    const kine_batch *batch;
    const kine_approach_columns *how;
    Approach approach;
    double width;
    double least; // of the jumps tried that were enough. It is the answer, so it is sure to work.
    int status, status_of_least;
    double hardest, frames; // of the jumps tried, and in all of them
} Search;

typedef struct {
    double jump_speed;
    double surplus; // m: how much wider than asked the window is; NaN if there is no arc
    Arc arc;
} Try;

static Try try_jump(Search *s, double jump_speed) {
    const Approach *a = &s->approach;
    Arc arc = {0};
    if (s->how->in_frames)
        arc = stepped_arc(s->batch, (kine_law)law_of(&a->air), s->how->rules, a, jump_speed, NULL);
    else
        arc.status =
            kine_true_arc((kine_state){.vx = a->speed, .vy = jump_speed}, air_lane(&a->air, 0),
                          a->top, s->how->tolerance, &arc.rise, &arc.fall);
    const Try tried = {jump_speed, spare_length(arc.rise, arc.fall, a->reach) - s->width, arc};
    s->hardest = fmax(s->hardest, jump_speed);
    s->frames += arc.frames + 1;
    if (tried.surplus >= 0 && !(s->least < jump_speed)) {
        s->least = jump_speed;
        s->status_of_least = (int)arc.status;
    }
    return tried;
}

// For the root finder. Never 0: a frame loop's width has plateaus, and it would stop anywhere on
// one.
static double surplus(void *context, double jump_speed) {
    Search *s = context;
    const Approach *a = &s->approach;
    const Try tried = try_jump(s, jump_speed);
    if (has_failed(tried.arc.status)) {
        s->status = (int)tried.arc.status;
        return NAN;
    }
    if (isnan(tried.surplus)) return -(2 * a->reach + s->width + a->top);
    return tried.surplus < 0 ? tried.surplus : fmax(tried.surplus, DBL_MIN);
}

// The runner must be above the top for as long as it takes to cover the obstacle and the window.
static void solve_in_vacuum(Search *s) {
    const Approach *a = &s->approach;
    double length = 2 * a->reach + s->width, gravity = a->air.gravity;
    double speed_at_top = length > 0 ? gravity * length / (2 * a->speed) : 0;
    double jump_speed = sqrt(2 * gravity * a->top + speed_at_top * speed_at_top);
    for (int i = 0; i < 40 && surplus(s, jump_speed) < 0; i++) // rounding can leave it just short
        jump_speed *= 1 + ldexp(DBL_EPSILON, i);
    if (isnan(s->least)) s->status = KINE_DIVERGED;
}

static void search(Search *s) {
    const kine_function f = {surplus, s};
    const Air air = s->approach.air;
    const double first = sqrt(2 * air.gravity * s->approach.top);
    const double beyond_peak =
        air.wind > 0 ? INFINITY : TERMINAL_SPEEDS * fmax(first, terminal_speed(&air));

    kine_sample left = kine_sample_at(f, 0), middle = left;
    bool past_a_peak = false;
    while (s->status == KINE_OK && middle.x < HARDEST_JUMP) {
        kine_sample right = kine_sample_at(f, fmax(first, SCAN_FACTOR * middle.x));
        if (s->status != KINE_OK) {
            // A frame loop breaks down at some jump. Past a peak, that is taken as "no answer".
            if (past_a_peak) s->status = KINE_OK;
            return;
        }
        if (right.value > 0) {
            kine_find_root(f, middle, right, 0);
            return;
        }
        if (middle.value > left.value && middle.value > right.value) {
            kine_sample peak = kine_find_peak(f, left.x, right.x, middle, 0, 0);
            if (peak.value > 0) {
                kine_find_root(f, left, peak, 0);
                return;
            }
        }
        if (right.value < middle.value) past_a_peak = true;
        if (right.x > beyond_peak && right.value <= middle.value + 1e-12 * fabs(middle.value))
            return;
        left = middle;
        middle = right;
    }
}

// Where a window ends at a frame, it leaps as the jump gains that frame, and drag then narrows it
// until the next. That is so if only frames are tested, or if the runner is blown back to land.
// Any frame loop can also break down at a jump that the scan tried before it found a softer one.
static bool needs_closer_look(const Search *s) {
    return s->how->in_frames && !is_vacuum(&s->approach.air) && s->status != KINE_STEP_LIMIT &&
           (s->how->rules.collision == KINE_PER_FRAME || s->approach.air.wind < 0 ||
            isnan(s->least));
}

// Whether a jump between these two could be enough. It is high for no longer than the harder one,
// so it can gain on that in two ways only: less speed lost to drag, and less time blown back.
static bool may_hide_enough(const Search *s, const Try *soft, const Try *hard) {
    const Approach *a = &s->approach;
    const double highest = hard->jump_speed * (hard->jump_speed / (2 * a->air.gravity) + a->dt);
    if (highest < a->top) return false;

    const double through_air = fabs(a->speed - a->air.wind), time = hard->arc.frames * a->dt;
    const double apart = 1 - soft->jump_speed / hard->jump_speed;
    // Only the part of the drag that grows with the speed lets the jump act on x.
    const double coupling =
        drag_rate(&a->air, hypot(through_air, hard->jump_speed)) - drag_rate(&a->air, 0);
    // If that part takes much of the speed in one frame, a harder jump can even be a lower one.
    if (coupling * a->dt > 0.25 && apart > 0.01) return true;
    if (has_failed(hard->arc.status)) return !has_failed(soft->arc.status);

    const double less_drag = through_air * time * fmin(coupling * time, 1) * apart;
    const double less_wind = fmax(-hard->arc.last_speed, 0) * (time - soft->arc.frames * a->dt);
    return fmax(soft->surplus, hard->surplus) + less_drag + fmax(less_wind, 0) >= 0;
}

// Halves the jumps from 0 to the best so far, softer half first, down to the last bit. It drops
// each part that cannot hold a jump that is enough.
static void look_into_teeth(Search *s) {
    enum { DEEPEST = 128 };
    Try soft = try_jump(s, 0), harder[DEEPEST];
    harder[0] = try_jump(s, isnan(s->least) ? s->hardest : s->least);
    s->frames = 0;
    for (int n = 1; n > 0 && !(soft.surplus >= 0) && s->frames < MOST_FRAMES_FOR_TEETH;) {
        const Try *hard = &harder[n - 1];
        const double middle = (soft.jump_speed + hard->jump_speed) / 2;
        if (n < DEEPEST && middle > soft.jump_speed && middle < hard->jump_speed &&
            may_hide_enough(s, &soft, hard))
            harder[n++] = try_jump(s, middle);
        else
            soft = harder[--n];
        if (kine_should_stop(s->batch)) return;
    }
    if (!isnan(s->least)) s->status = KINE_OK;
}

static bool never_gets_across(const Approach *a, double width) {
    bool carried = !is_vacuum(&a->air) && a->air.wind > 0;
    return a->speed == 0 && !carried && a->reach + width > 0;
}

void kine_min_jump_speed(const kine_batch *batch, const kine_min_jump_speed_args *args) {
    const kine_approach_columns *how = &args->approach;
    for (size_t i = 0; i < batch->count; i++) {
        Search s = {.batch = batch,
                    .how = how,
                    .approach = load_approach(how, i, batch->count),
                    .width = kine_get(args->width, i),
                    .least = NAN};
        const Approach *a = &s.approach;
        if (!approach_is_nan(a) && !isnan(s.width) && !never_gets_across(a, s.width)) {
            if (!how->in_frames && is_vacuum(&a->air))
                solve_in_vacuum(&s);
            else if (kine_should_stop(batch))
                return;
            else
                search(&s);
            if (needs_closer_look(&s)) look_into_teeth(&s);
        }
        kine_put(args->jump_speed, i, s.status == KINE_OK ? s.least : NAN);
        kine_put_status(batch, i, s.status == KINE_OK ? s.status_of_least : s.status);
    }
}
