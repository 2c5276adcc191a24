#include "kine/convergence.h"
#include "python/entry.h"

static kine_problem problem(kine_column column) { return (kine_problem)choice(column); }

static void slope(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_problem_slope(batch,
                       &(kine_problem_slope_args){
                           .t = in[0], .state = in[1], .problem = problem(in[2]), .slope = out[0]});
}

static void energy(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_problem_energy(batch, &(kine_problem_energy_args){.state = state_columns(in),
                                                           .problem = problem(in[4]),
                                                           .energy = out[0]});
}

static void run(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_problem_run(batch, &(kine_problem_path_args){.t_end = in[0],
                                                      .problem = problem(in[1]),
                                                      .method = (kine_method)choice(in[2]),
                                                      .path = state_columns(out)});
}

static void reference(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_problem_reference(batch, &(kine_problem_path_args){.t_end = in[0],
                                                            .problem = problem(in[1]),
                                                            .path = state_columns(out)});
}

static void error(const kine_batch *batch, const kine_column *in, const kine_column *out) {
    kine_problem_error(batch, &(kine_problem_error_args){.dt = in[0],
                                                         .t_end = option(in[1]),
                                                         .problem = problem(in[2]),
                                                         .method = (kine_method)choice(in[3]),
                                                         .max_steps = whole_option(in[4]),
                                                         .error = out[0]});
}

const Entry convergence_entries[] = {
    {"problem_slope", slope, "d D d", "D"},  {"problem_energy", energy, "dddd d", "d"},
    {"problem_run", run, "d dd", "DDDD"},    {"problem_reference", reference, "d d", "DDDD"},
    {"problem_error", error, "d dddd", "d"}, {0},
};
