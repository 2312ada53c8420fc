// A last line with no line end is ordinary. This tells it from one that a crash or a full disk cut.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Returns the bytes in the last line of `text` if that line was plainly cut, and otherwise 0.
// `text` is a file, or enough of its end to hold some lines. `delimiter` parts a line's cells; a
// space stands for any run of blanks.
//
// A line was plainly cut if it has no line end and, beside the lines above it, it lacks cells,
// leaves a quotation mark or a bracket open, or ends in part of a number that is used.
size_t truncated_line_size(const char *text, size_t size, char delimiter, bool uses_last_cell);
