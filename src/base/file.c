#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

static bool fail_from_errno(const char *path, Report *report) {
    return rt_fail(report, "%s: %s", path, strerror(errno));
}

static bool check_regular(const char *path, const struct stat *status, Report *report) {
    if (S_ISDIR(status->st_mode))
        return rt_fail(report, "%s: is a folder, not a file", path);
    return S_ISREG(status->st_mode) || rt_fail(report, "%s: is not a regular file", path);
}

FILE *rt_open_input(const char *path, Report *report) {
    struct stat status;
    bool usable = (stat(path, &status) == 0 || fail_from_errno(path, report)) &&
                  check_regular(path, &status, report) &&
                  (status.st_size > 0 || rt_fail(report, "%s: the file is empty", path));
    FILE *file = usable ? fopen(path, "rb") : NULL;
    if (usable && !file)
        fail_from_errno(path, report);
    return file;
}

size_t rt_file_size(const char *path) {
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
        fail_from_errno(path, report);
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
        fail_from_errno(path, report);
    fclose(file);
    return count;
}

const char *rt_skip_bom(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

bool rt_output_check(const char *path, Report *report) {
    struct stat status;
    if (stat(path, &status) == 0 && !check_regular(path, &status, report))
        return false;
    char *folder = rt_folder_of(path);
    bool usable =
        (rt_is_folder(folder) ||
         rt_fail(report, "%s: the folder %s does not exist; create it first", path, folder)) &&
        (access(folder, W_OK) == 0 || fail_from_errno(folder, report));
    free(folder);
    return usable;
}

bool rt_output_open(Output *output, const char *path, Report *report) {
    *output = (Output){0};
    if (!rt_output_check(path, report))
        return false;
    char *name = rt_format(".retake-%ld-%.100s.part", (long)getpid(), rt_base_name(path));
    output->path = rt_copy_text(path);
    output->temporary_path = rt_path_beside(path, name);
    free(name);
    remove(output->temporary_path); // a killed run with the same process number may have left one
    output->stream = fopen(output->temporary_path, "wbx");
    return output->stream || fail_from_errno(path, report);
}

bool rt_output_close(Output *output, bool keep, Report *report) {
    bool kept = false;
    if (output->stream) {
        bool written = keep && fflush(output->stream) == 0 && !ferror(output->stream) &&
                       fsync(fileno(output->stream)) == 0;
        kept = fclose(output->stream) == 0 && written &&
               rename(output->temporary_path, output->path) == 0;
        if (keep && !kept)
            fail_from_errno(output->path, report);
        if (!kept)
            remove(output->temporary_path);
    }
    free(output->path);
    free(output->temporary_path);
    *output = (Output){0};
    return kept;
}

bool rt_write_file(const char *path, const void *data, size_t size, Report *report) {
    Output output;
    bool opened = rt_output_open(&output, path, report);
    if (opened)
        fwrite(data, 1, size, output.stream);
    return rt_output_close(&output, opened, report);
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
