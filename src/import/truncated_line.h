// Tells a last line that merely has no line end from one that a crash or a full disk truncated.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Returns the bytes in the last line of `text` if that line was clearly truncated, and otherwise 0.
// `text` is a file, or enough of its end to hold some lines. `delimiter` separates a line's cells;
// a space stands for any run of blanks.
//
// A line was clearly truncated if it has no line end and, compared with the lines above it, it
// lacks cells, leaves a quotation mark or a bracket open, or ends in part of a number. That
// last sign counts only if the caller `uses_last_cell`.
size_t truncated_line_size(const char *text, size_t size, char delimiter, bool uses_last_cell);
