// How a kine_path takes one step. Private to the path code.
#ifndef KINE_ADVANCE_H
#define KINE_ADVANCE_H

#include "kine/path.h"

// The path after a time h, with no check of the error: h must lie within a step that stood.
kine_path kine_path_after(const kine_path *path, double h);

// Takes the longest step, up to `most`, that meets the tolerance, and returns its length. Where the
// path is a closed form, that is all of `most`. On failure it sets the path's status.
double kine_path_advance(kine_path *path, double most);

#endif
