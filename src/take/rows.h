// Adding samples to a track's rows, by the same rules for an importer and for the recorder.
#pragma once

#include "take/block.h"

// The row for `time`, holding the values that carry on from the row before. It is a new row unless
// the last has the same time and the two can be merged. NULL if memory has run out.
double *rt_rows_add(DoubleArray *rows, DefinitionKind kind, double time, unsigned flags);
// Works out the values that the last row of an animation track was not given. Animation clips
// advance with the clock. A new clip starts at zero, and any fade is from the clip before it.
void rt_rows_complete_animation(DoubleArray *rows);
