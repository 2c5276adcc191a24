// The number vocabulary: code written in it serves every arithmetic. A source file includes one of
// float64.h, float32.h, integers.h and whole_doubles.h, and each of them defines:
//
//   Number, Scalar      a vector of numbers side by side, with + - * and comparisons; one of them
//   LIMIT               the greatest size that the state may have
//   number_of(n)        a small constant
//   size_of(a)          |a|
//   pick(mask, a, b)    a where the mask is true, else b
//   lesser, greater     of a and b; b if either is NaN
//   quotient(a, b, r)   a/b for b > 0, rounded by r if numbers are whole; harmless for b = 0
//   root(a)             the square root, rounded down if numbers are whole; harmless for a < 0
//   hold(a, &largest)   a, as a value to keep; `largest` passes LIMIT for good if it is too big
//   hold_speed(...)     the same for a value that is only ever added, which only 32 bits can lose
//
// In float32.h and integers.h, quotient() and root() are there at width 1 only. truth.h has the
// rest. Only values that have been through hold() are multiplied, so no product can overflow.
#ifndef KINE_NUMBERS_NUMBERS_H
#define KINE_NUMBERS_NUMBERS_H

#include "kine/arithmetic.h"
#include "kine/core/kernel.h"

// The greatest size that each arithmetic may hold. It leaves room for a sum of two products.
#define FIXED_LIMIT 2147483647.0
#define FLOAT32_LIMIT 1e18
#define FLOAT64_LIMIT 1e100

#endif
