// The take-off window: the hurdle, widened by the runner's box, must fit under the arc.
#include "kine/hurdles/arc.h"

enum { ELEMENTS_BETWEEN_STOP_CHECKS = 64 };

typedef struct {
    Lanes near_end, far_end, width, duration;
} Window;

KINE_INLINE Window window_under(Lanes rise, Lanes fall, Lanes reach, Lanes speed, Mask unknown) {
    const Lanes nan = lanes_of(NAN), nothing = lanes_select(unknown, nan, lanes_of(0));
    Lanes width = lanes_select(unknown, nan, spare_length(rise, fall, reach));
    Mask open = width >= 0.0;
    return (Window){lanes_select(open, rise + reach, nan), lanes_select(open, fall - reach, nan),
                    lanes_select(open, width, nothing),
                    lanes_select(width > 0.0, width / speed, nothing)};
}

KINE_INLINE void store_window(const kine_window_args *args, size_t i, size_t count, Window w) {
    lanes_store(args->near_end, i, count, w.near_end);
    lanes_store(args->far_end, i, count, w.far_end);
    lanes_store(args->best, i, count, 0.5 * (w.near_end + w.far_end));
    lanes_store(args->width, i, count, w.width);
    lanes_store(args->duration, i, count, w.duration);
}

// A closed interval holds at least floor(width/step) points of any grid with that step.
static int64_t frames_held(double width, double step) {
    if (!(width > 0)) return isnan(width) ? -1 : 0;
    return width / step < 0x1p63 ? (int64_t)(width / step) : INT64_MAX;
}

static void solve_one(const kine_batch *batch, const kine_window_args *args, size_t i) {
    const Approach a = get_approach(&args->approach, i);
    const double jump_speed = kine_get(args->jump_speed, i);
    bool unknown = approach_is_nan(&a) || isnan(jump_speed);
    Arc arc = unknown ? (Arc){NAN, NAN, KINE_OK} : kine_arc(batch, &args->approach, &a, jump_speed);
    Lanes lost = lanes_of(unknown || arc.status != KINE_OK ? NAN : 0);
    Window w = window_under(lanes_of(arc.rise), lanes_of(arc.fall), lanes_of(a.reach),
                            lanes_of(a.speed), lanes_is_nan(lost));
    store_window(args, i, i + 1, w);
    if (args->approach.in_frames)
        kine_put_count(args->frames, i, frames_held(LANE(w.width, 0), a.speed * a.dt));
    kine_put_status(batch, i, arc.status);
}

// All that the closed form needs but the two speeds. In a map it is the same for every element.
typedef struct {
    Lanes top, reach, gravity;
    Lanes sum; // of the inputs above and the wind, to carry their NaN
    Mask has_drag;
} Setting;

KINE_INLINE Setting load_setting(const kine_approach_columns *c, size_t i, size_t count) {
    Air air = air_load(&c->air, i, count);
    Lanes top = lanes_load(c->hurdle_height, i, count) + lanes_load(c->margin, i, count);
    Lanes reach = (lanes_load(c->thickness, i, count) + lanes_load(c->body_width, i, count)) / 2.0;
    return (Setting){top, reach, air.gravity, top + reach + air.gravity + air.wind,
                     (air.quadratic_drag != 0.0) | (air.linear_drag != 0.0)};
}

static bool setting_varies(const kine_approach_columns *c) {
    return c->hurdle_height.stride || c->margin.stride || c->thickness.stride ||
           c->body_width.stride || c->air.gravity.stride || c->air.quadratic_drag.stride ||
           c->air.linear_drag.stride || c->air.wind.stride;
}

KINE_KERNEL(kine_window) {
    const size_t count = batch->count;
    const kine_window_args own = *args; // a copy, which the compiler knows that no store changes
    const kine_approach_columns *c = &own.approach;
    if (count == 0) return;
    const bool varies = setting_varies(c);
    Setting s = load_setting(c, 0, count);
    for (size_t i = 0, solved = 0; i < count; i += KINE_WIDTH) {
        if (varies) s = load_setting(c, i, count);
        if (c->in_frames || mask_any(s.has_drag)) {
            for (int lane = 0; lane < lanes_filled(i, count); lane++) {
                solve_one(batch, args, i + (size_t)lane);
                bool failed = *(int8_t *)kine_cell(batch->status, i + (size_t)lane) != KINE_OK;
                bool ask = failed || ++solved % ELEMENTS_BETWEEN_STOP_CHECKS == 0;
                if (ask && kine_should_stop(batch)) return;
            }
            continue;
        }
        Lanes speed = lanes_load(c->speed, i, count), rise, fall;
        Lanes jump_speed = lanes_load(own.jump_speed, i, count);
        vacuum_arc(speed, jump_speed, s.top, s.gravity, &rise, &fall);
        Mask unknown = lanes_is_nan(s.sum + speed + jump_speed);
        store_window(&own, i, count, window_under(rise, fall, s.reach, speed, unknown));
        lanes_store_status(batch, i, lanes_is_nan(lanes_of(0)), KINE_OK); // it never fails
    }
}
