// Reading files, and taking paths apart. Failures name the file.
#pragma once

#include <stdio.h>

#include "base/bytes.h"
#include "base/report.h"

enum { FILE_MAX_MIB = 1024 }; // of one that is read whole

// Opens a regular file that is not empty.
FILE *io_open_input(const char *path, Report *report);
// Appends the whole file. A zero byte follows the data, uncounted, so text can be used as a string.
bool io_read_file(const char *path, Bytes *bytes, Report *report);
// The same, for a kind of file that has a limit below FILE_MAX_MIB.
bool io_read_file_with_limit(const char *path, size_t most_mib, Bytes *bytes, Report *report);
FILE *io_open_scratch_file(Report *report); // with no name, so it goes when it is closed
size_t io_file_size(const char *path);      // 0 if there is none
// Reads up to `size - 1` leading bytes and ends them with a zero. Returns how many, 0 on failure.
size_t io_peek_file(const char *path, char *start, size_t size, Report *report);
// `text` without the byte order mark that Windows editors put before UTF-8.
const char *rt_skip_bom(const char *text);

// Files that are read in place of those on the disk, as the contents of an archive are.
typedef struct {
    // Whether the path is theirs to answer for; and if so its size, or 0 if it is absent.
    bool (*covers_path)(void *user, const char *path, size_t *size);
    FILE *(*open)(void *user, const char *path, Report *report); // a path that they cover
    void *user;
} VirtualFiles;

// From now on the functions above, on this thread, look in `files` first. NULL ends that.
void io_mount_virtual_files(const VirtualFiles *files);

bool io_fail_from_errno(const char *path, Report *report);
bool io_check_regular_file(const char *path,
                           Report *report); // that it is no folder, pipe or device
bool os_is_file(const char *path);
bool os_is_folder(const char *path);
bool os_is_same_file(const char *a, const char *b);
bool os_path_has_extension(const char *path,
                           const char *extension); // as ".png", in any letter case
const char *os_path_base_name(const char *path);
// These two return memory for free().
char *os_path_folder(const char *path);
char *os_path_beside(const char *file, const char *path); // `path` as written inside `file`
