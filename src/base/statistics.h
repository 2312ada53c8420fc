// Medians and quantiles, which a few outliers cannot move.
#pragma once

#include "base/memory.h"

// Sorts into increasing order. No value may be NAN.
void sort_doubles(double *values, size_t count);

// The middle value, or the mean of the two middle values. It sorts `values`, which are not empty.
double median(double *values, size_t count);
// As `median`, but the lower of two middle values, so that the result is one of the values.
double lower_median(double *values, size_t count);
// The middle item, or the upper of two middle items, of any type. It sorts `items`, which are not
// empty, as stable_sort does, and points into them.
const void *upper_median_item(void *items, size_t count, size_t item_size,
                              int (*compare)(const void *, const void *));

typedef struct {
    double value, weight;
} WeightedValue;

typedef ARRAY(WeightedValue) WeightedValues;

// The least value that has `fraction` of the total weight at or below it, or NAN if there are no
// values. It reorders them.
double weighted_quantile(WeightedValues *values, double fraction);
