// Running `retake review`, and reading its JSON report.
#pragma once

#include "support.h"

// Reviews "a.jsonl" into "r.json". The functions below then read that report.
void run_review(const char *options);
// The value at a path such as "a.b", which is borrowed; or NULL.
json_t *review_json(const char *path);

// For these three, a name that begins with "vs." is looked up in the review that --vs adds.

// A figure of the summary. Fails the test if it is unavailable.
double review_figure(const char *name);
// Why a figure of the summary is unavailable. Fails the test if it is available.
const char *unavailable_reason(const char *name);
double tick_value(const char *column, size_t tick); // NAN for null

// A member of the finding of this kind. Fails the test unless there is exactly one such finding.
double finding_value(const char *kind, const char *key);
