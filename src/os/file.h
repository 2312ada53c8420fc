// Files and folders, as the system offers them.
//
// A function that fails sets errno. Paths follow symbolic links unless a comment says otherwise.
// A job reads and writes its files through io/read.h and io/output.h, which add Retake's rules.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/string_list.h"

// ---- Asking about a path

typedef enum {
    OS_FILE_REGULAR,
    OS_FILE_FOLDER,
    OS_FILE_SPECIAL // a pipe, a device or a socket
} OsFileKind;

// Tells a file from all others, under whichever of its names it is reached.
typedef struct {
    uint64_t volume, index;
} OsFileId;

typedef struct {
    OsFileKind kind;
    OsFileId id;
    uint64_t size;
    uint64_t hard_link_count;
    int64_t modified_seconds;     // in the units of os_calendar_seconds
    int32_t modified_nanoseconds; // past that second
} OsFileInfo;

// Leaves `info` zeroed on failure.
bool os_file_info(const char *path, OsFileInfo *info);
// Whether the latest failure means only that nothing is at the path.
bool os_error_is_not_found(void);
// Describes a value of errno for the user, as strerror does.
const char *os_error_text(int error);
bool os_file_id_equals(OsFileId a, OsFileId b);
// Whether `a` was modified after `b`.
bool os_file_is_newer(const OsFileInfo *a, const OsFileInfo *b);

bool os_exists(const char *path);
bool os_is_file(const char *path); // a regular one
bool os_is_folder(const char *path);
// Whether `path` is itself a symbolic link, whose target need not exist.
bool os_is_link(const char *path);
// Whether both exist, and are one file or one folder.
bool os_is_same_file(const char *a, const char *b);
// Whether the user may write the file, or create files in the folder. Fails with EBUSY if another
// program keeps the file from being replaced, which happens only on Windows.
bool os_is_writable(const char *path);
// Whether the file is marked as read-only for everyone. An administrator could still write it.
bool os_is_marked_read_only(const char *path);
// Whether the file has the attribute that hides it on Windows.
bool os_is_marked_hidden(const char *path);
// The target of a symbolic link, for os_path_beside and free(). NULL if `path` is no link.
char *os_link_target(const char *path);

// ---- Whole files

// Reads a text file, and returns it for free(). NULL on failure.
char *os_file_read_text(const char *path);
// Whether two files hold the same bytes. An empty or unreadable file matches no other.
bool os_files_have_same_content(const char *a, const char *b);
// Renames `from` to `to` in one step, replacing any file or link that is there. It too may fail
// with EBUSY.
bool os_file_replace(const char *from, const char *to);
// Removes a file, a link (not its target) or an empty folder.
bool os_remove(const char *path);

// ---- Folders

// The names in a folder, in no order, without "." and "..". Empty if the folder cannot be read.
StringList os_folder_list(const char *path);
// Fails with EEXIST if anything has the name already.
bool os_folder_create(const char *path);
// Creates a folder, and any above it that are missing, for this user alone. It may exist already.
bool os_folder_create_private(const char *path);
// Creates a new folder among the temporary files, for this user alone. Returns its path for free(),
// or NULL.
char *os_folder_create_temporary(void);
// Removes a folder if it is empty, and never a file or a link.
bool os_folder_remove_if_empty(const char *path);
// The drives, as in "C:". Empty on a system whose folders have one root.
StringList os_drive_list(void);

// ---- Streams. They are binary, are closed by fclose, and are not inherited by other programs.

typedef enum {
    OS_OPEN_READ,
    OS_OPEN_WRITE,      // creates the file, or empties it
    OS_OPEN_CREATE_NEW, // for writing; fails with EEXIST if anything has the name already
    OS_OPEN_UPDATE,     // reads and writes an existing file, from its start
    OS_OPEN_APPEND      // reads anywhere, and writes at the end; creates the file if need be
} OsOpenMode;

FILE *os_stream_open(const char *path, OsOpenMode mode);
// Opens a new file for reading and writing, which goes when it is closed or the program ends.
FILE *os_stream_open_temporary(void);
// Opens a second stream that reads the same file. The two may share their position.
FILE *os_stream_duplicate(FILE *stream);
bool os_stream_info(FILE *stream, OsFileInfo *info);
// Whether `path` names the file that is open as `stream`.
bool os_stream_is_at_path(FILE *stream, const char *path);

// These two are fseek and ftell with 64-bit offsets. `origin` is SEEK_SET, SEEK_CUR or SEEK_END.
bool os_stream_seek(FILE *stream, int64_t offset, int origin);
int64_t os_stream_tell(FILE *stream); // -1 on failure
// These two move exactly `size` bytes at an offset, bypassing the stream's buffer and position.
// Several threads may call them at once. A short read or write fails, and leaves errno at 0.
bool os_stream_read_at(FILE *stream, uint64_t offset, void *data, size_t size);
bool os_stream_write_at(FILE *stream, uint64_t offset, const void *data, size_t size);
// Reads up to and including the next '\n', but at most `capacity` bytes, and returns how many. It
// adds no terminator. Unlike fgets it copes with NUL bytes in a line. No other thread may use the
// stream.
size_t os_stream_read_line(FILE *stream, char *line, size_t capacity);

// Makes sure that the disk has room for the first `size` bytes of the file.
bool os_stream_reserve(FILE *stream, uint64_t size);
// Flushes the stream, and cuts the file off after `size` bytes.
bool os_stream_truncate(FILE *stream, uint64_t size);
// Flushes the stream, and waits until the file is on the disk. Fails if any earlier write did.
bool os_stream_sync(FILE *stream);
// Gives the open file the owner and permissions of the file at `source_path`, as far as the user
// and the file system allow. Does nothing if there is no such file.
void os_stream_copy_permissions(FILE *stream, const char *source_path);
