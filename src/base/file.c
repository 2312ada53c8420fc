#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/inputs.h"
#include "base/memory.h"

static _Thread_local const VirtualFiles *mounted;

void rt_mount(const VirtualFiles *files) {
    mounted = files;
}

static bool is_virtual(const char *path, size_t *size) {
    return mounted && mounted->covers(mounted->user, path, size);
}

bool rt_fail_from_errno(const char *path, Report *report) {
    return rt_fail(report, "%s: %s", path, strerror(errno));
}

bool rt_check_regular(const char *path, Report *report) {
    struct stat status;
    if (stat(path, &status) != 0)
        return rt_fail_from_errno(path, report);
    if (S_ISDIR(status.st_mode))
        return rt_fail(report, "%s: is a folder, not a file", path);
    return S_ISREG(status.st_mode) || rt_fail(report, "%s: is not a regular file", path);
}

FILE *rt_open_input(const char *path, Report *report) {
    const bool is_real = !is_virtual(path, &(size_t){0});
    if (is_real && !rt_check_regular(path, report))
        return NULL;
    FILE *file = is_real ? fopen(path, "rb") : mounted->open(mounted->user, path, report);
    if (is_real && !file)
        rt_fail_from_errno(path, report);
    else if (is_real)
        rt_inputs_add(path);
    if (file && !rt_file_size(path)) {
        fclose(file);
        rt_fail(report, "%s: the file is empty", path);
        return NULL;
    }
    return file;
}

FILE *rt_open_scratch_file(Report *report) {
    FILE *stream = tmpfile();
    if (!stream)
        rt_fail(report, "cannot create a temporary file: %s", strerror(errno));
    return stream;
}

size_t rt_file_size(const char *path) {
    size_t size;
    if (is_virtual(path, &size))
        return size;
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

bool rt_read_file(const char *path, Bytes *bytes, Report *report) {
    return rt_read_small_file(path, FILE_MAX_MIB, bytes, report);
}

bool rt_read_small_file(const char *path, size_t most_mib, Bytes *bytes, Report *report) {
    FILE *file = rt_open_input(path, report);
    if (!file)
        return false;
    size_t size = rt_file_size(path);
    if (size > most_mib << 20) {
        fclose(file);
        return rt_fail(report, "%s: it has %zu bytes; the limit is %zu MiB", path, size, most_mib);
    }
    uint8_t *room = rt_bytes_extend(bytes, size);
    bool read = room && fread(room, 1, size, file) == size;
    if (read)
        room[size] = 0;
    else
        rt_fail_from_errno(path, report);
    fclose(file);
    return read;
}

size_t rt_peek_file(const char *path, char *start, size_t size, Report *report) {
    FILE *file = rt_open_input(path, report);
    if (!file)
        return 0;
    size_t count = fread(start, 1, size - 1, file);
    start[count] = 0;
    if (!count)
        rt_fail_from_errno(path, report);
    fclose(file);
    return count;
}

const char *rt_skip_bom(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

bool rt_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool rt_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool rt_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool rt_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(rt_base_name(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *rt_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *rt_folder_of(const char *path) {
    int length = (int)(rt_base_name(path) - path);
    return length ? rt_format("%.*s", length > 1 ? length - 1 : 1, path) : rt_copy_text(".");
}

char *rt_path_beside(const char *file, const char *path) {
    int length = path[0] == '/' ? 0 : (int)(rt_base_name(file) - file);
    return rt_format("%.*s%s", length, file, path);
}
