// These solve one element at a time. Their inputs start with the four columns of the air.
#include "kine/inverse.h"
#include "kine/frames.h"
#include "python/entry.h"

#include <float.h>

typedef struct {
    const kine_batch *batch;
    const kine_column *in; // from the first column after the air
    size_t index;
    kine_air air;
    int status;
} Element;

static double argument(const Element *e, int column) { return kine_get(e->in[column], e->index); }

static void solve_each(const kine_batch *batch, const kine_column *in, const kine_column *out,
                       void (*solve)(Element *, const kine_column *out)) {
    kine_air_columns air = air_columns(in);
    for (size_t i = 0; i < batch->count; i++) {
        Element element = {batch, in + 4, i, kine_get_air(&air, i), KINE_OK};
        if ((kine_has_drag(element.air) || i % 64 == 63) && kine_should_stop(batch)) return;
        solve(&element, out);
        kine_put_status(batch, i, element.status);
    }
}

#define ADAPTER(name)                                                                              \
    static void name##_one(Element *e, const kine_column *out);                                    \
    static void name(const kine_batch *batch, const kine_column *in, const kine_column *out) {     \
        solve_each(batch, in, out, name##_one);                                                    \
    }                                                                                              \
    static void name##_one(Element *e, const kine_column *out)

ADAPTER(aim) {
    double x = argument(e, 0), y = argument(e, 1), speed = argument(e, 2), height = argument(e, 3);
    bool degrees = choice(e->in[4]) != 0;
    double blur = height == 0 ? 0 : DBL_EPSILON * fmax(fabs(y), fabs(height));
    kine_aim_angles angles = kine_aim(x, y - height, blur, speed, e->air, &e->status);
    kine_put(out[0], e->index, kine_angle_out(angles.low, degrees));
    kine_put(out[1], e->index, kine_angle_out(angles.high, degrees));
}

ADAPTER(optimal_angle) {
    double speed = argument(e, 0), height = argument(e, 1);
    double angle = kine_optimal_angle(speed, -height, e->air, &e->status);
    kine_put(out[0], e->index, kine_angle_out(angle, choice(e->in[2]) != 0));
}

ADAPTER(envelope) {
    double x = argument(e, 0), speed = argument(e, 1), height = argument(e, 2);
    kine_put(out[0], e->index, height + kine_envelope(x, speed, e->air, &e->status));
}

ADAPTER(required_speed) {
    double x = argument(e, 0), y = argument(e, 1), angle = argument(e, 2), height = argument(e, 3);
    kine_state unit = kine_launch(1, angle, 0, (kine_launch_form)choice(e->in[4]));
    kine_put(out[0], e->index,
             kine_required_speed(x, y - height, unit.vx, unit.vy, e->air, &e->status));
}

ADAPTER(jump_speed) {
    kine_put(out[0], e->index, kine_speed_for_apex(argument(e, 0), 0, 1, e->air, &e->status));
}

ADAPTER(frame_jump_speed) {
    double apex = argument(e, 0), dt = argument(e, 1);
    kine_loop_rules rules = {.method = (kine_method)choice(e->in[2]),
                             .max_steps = whole_option(e->in[3])};
    kine_put(out[0], e->index,
             kine_frame_jump_speed(apex, e->air, dt, rules, e->batch, &e->status));
}

const Entry inverse_entries[] = {
    {"aim", aim, "dddd dddd d", "dd"},
    {"optimal_angle", optimal_angle, "dddd dd d", "d"},
    {"envelope", envelope, "dddd ddd", "d"},
    {"required_speed", required_speed, "dddd dddd d", "d"},
    {"jump_speed", jump_speed, "dddd d", "d"},
    {"frame_jump_speed", frame_jump_speed, "dddd dd dd", "d"},
    {0},
};
