// Prints how many roots and quotients in double lanes are not those of 64-bit integers. It tries
// those that an estimate is likeliest to miss: on and beside a step, up to the greatest size.
#include "kine/numbers/whole_doubles.h"

#include <stdio.h>

static const int64_t GREATEST = 2 * (int64_t)LIMIT * (int64_t)LIMIT;

static int wrong_root(int64_t a, int64_t expected) {
#ifdef HAS_ROOT_BY_MULTIPLYING
    if (!mask_all(root_by_multiplying(lanes_of((double)a)) == (double)expected)) return 1;
#endif
    return !mask_all(root(lanes_of((double)a)) == (double)expected);
}

static int wrong_quotients(int64_t a, int64_t b) {
    const Number top = lanes_of((double)a), bottom = lanes_of((double)b);
    const int64_t truncated = a / b, rest = a % b, floored = truncated - (rest < 0);
    const int64_t nearest = truncated + (2 * rest >= b) - (2 * rest <= -b);
    return !mask_all(quotient(top, bottom, KINE_TRUNCATE) == (double)truncated) +
           !mask_all(quotient(top, bottom, KINE_FLOOR) == (double)floored) +
           !mask_all(quotient(top, bottom, KINE_NEAREST) == (double)nearest);
}

int main(void) {
    long wrong = 0;
    for (int64_t n = 1; n * n <= GREATEST; n += 1 + n / 10000) {
        wrong += wrong_root(n * n - 1, n - 1) + wrong_root(n * n, n) + wrong_root(n * n + n, n);
        const int64_t last = (GREATEST / n - 1) * n, steps[] = {0, n / 2, n, last, last + n / 2};
        for (int i = 0; i < 5; i++)
            for (int64_t a = steps[i] - 1; a <= steps[i] + 1; a++)
                wrong += wrong_quotients(a, n) + wrong_quotients(-a, n);
    }
    printf("%ld\n", wrong);
    return 0;
}
