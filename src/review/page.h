// The report as one page, which needs nothing else and asks for nothing else.
#pragma once

#include "review/filmstrips.h"
#include "review/writers.h"

void review_write_page(FILE *stream, const Comparison *comparison, const Limits *limits,
                       const Filmstrips *strips);
// page_curves_json.c: what the plots and the map show, in a bounded size.
json_t *page_curves_json(const Comparison *comparison, const Filmstrips *strips);
json_t *page_heat_map_json(const Trace *trace,
                           int seen); // CHANNEL_SUBJECT or CHANNEL_TARGET; null if it never is
