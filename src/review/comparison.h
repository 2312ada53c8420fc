// The subject of a report: the review of one film, or of two films to compare.
#pragma once

#include "review/review.h"

// This prefix goes before the names of the second film's figures and columns.
#define VERSUS_PREFIX "vs."

enum { MAX_COMPARISON_SIDES = 2 };

// One film. The report calls the first A, and the second B.
typedef struct {
    const char *label;
    const PreparedShot *shot;
    Review review;
} ComparisonSide;

// Both sides have the same ticks, at the same times.
typedef struct {
    const char *title; // names the replay
    size_t side_count;
    ComparisonSide sides[MAX_COMPARISON_SIDES];
} Comparison;
