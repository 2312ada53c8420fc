// Medians by sorting, and weighted quantiles by quickselect.
#include "base/statistics.h"

#include <assert.h>
#include <math.h>
#include <stdint.h>

#include "base/sort.h"

static int compare_doubles(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

void sort_doubles(double *values, size_t count) {
    stable_sort(values, count, sizeof *values, compare_doubles);
}

double lower_median(double *values, size_t count) {
    assert(count > 0);
    sort_doubles(values, count);
    return values[(count - 1) / 2];
}

double median(double *values, size_t count) {
    double lower = lower_median(values, count); // which sorts the values
    return (lower + values[count / 2]) / 2;
}

const void *upper_median_item(void *items, size_t count, size_t item_size,
                              int (*compare)(const void *, const void *)) {
    assert(count > 0);
    stable_sort(items, count, item_size, compare);
    return (const char *)items + count / 2 * item_size;
}

static void swap(WeightedValue *a, WeightedValue *b) {
    WeightedValue held = *a;
    *a = *b;
    *b = held;
}

// A range of values in three parts: below a pivot, equal to it, and above it.
typedef struct {
    size_t equal_start, equal_end;
    double weight_below, weight_equal;
} PivotPartition;

static PivotPartition partition(WeightedValue *items, size_t start, size_t end, double pivot) {
    PivotPartition parts = {.equal_start = start, .equal_end = end};
    size_t i = start;
    while (i < parts.equal_end) {
        if (items[i].value < pivot) {
            parts.weight_below += items[i].weight;
            swap(&items[i], &items[parts.equal_start]);
            parts.equal_start++;
            i++;
        } else if (items[i].value > pivot) {
            parts.equal_end--;
            swap(&items[i], &items[parts.equal_end]);
        } else {
            parts.weight_equal += items[i].weight;
            i++;
        }
    }
    return parts;
}

// Quickselect. The partition has three parts, since many of the values are often equal.
double weighted_quantile(WeightedValues *values, double fraction) {
    double remaining_weight =
        0; // how far the quantile lies into the weight of the range that is left
    EACH (item, *values)
        remaining_weight += fraction * item->weight;

    double pivot = NAN;
    uint64_t random = 0; // a Weyl sequence, so that the pivots are the same on every run
    size_t start = 0;
    size_t end = values->count;
    while (start < end) {
        random += UINT64_C(0x9e3779b97f4a7c15);
        pivot = values->items[start + (random >> 32) % (end - start)].value;
        PivotPartition parts = partition(values->items, start, end, pivot);
        if (parts.equal_start > start && remaining_weight <= parts.weight_below) {
            end = parts.equal_start;
        } else if (remaining_weight <= parts.weight_below + parts.weight_equal) {
            break;
        } else {
            remaining_weight -= parts.weight_below + parts.weight_equal;
            start = parts.equal_end;
        }
    }
    return pivot;
}
