// Guesses where a recording jumps, for the formats that do not mark it. A teleport is a long step
// that is much faster than the steps beside it.
#pragma once

#include "take/sample.h"

// A step is long if it is over `distance` plus what `speed` covers in its time.
typedef struct {
    double distance, speed;
} StepLimit;

typedef struct {
    StepLimit limit;
    // In place of `limit` where the evidence is weaker: for the first step, the last, and each of
    // two in a row.
    StepLimit edge_limit;
    // How many times faster a teleport is than the steps beside it. With 0, every long step is one.
    double ratio;
} TeleportRule;

// The distance may be of any kind, such as an angle. All zeroes is a step beyond either end.
typedef struct {
    double distance, seconds;
} PathStep;

bool step_is_long(StepLimit limit, PathStep step);

// A step is judged with the two before it and the two after it.
enum { TELEPORT_WINDOW_CENTRE = 2, TELEPORT_WINDOW_STEPS = 5 };
bool step_is_teleport(const TeleportRule *rule, const PathStep steps[TELEPORT_WINDOW_STEPS]);

// The rows of these paths are as in import/path_row.h. The two functions look at most
// TELEPORT_MARGIN_ROWS rows to each side.
enum { TELEPORT_MARGIN_ROWS = 4 };
bool path_teleports_to(const TeleportRule *rule, RowSpan path, size_t row);
// Whether the path teleports to this row, and straight back to where it was.
bool path_has_outlier_at(const TeleportRule *rule, RowSpan path, size_t row);
