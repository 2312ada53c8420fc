// Reading input files, from the disk or from mounted virtual files.
#include "io/read.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "base/encoding.h"
#include "io/input_files.h"
#include "os/file.h"

enum { BYTES_PER_MIB = 1 << 20 };

static _Thread_local const VirtualFiles *mounted_files;

void io_mount_virtual_files(const VirtualFiles *files) {
    mounted_files = files;
}

static bool is_virtual(const char *path, size_t *size) {
    return mounted_files && mounted_files->covers_path(mounted_files->user, path, size);
}

bool io_fail_from_errno(const char *path, Report *report) {
    return rt_fail(report, "%s: %s", path, os_error_text(errno));
}

bool io_check_regular_file(const char *path, Report *report) {
    OsFileInfo info;
    if (!os_file_info(path, &info))
        return io_fail_from_errno(path, report);
    if (info.kind == OS_FILE_FOLDER)
        return rt_fail(report, "%s: is a folder, not a file", path);
    if (info.kind != OS_FILE_REGULAR)
        return rt_fail(report, "%s: is not a regular file", path);
    return true;
}

static FILE *open_from_disk(const char *path, Report *report) {
    if (!io_check_regular_file(path, report))
        return NULL;
    FILE *file = os_stream_open(path, OS_OPEN_READ);
    if (file)
        input_files_add_to_current(path);
    else
        io_fail_from_errno(path, report);
    return file;
}

FILE *io_open_input(const char *path, Report *report) {
    size_t virtual_size;
    FILE *file = is_virtual(path, &virtual_size)
                     ? mounted_files->open(mounted_files->user, path, report)
                     : open_from_disk(path, report);
    if (file && io_file_size(path) == 0) {
        fclose(file);
        rt_fail(report, "%s: the file is empty", path);
        return NULL;
    }
    return file;
}

FILE *io_open_scratch_file(Report *report) {
    FILE *stream = os_stream_open_temporary();
    if (!stream)
        rt_fail(report, "cannot create a temporary file: %s", strerror(errno));
    return stream;
}

size_t io_file_size(const char *path) {
    size_t virtual_size;
    if (is_virtual(path, &virtual_size))
        return virtual_size;
    OsFileInfo info;
    return os_file_info(path, &info) ? (size_t)info.size : 0;
}

bool io_read_file(const char *path, Bytes *bytes, Report *report) {
    return io_read_file_with_limit(path, FILE_MAX_MIB, bytes, report);
}

static bool append_content(FILE *file, const char *path, size_t max_mib, Bytes *bytes,
                           Report *report) {
    const size_t size = io_file_size(path);
    if (size > max_mib * BYTES_PER_MIB)
        return rt_fail(report, "%s: it has %zu bytes; the limit is %zu MiB", path, size, max_mib);
    uint8_t *content = rt_bytes_extend(bytes, size);
    if (!content || fread(content, 1, size, file) != size)
        return io_fail_from_errno(path, report);
    content[size] = 0; // rt_bytes_extend leaves room for it
    return true;
}

bool io_read_file_with_limit(const char *path, size_t max_mib, Bytes *bytes, Report *report) {
    FILE *file = io_open_input(path, report);
    if (!file)
        return false;
    const size_t count_before = bytes->count;
    const bool is_read = append_content(file, path, max_mib, bytes, report);
    fclose(file);
    if (is_read)
        return true;
    bytes->count = count_before;
    if (count_before == 0)
        rt_bytes_free(bytes);
    return false;
}

bool io_read_text_file(const char *path, size_t max_mib, Bytes *text, Report *report) {
    assert(text->count == 0);
    if (!io_read_file_with_limit(path, max_mib, text, report))
        return false;
    char *start = (char *)text->items;
    if (rt_is_wide_text(start, text->count)) {
        rt_fail_not_utf8(start, text->count, report);
        rt_bytes_free(text);
        return rt_fail_in(report, "%s", path);
    }
    const char *content = rt_skip_bom(start);
    text->count -= (size_t)(content - start);
    memmove(start, content, text->count + 1);
    return true;
}

size_t io_peek_file(const char *path, char *start, size_t size, Report *report) {
    assert(size > 0);
    FILE *file = io_open_input(path, report);
    if (!file)
        return 0;
    const size_t count = fread(start, 1, size - 1, file);
    start[count] = '\0';
    if (count == 0)
        io_fail_from_errno(path, report);
    fclose(file);
    return count;
}
