// The limits that keep a small take from costing much memory or time. docs/limits.md lists them.
#pragma once

#include "base/report.h"
#include "take/catalog.h"

// Whether a chunk's payload decodes to few enough numbers. `start` is its time, for the message.
bool rt_limits_check_chunk(const Catalog *catalog, ByteCursor blocks, double start, Report *report);
// Whether a replay may run from one of these times to the other.
bool rt_limits_check_times(double start, double end, Report *report);
