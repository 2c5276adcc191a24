#include "python/entry.h"

const Entry rope_entries[] = {
    {0},
};
