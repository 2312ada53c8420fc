#include "measure/trace.h"

#include <assert.h>

#include "base/search.h"

// A film time that is a rounding error before a tick counts as on it.
static const double TICK_TIME_TOLERANCE = 1e-7;

void trace_free(Trace *trace) {
    free(trace->ticks.items);
    *trace = (Trace){0};
}

bool trace_has_values(const Trace *trace, int channel) {
    assert(channel >= 0 && channel < CHANNEL_COUNT);
    EACH (tick, trace->ticks) {
        if (!isnan(tick->values[channel]))
            return true;
    }
    return false;
}

size_t trace_tick_at(const Trace *trace, double film_time) {
    const SortedKeys times = SORTED_KEYS(trace->ticks.items, trace->ticks.count, film_time);
    return keys_last_at_or_before(times, film_time + TICK_TIME_TOLERANCE);
}

TickRange trace_uncut_range(const Trace *trace, size_t first) {
    assert(first <= trace->ticks.count);
    size_t end = first < trace->ticks.count ? first + 1 : first;
    while (end < trace->ticks.count && !trace->ticks.items[end].is_cut)
        end++;
    return (TickRange){first, end};
}
