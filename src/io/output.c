// Writing output files: the checks before, and the backup and the replacement after.
#include "io/output.h"

#include <errno.h>
#include <string.h>

#include "io/input_files.h"
#include "io/partial_file.h"
#include "io/read.h"
#include "os/file.h"
#include "os/path.h"

enum { MAX_LINK_DEPTH = 40, COPY_BLOCK_SIZE = 1 << 16 };

// Returns where the symbolic links at `path` lead, for free(). That file need not exist.
static char *follow_links(const char *path) {
    char *target = rt_copy_text(path);
    for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        char *link_text = os_link_target(target);
        if (!link_text)
            break;
        char *next_target = os_path_beside(target, link_text);
        free(link_text);
        free(target);
        target = next_target;
    }
    return target;
}

bool output_check_not_input(const char *path, Report *report) {
    if (input_files_current_contains(path))
        return rt_fail(report, "%s is also an input; write to another name", path);
    return true;
}

static bool check_replaceable(const char *path, Report *report) {
    OsFileInfo info;
    if (!os_file_info(path, &info))
        return os_error_is_not_found() || io_fail_from_errno(path, report);
    if (!io_check_regular_file(path, report) || !output_check_not_input(path, report))
        return false;
    // A read-only mark counts even for an administrator, whom the system would let write.
    const bool is_read_only = os_is_marked_read_only(path);
    if (!is_read_only && os_is_writable(path))
        return true;
    if (!is_read_only && errno == EBUSY)
        return rt_fail(report, "%s is open in another program; close it, or write to another name",
                       path);
    return rt_fail(report, "%s is read-only; write to another name, or make it writable", path);
}

static bool check_folder(const char *folder, const char *path, Report *report) {
    if (!os_is_folder(folder))
        return rt_fail(report, "%s: the folder %s does not exist; create it first", path, folder);
    return os_is_writable(folder) || io_fail_from_errno(folder, report);
}

bool output_check_path(const char *path, Report *report) {
    if (!check_replaceable(path, report))
        return false;
    char *target = follow_links(path);
    char *folder = os_path_folder(target);
    const bool is_usable = check_folder(folder, path, report);
    free(folder);
    free(target);
    return is_usable;
}

static void free_paths(OutputFile *output) {
    free(output->path);
    free(output->target_path);
    free(output->temporary_path);
    *output = (OutputFile){0};
}

static bool open_output(OutputFile *output, const char *path, bool keeps_links, Report *report) {
    *output = (OutputFile){0};
    if (!output_check_path(path, report))
        return false;
    output->keeps_links = keeps_links;
    output->path = rt_copy_text(path);
    output->target_path = keeps_links ? follow_links(path) : rt_copy_text(path);
    output->stream = partial_file_create(output->target_path, &output->temporary_path);
    if (!output->stream) {
        io_fail_from_errno(path, report);
        free_paths(output);
        return false;
    }
    os_stream_copy_permissions(output->stream, output->target_path);
    return true;
}

bool output_open(OutputFile *output, const char *path, Report *report) {
    const bool keeps_links = true;
    return open_output(output, path, keeps_links, report);
}

static bool copy_stream(FILE *source, FILE *destination) {
    char block[COPY_BLOCK_SIZE];
    for (;;) {
        const size_t count = fread(block, 1, sizeof block, source);
        if (count == 0)
            return !ferror(source);
        if (fwrite(block, 1, count, destination) != count)
            return false;
    }
}

// Writes a file's content over `destination`, and closes that. The room is reserved first, so that
// a full disk spoils nothing. Sets errno on failure.
static bool overwrite_and_close(FILE *destination, const char *source_path) {
    FILE *source = os_stream_open(source_path, OS_OPEN_READ);
    const size_t size = io_file_size(source_path);
    const bool is_copied = source && os_stream_reserve(destination, size) &&
                           copy_stream(source, destination) &&
                           os_stream_truncate(destination, size) && os_stream_sync(destination);
    if (source)
        fclose(source);
    const bool is_closed = fclose(destination) == 0;
    return is_copied && is_closed;
}

static bool copy_to_new_file(const char *path, const char *copy_path, Report *report) {
    FILE *copy = os_stream_open(copy_path, OS_OPEN_CREATE_NEW);
    if (!copy)
        return io_fail_from_errno(copy_path, report);
    os_stream_copy_permissions(copy, path);
    if (overwrite_and_close(copy, path))
        return true;
    io_fail_from_errno(copy_path, report);
    os_remove(copy_path);
    return false;
}

