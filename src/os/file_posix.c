// Files, folders and streams on POSIX systems.
#include "os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"

enum { SHARED_FOLDER_MODE = 0777, PRIVATE_FOLDER_MODE = 0700 };

// ---- Asking about a path

static OsFileKind kind_of_mode(mode_t mode) {
    if (S_ISREG(mode))
        return OS_FILE_REGULAR;
    return S_ISDIR(mode) ? OS_FILE_FOLDER : OS_FILE_SPECIAL;
}

static OsFileInfo info_from_status(const struct stat *status) {
    return (OsFileInfo){
        .kind = kind_of_mode(status->st_mode),
        .id = {.volume = status->st_dev, .index = status->st_ino},
        .size = (uint64_t)status->st_size,
        .hard_link_count = status->st_nlink,
        .modified_seconds = status->st_mtim.tv_sec,
        .modified_nanoseconds = (int32_t)status->st_mtim.tv_nsec,
    };
}

bool os_file_info(const char *path, OsFileInfo *info) {
    struct stat status;
    const bool is_found = stat(path, &status) == 0;
    *info = is_found ? info_from_status(&status) : (OsFileInfo){0};
    return is_found;
}

bool os_stream_info(FILE *stream, OsFileInfo *info) {
    struct stat status;
    const bool is_found = fstat(fileno(stream), &status) == 0;
    *info = is_found ? info_from_status(&status) : (OsFileInfo){0};
    return is_found;
}

const char *os_error_text(int error) {
    return strerror(error);
}

bool os_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool os_is_writable(const char *path) {
    return access(path, W_OK) == 0;
}

bool os_is_marked_read_only(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
}

bool os_is_marked_hidden(const char *path) {
    (void)path;
    return false;
}

char *os_link_target(const char *path) {
    char *target = g_file_read_link(path, NULL);
    char *copy = target ? rt_copy_text(target) : NULL;
    g_free(target);
    return copy;
}

// ---- Whole files, and folders

bool os_file_replace(const char *from, const char *to) {
    return g_rename(from, to) == 0;
}

bool os_remove(const char *path) {
    return g_remove(path) == 0;
}

StringList os_folder_list(const char *path) {
    StringList names = {0};
    GDir *folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return names;
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder))
        PUSH(names, rt_copy_text(name));
    g_dir_close(folder);
    return names;
}

bool os_folder_create(const char *path) {
    return g_mkdir(path, SHARED_FOLDER_MODE) == 0;
}

bool os_folder_create_private(const char *path) {
    return g_mkdir_with_parents(path, PRIVATE_FOLDER_MODE) == 0;
}

bool os_folder_remove_if_empty(const char *path) {
    return g_rmdir(path) == 0;
}

StringList os_drive_list(void) {
    return (StringList){0};
}

// ---- Streams

FILE *os_stream_open(const char *path, OsOpenMode mode) {
    // The letter "e" closes the file in any program that this one starts.
    static const char *const mode_letters[] = {
        [OS_OPEN_READ] = "rbe",    [OS_OPEN_WRITE] = "wbe",   [OS_OPEN_CREATE_NEW] = "wbxe",
        [OS_OPEN_UPDATE] = "r+be", [OS_OPEN_APPEND] = "a+be",
    };
    return fopen(path, mode_letters[mode]);
}

FILE *os_stream_open_temporary(void) {
    FILE *stream = tmpfile();
    if (stream)
        fcntl(fileno(stream), F_SETFD, FD_CLOEXEC);
    return stream;
}

FILE *os_stream_duplicate(FILE *stream) {
    const int descriptor = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return NULL;
    FILE *duplicate = fdopen(descriptor, "rb");
    if (!duplicate)
        close(descriptor);
    return duplicate;
}

bool os_stream_seek(FILE *stream, int64_t offset, int origin) {
    return fseeko(stream, (off_t)offset, origin) == 0;
}

int64_t os_stream_tell(FILE *stream) {
    return ftello(stream);
}

bool os_stream_read_at(FILE *stream, uint64_t offset, void *data, size_t size) {
    errno = 0;
    return pread(fileno(stream), data, size, (off_t)offset) == (ssize_t)size;
}

bool os_stream_write_at(FILE *stream, uint64_t offset, const void *data, size_t size) {
    errno = 0;
    return pwrite(fileno(stream), data, size, (off_t)offset) == (ssize_t)size;
}

size_t os_stream_read_line(FILE *stream, char *line, size_t capacity) {
    size_t length = 0;
    while (length < capacity) {
        const int byte = getc_unlocked(stream);
        if (byte == EOF)
            break;
        line[length++] = (char)byte;
        if (byte == '\n')
            break;
    }
    return length;
}

bool os_stream_reserve(FILE *stream, uint64_t size) {
    if (size == 0)
        return true;
    errno = posix_fallocate(fileno(stream), 0, (off_t)size);
    return errno == 0;
}

bool os_stream_truncate(FILE *stream, uint64_t size) {
    return fflush(stream) == 0 && ftruncate(fileno(stream), (off_t)size) == 0;
}

bool os_stream_sync(FILE *stream) {
    return fflush(stream) == 0 && !ferror(stream) && fsync(fileno(stream)) == 0;
}

// Some file systems have no modes, and only root may give a file to another user.
void os_stream_copy_permissions(FILE *stream, const char *source_path) {
    enum { OTHERS_TO_GROUP_SHIFT = 3 };
    struct stat source;
    if (stat(source_path, &source) != 0)
        return;
    const int descriptor = fileno(stream);
    const bool has_same_group = fchown(descriptor, source.st_uid, source.st_gid) == 0 ||
                                fchown(descriptor, (uid_t)-1, source.st_gid) == 0;
    mode_t mode = source.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
    // The members of a different group get only the rights that they had before, as "others".
    if (!has_same_group)
        mode = (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO) << OTHERS_TO_GROUP_SHIFT;
    fchmod(descriptor, mode);
}
