#include "kine/hurdles.h"

void kine_rhythm(const kine_batch *batch, const kine_rhythm_args *args) {
    for (size_t i = 0; i < batch->count; i++) {
        double speed = kine_get(args->speed, i), spacing = kine_get(args->spacing, i);
        double steps = kine_get(args->steps, i);
        double max_step = kine_get(args->max_step, i), max_cadence = kine_get(args->max_cadence, i);

        double flight = speed * 2 * kine_get(args->jump_speed, i) / kine_get(args->gravity, i);
        if (isnan(spacing + steps + max_step + max_cadence)) flight = NAN;
        double step = (spacing - flight) / steps, cadence = speed / step;

        kine_put(args->flight_length, i, flight);
        kine_put(args->step_length, i, step);
        kine_put(args->cadence, i, cadence);
        kine_put_flag(args->feasible, i,
                      step > 0 && step <= max_step && cadence > 0 && cadence <= max_cadence);
        kine_put_status(batch, i, KINE_OK);
    }
}
