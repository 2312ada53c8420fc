// Paths with a placeholder for a frame's number, as in "frames/%04d.png".
//
// The placeholder is the last %d or %0Nd in the file's own name. Any other % is plain text, and so
// is a %d that begins a word, as in "50%done" or "my%20dog".
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool frame_pattern_has_number(const char *pattern);
// A pattern with no placeholder is copied as it is.
char *frame_pattern_expand(const char *pattern, int64_t frame);
// The frame for which the pattern gives a file this name, or -1. `name` has no folder.
int64_t frame_pattern_match(const char *pattern, const char *name);
