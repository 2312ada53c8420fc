// Takes a logger's own marks out of a flight. Each sample starts with its time and three
// coordinates in metres, of which the second is height.
#pragma once

#include "take/block.h"

// Of samples that still have longitude and latitude after their time. Telemetry sends those in
// turn, so one may be logged a row after the other.
void path_join_split_fixes(DoubleArray *samples, size_t width);
// A position that is only repeated for a moment, between two moves, is no stop.
void path_interpolate_stale_positions(DoubleArray *samples, size_t width);
// Heights that are all whole numbers of `unit` climb steadily, and not by steps.
void path_smooth_height_steps(DoubleArray *samples, size_t width, double unit);
// Times that were rounded by up to `error` make a fast thing surge. Each sample moves along its
// way, by no more than that allows, towards where its neighbours say that it was.
void path_correct_time_rounding(DoubleArray *samples, size_t width, double error);