// No backup is ever replaced, and no content is backed up twice.
static bool back_up(const OutputFile *output, Report *report) {
    const char *old_path = output->target_path;
    if (io_file_size(old_path) == 0 || os_files_have_same_content(old_path, output->temporary_path))
        return true;
    for (int number = 1;; number++) {
        char *backup_path = rt_format("%s.%d.bak", old_path, number);
        const bool is_name_free = !os_exists(backup_path) && !os_is_link(backup_path);
        const bool is_backed_up = is_name_free ? copy_to_new_file(old_path, backup_path, report)
                                               : os_files_have_same_content(old_path, backup_path);
        if (is_backed_up)
            rt_note(report, "the earlier %s is kept as %s", output->path, backup_path);
        free(backup_path);
        if (is_backed_up)
            return true;
        if (is_name_free)
            return rt_fail_in(report, "cannot back up %s", output->path);
    }
}

// Renaming would part a file from its other hard links, so such a file is written over instead.
static bool replace_target(const OutputFile *output) {
    OsFileInfo info;
    const bool has_links_to_keep =
        output->keeps_links && os_file_info(output->target_path, &info) && info.hard_link_count > 1;
    if (!has_links_to_keep)
        return os_file_replace(output->temporary_path, output->target_path);
    FILE *target = os_stream_open(output->target_path, OS_OPEN_UPDATE);
    return target && overwrite_and_close(target, output->temporary_path) &&
           os_remove(output->temporary_path);
}

// As "film.new-1.mp4" for "film.mp4", with the first number that is free. For free().
static char *unused_path_like(const char *path) {
    const char *extension = strrchr(os_path_base_name(path), '.');
    const int stem_length = (int)(extension ? (size_t)(extension - path) : strlen(path));
    for (int number = 1;; number++) {
        char *candidate = rt_format("%.*s.new-%d%s", stem_length, path, number, path + stem_length);
        if (!os_exists(candidate) && !os_is_link(candidate))
            return candidate;
        free(candidate);
    }
}

// On Windows, someone may open the old film in a player while the new one is being drawn. That
// must not cost them the new one. Always fails.
static bool keep_beside_busy_target(const OutputFile *output, Report *report) {
    char *path = unused_path_like(output->target_path);
    // It is copied, since the partial file may be the one that is kept from being renamed.
    if (copy_to_new_file(output->temporary_path, path, report))
        rt_fail(report, "%s is open in another program, so the new file is %s", output->path, path);
    free(path);
    return false;
}

static bool commit(const OutputFile *output, Report *report) {
    if (!os_stream_sync(output->stream))
        return io_fail_from_errno(output->path, report);
    if (!os_is_writable(output->target_path) && errno == EBUSY)
        return keep_beside_busy_target(output, report);
    // The job may have read the file since the output was opened, so it is checked again.
    if (!check_replaceable(output->path, report))
        return false;
    if (output->keeps_backup && !back_up(output, report))
        return false;
    if (replace_target(output))
        return true;
    return errno == EBUSY ? keep_beside_busy_target(output, report)
                          : io_fail_from_errno(output->path, report);
}

bool output_close(OutputFile *output, bool should_keep, Report *report) {
    if (!output->stream)
        return false;
    const bool is_committed = should_keep && commit(output, report);
    if (!is_committed)
        os_remove(output->temporary_path);
    fclose(output->stream); // last, as it holds the partial file's lock
    free_paths(output);
    return is_committed;
}

static bool write_whole_file(const char *path, bool keeps_links, const void *data, size_t size,
                             Report *report) {
    OutputFile output;
    if (!open_output(&output, path, keeps_links, report))
        return false;
    fwrite(data, 1, size, output.stream); // output_close reports a failure
    const bool should_keep = true;
    return output_close(&output, should_keep, report);
}

bool output_write_file(const char *path, const void *data, size_t size, Report *report) {
    const bool keeps_links = true;
    return write_whole_file(path, keeps_links, data, size, report);
}

bool output_write_derived_file(const char *path, const void *data, size_t size, Report *report) {
    const bool keeps_links = false;
    return write_whole_file(path, keeps_links, data, size, report);
}
