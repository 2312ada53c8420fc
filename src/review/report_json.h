// The parts of a review as JSON values, which the .json report and the page share. Each function
// returns a new reference.
#pragma once

#include <jansson.h>

#include "review/limits.h"

// A whole number becomes an integer, and one that is not finite becomes null.
json_t *review_number_json(double value);
// Text that is not UTF-8 is replaced by a phrase that says so.
json_t *review_text_json(const char *text);
json_t *review_finding_json(const Trace *trace, const Finding *finding);
// Everything about one film but its findings and its ticks.
json_t *review_side_json(const ComparisonSide *side);
json_t *review_limits_json(const Limits *limits, const Comparison *comparison);
