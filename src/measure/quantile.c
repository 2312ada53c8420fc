#include "measure/quantile.h"

#include <math.h>

static int least_first(const void *first, const void *second) {
    double a = ((const Weighted *)first)->value, b = ((const Weighted *)second)->value;
    return (a > b) - (a < b);
}

double quantile(Tally *tally, double share) {
    if (!tally->count)
        return NAN;
    qsort(tally->items, tally->count, sizeof(Weighted), least_first);
    double left = 0;
    EACH (item, *tally)
        left += share * item->weight;
    size_t place = 0;
    while (place + 1 < tally->count && (left -= tally->items[place].weight) > 0)
        place++;
    return tally->items[place].value;
}
