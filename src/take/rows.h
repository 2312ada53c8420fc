// Adding samples to a track's rows, by the same rules for an importer and for the recorder.
#pragma once

#include "take/block.h"

// The row for `time`, holding the values that carry on from the row before. It is a new row unless
// the last has the same time and the two can be one. NULL if memory has run out.
double *rt_rows_add(DoubleArray *rows, DefinitionKind kind, double time, unsigned flags);
// Works out what the last row of an animation track was not given: clips run on with the clock,
// and a new one starts at zero and fades, if at all, from the one before.
void rt_rows_complete_animation(DoubleArray *rows);
