// File names that hold a frame's number, as in "frames/%04d.png".
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Only the last %d or %0Nd of the file's own name counts. Any other % is just a character, as is
// a %d that begins a word, in "50%done" or "my%20dog".
bool frame_pattern_has_number(const char *path);
char *frame_pattern_expand(const char *path, int64_t number); // for free()
// The number that gives a file this name, which has no folder; or -1.
int64_t frame_pattern_match(const char *path, const char *name);
