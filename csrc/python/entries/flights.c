#include "python/entry.h"

const Entry flight_entries[] = {
    {0},
};
