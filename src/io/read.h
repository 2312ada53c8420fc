// Reading a job's input files. Each file that is opened here joins the job's list of inputs
// (io/input_files.h), and each failure names the file.
#pragma once

#include <stdio.h>

#include "base/bytes.h"
#include "base/encoding.h"
#include "base/report.h"
#include "os/file.h"
#include "os/path.h"

enum { FILE_MAX_MIB = 1024 }; // the largest file that is read whole

// Opens a regular file that is not empty, for fclose. NULL on failure.
FILE *io_open_input(const char *path, Report *report);
// Opens a new file with no name, which goes when it is closed. NULL on failure.
FILE *io_open_scratch_file(Report *report);
size_t io_file_size(const char *path); // 0 if there is no such file

// Appends the whole file to `bytes`. An uncounted zero byte follows, so text can be used as a
// string. A failure adds nothing, and leaves nothing to free if `bytes` was empty.
bool io_read_file(const char *path, Bytes *bytes, Report *report);
// Like io_read_file, for a kind of file whose limit is below FILE_MAX_MIB.
bool io_read_file_with_limit(const char *path, size_t max_mib, Bytes *bytes, Report *report);
// Reads UTF-8 text into `text`, which must be empty. Refuses UTF-16 and UTF-32, and drops a byte
// order mark. A failure leaves nothing to free.
bool io_read_text_file(const char *path, size_t max_mib, Bytes *text, Report *report);
// Reads the file's first bytes, up to `size - 1` of them, and puts a zero after them. Returns how
// many it read, or 0 on failure.
size_t io_peek_file(const char *path, char *start, size_t size, Report *report);

// Files that are read in place of those on the disk, such as the contents of an archive.
typedef struct {
    // Whether these files answer for `path`. If so it sets `*size`, to 0 for a file that is absent.
    bool (*covers_path)(void *user, const char *path, size_t *size);
    // Opens a path that they cover.
    FILE *(*open)(void *user, const char *path, Report *report);
    void *user;
} VirtualFiles;

// Makes the functions above look in `files` first, on this thread, until it is called with NULL.
void io_mount_virtual_files(const VirtualFiles *files);

// Fails with the path and the system's description of errno.
bool io_fail_from_errno(const char *path, Report *report);
// Fails if the path is absent, or is a folder, a pipe or a device.
bool io_check_regular_file(const char *path, Report *report);
