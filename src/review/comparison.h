// What a report is of: one film, or two.
#pragma once

#include "review/review.h"

// Before the names of the second film's figures and columns.
#define VERSUS_PREFIX "vs."

typedef struct {
    const char *title; // names the replay
    size_t side_count; // 1, or 2
    struct ComparisonSide {
        const char *label;
        const PreparedShot *shot;
        Review review;
    } sides[2];
} Comparison;
