#include "python/entry.h"

const Entry convergence_entries[] = {
    {0},
};
