#include "io/read.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "io/input_files.h"

static _Thread_local const VirtualFiles *mounted;

void io_mount_virtual_files(const VirtualFiles *files) {
    mounted = files;
}

static bool is_virtual(const char *path, size_t *size) {
    return mounted && mounted->covers_path(mounted->user, path, size);
}

bool io_fail_from_errno(const char *path, Report *report) {
    return rt_fail(report, "%s: %s", path, strerror(errno));
}

bool io_check_regular_file(const char *path, Report *report) {
    struct stat status;
    if (stat(path, &status) != 0)
        return io_fail_from_errno(path, report);
    if (S_ISDIR(status.st_mode))
        return rt_fail(report, "%s: is a folder, not a file", path);
    return S_ISREG(status.st_mode) || rt_fail(report, "%s: is not a regular file", path);
}

FILE *io_open_input(const char *path, Report *report) {
    const bool is_real = !is_virtual(path, &(size_t){0});
    if (is_real && !io_check_regular_file(path, report))
        return NULL;
    FILE *file = is_real ? fopen(path, "rb") : mounted->open(mounted->user, path, report);
    if (is_real && !file)
        io_fail_from_errno(path, report);
    else if (is_real)
        input_files_add_to_current(path);
    if (file && !io_file_size(path)) {
        fclose(file);
        rt_fail(report, "%s: the file is empty", path);
        return NULL;
    }
    return file;
}

FILE *io_open_scratch_file(Report *report) {
    FILE *stream = tmpfile();
    if (!stream)
        rt_fail(report, "cannot create a temporary file: %s", strerror(errno));
    return stream;
}

size_t io_file_size(const char *path) {
    size_t size;
    if (is_virtual(path, &size))
        return size;
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

bool io_read_file(const char *path, Bytes *bytes, Report *report) {
    return io_read_file_with_limit(path, FILE_MAX_MIB, bytes, report);
}

bool io_read_file_with_limit(const char *path, size_t most_mib, Bytes *bytes, Report *report) {
    FILE *file = io_open_input(path, report);
    if (!file)
        return false;
    size_t size = io_file_size(path);
    if (size > most_mib << 20) {
        fclose(file);
        return rt_fail(report, "%s: it has %zu bytes; the limit is %zu MiB", path, size, most_mib);
    }
    uint8_t *room = rt_bytes_extend(bytes, size);
    bool read = room && fread(room, 1, size, file) == size;
    if (read)
        room[size] = 0;
    else
        io_fail_from_errno(path, report);
    fclose(file);
    return read;
}

size_t io_peek_file(const char *path, char *start, size_t size, Report *report) {
    FILE *file = io_open_input(path, report);
    if (!file)
        return 0;
    size_t count = fread(start, 1, size - 1, file);
    start[count] = 0;
    if (!count)
        io_fail_from_errno(path, report);
    fclose(file);
    return count;
}

const char *rt_skip_bom(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

bool os_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool os_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool os_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool os_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(os_path_base_name(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *os_path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *os_path_folder(const char *path) {
    int length = (int)(os_path_base_name(path) - path);
    return length ? rt_format("%.*s", length > 1 ? length - 1 : 1, path) : rt_copy_text(".");
}

char *os_path_beside(const char *file, const char *path) {
    int length = path[0] == '/' ? 0 : (int)(os_path_base_name(file) - file);
    return rt_format("%.*s%s", length, file, path);
}
