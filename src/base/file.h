// Reading files, and taking paths apart. Failures name the file.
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
FILE *rt_open_scratch_file(Report *report); // with no name, so it goes when it is closed
size_t rt_file_size(const char *path);      // 0 if there is none
// Reads up to `size - 1` leading bytes and ends them with a zero. Returns how many, 0 on failure.
size_t rt_peek_file(const char *path, char *start, size_t size, Report *report);
// `text` without the byte order mark that Windows editors put before UTF-8.
const char *rt_skip_bom(const char *text);

// Files that are read in place of those on the disk, as the contents of an archive are.
typedef struct {
    // Whether the path is theirs to answer for; and if so its size, or 0 if it is absent.
    bool (*covers)(void *user, const char *path, size_t *size);
    FILE *(*open)(void *user, const char *path, Report *report); // a path that they cover
    void *user;
} VirtualFiles;

// From now on the functions above, on this thread, look in `files` first. NULL ends that.
void rt_mount(const VirtualFiles *files);

bool rt_fail_from_errno(const char *path, Report *report);
bool rt_check_regular(const char *path, Report *report); // that it is no folder, pipe or device
bool rt_is_file(const char *path);
bool rt_is_folder(const char *path);
bool rt_same_file(const char *a, const char *b);
bool rt_has_extension(const char *path, const char *extension); // as ".png", in any letter case
const char *rt_base_name(const char *path);
// These two return memory for free().
char *rt_folder_of(const char *path);
char *rt_path_beside(const char *file, const char *path); // `path` as written inside `file`
