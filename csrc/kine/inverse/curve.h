// Follows the curve of arrival.h, to find the slowest launch on it that meets a condition.
#ifndef KINE_CURVE_H
#define KINE_CURVE_H

#include "kine/inverse/arrival.h"

enum { FIRST_TRIES = 200 }; // of Newton's method, to get from a guess to the curve
enum { MOST_VISITED = 192 };

typedef struct {
    Target target;
    Arrival best;
    double best_speed, slowest; // that meets the condition, and of all
    int visited_count;
    double visited[MOST_VISITED][UNKNOWNS]; // where the curve has been followed
} Search;

// Keeps an arrival if it meets the condition, and is the slowest so far by more than `margin`.
bool kine_consider(Search *search, Arrival a, double margin);

// Searches the stretch of the curve that is near a guess, unless that has been done.
void kine_search_from(Search *search, Arrival a);

#endif
