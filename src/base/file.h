// Reading files, replacing them atomically, and taking paths apart. Failures name the file.
#pragma once

#include <stdio.h>

#include "base/bytes.h"
#include "base/report.h"

enum { FILE_MAX_MIB = 1024 }; // of one that is read whole

// Opens a regular file that is not empty.
FILE *rt_open_input(const char *path, Report *report);
// Appends the whole file. A zero byte follows the data, uncounted, so text can be used as a string.
bool rt_read_file(const char *path, Bytes *bytes, Report *report);
// The same, for a kind of file that has a limit below FILE_MAX_MIB.
bool rt_read_small_file(const char *path, size_t most_mib, Bytes *bytes, Report *report);
size_t rt_file_size(const char *path); // 0 if there is none
// Reads up to `size - 1` leading bytes and ends them with a zero. Returns how many, 0 on failure.
size_t rt_peek_file(const char *path, char *start, size_t size, Report *report);
// `text` without the byte order mark that Windows editors put before UTF-8.
const char *rt_skip_bom(const char *text);

// A file that appears under its name only when it is whole.
typedef struct {
    FILE *stream;
    char *path, *temporary_path;
} Output;

// Whether a file could be put at `path`.
bool rt_output_check(const char *path, Report *report);
bool rt_output_open(Output *output, const char *path, Report *report);
// Closes the file. Gives it its name if `keep` and every write succeeded, and otherwise removes it.
// Returns whether it now has its name. Accepts an output that failed to open.
bool rt_output_close(Output *output, bool keep, Report *report);
bool rt_write_file(const char *path, const void *data, size_t size, Report *report);

bool rt_is_file(const char *path);
bool rt_is_folder(const char *path);
bool rt_same_file(const char *a, const char *b);
bool rt_has_extension(const char *path, const char *extension); // as ".png", in any letter case
const char *rt_base_name(const char *path);
// These two return memory for free().
char *rt_folder_of(const char *path);
char *rt_path_beside(const char *file, const char *path); // `path` as written inside `file`
