#include "python/entry.h"

const Entry hurdle_entries[] = {
    {0},
};
