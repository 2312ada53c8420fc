// Removes a logger's artefacts from a path. Each sample has `width` numbers, and starts with the
// columns of import/path_row.h.
#pragma once

#include "import/path_row.h"
#include "take/block.h"

// For samples that still have longitude and latitude after their time. Telemetry sends those two
// halves of a GPS fix in turn, so one may be logged a row late. This moves it back beside the
// other.
void path_join_split_fixes(DoubleArray *samples, size_t width);
// A position that is only repeated for a moment, between two moves, is stale and not a stop.
void path_interpolate_stale_positions(DoubleArray *samples, size_t width);
// If all heights are whole multiples of `unit_metres`, makes them climb steadily and not by steps.
void path_smooth_height_steps(DoubleArray *samples, size_t width, double unit_metres);
// Rounded times make a fast object surge. Each sample moves along the path, by no more than the
// rounding allows, towards where its neighbours say that it was.
void path_correct_time_rounding(DoubleArray *samples, size_t width, double max_error_seconds);
