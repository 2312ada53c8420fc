#include "measure/quantile.h"

#include <math.h>
#include <stdint.h>

static void swap(Weighted *a, Weighted *b) {
    Weighted held = *a;
    *a = *b;
    *b = held;
}

// Quickselect, in three parts, since a channel is often one value for most of the time.
double quantile(Tally *tally, double share) {
    Weighted *items = tally->items;
    double left = 0, pivot = NAN;
    EACH (item, *tally)
        left += share * item->weight;
    uint64_t draw = 0;
    for (size_t first = 0, end = tally->count; first < end;) {
        draw += UINT64_C(0x9e3779b97f4a7c15);
        pivot = items[first + (draw >> 32) % (end - first)].value;
        size_t low = first, high = end;
        double below = 0, level = 0;
        for (size_t i = first; i < high;) {
            if (items[i].value < pivot) {
                below += items[i].weight;
                swap(&items[i++], &items[low++]);
            } else if (items[i].value > pivot) {
                swap(&items[i], &items[--high]);
            } else {
                level += items[i++].weight;
            }
        }
        if (low > first && left <= below) {
            end = low;
        } else if (left <= below + level) {
            break;
        } else {
            left -= below + level;
            first = high;
        }
    }
    return pivot;
}
