// Writes the report as one HTML page, which is self-contained and makes no requests.
#pragma once

#include "review/filmstrips.h"
#include "review/writers.h"

void review_write_page(FILE *stream, const Comparison *comparison, const Limits *limits,
                       const Filmstrips *strips);
