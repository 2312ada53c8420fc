#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/input_files.h"
#include "io/partial_file.h"
#include "io/read.h"

enum { MOST_LINKS = 40 };

// The last link's target need not exist. Returns memory for free().
static char *follow_links(const char *path) {
    char *target = rt_copy_text(path), *link;
    for (int i = 0; i < MOST_LINKS && (link = g_file_read_link(target, NULL)); i++) {
        char *next = os_path_beside(target, link);
        free(target);
        g_free(link);
        target = next;
    }
    return target;
}

bool output_check_not_input(const char *path, Report *report) {
    return !input_files_current_contains(path) ||
           rt_fail(report, "%s is also an input; write to another name", path);
}

// The mode counts even for root, whom the system would let write.
static bool check_replaceable(const char *path, Report *report) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT || errno == ENOTDIR || io_fail_from_errno(path, report);
    if (!io_check_regular_file(path, report) || !output_check_not_input(path, report))
        return false;
    return (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH) && access(path, W_OK) == 0) ||
           rt_fail(report, "%s is read-only; write to another name, or make it writable", path);
}

bool output_check_path(const char *path, Report *report) {
    if (!check_replaceable(path, report))
        return false;
    char *target = follow_links(path), *folder = os_path_folder(target);
    bool usable =
        (os_is_folder(folder) ||
         rt_fail(report, "%s: the folder %s does not exist; create it first", path, folder)) &&
        (access(folder, W_OK) == 0 || io_fail_from_errno(folder, report));
    free(folder);
    free(target);
    return usable;
}

// Some file systems have no modes, and only root may give a file away.
static void copy_permissions(const char *from, FILE *to) {
    struct stat status;
    if (stat(from, &status) != 0)
        return;
    mode_t mode = status.st_mode & 0777;
    if (fchown(fileno(to), status.st_uid, status.st_gid) != 0 &&
        fchown(fileno(to), (uid_t)-1, status.st_gid) != 0)
        mode = (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO) << 3; // it is now another group's
    fchmod(fileno(to), mode);
}

static bool open_output(OutputFile *output, const char *path, bool keeps_links, Report *report) {
    *output = (OutputFile){.keeps_links = keeps_links};
    if (!output_check_path(path, report))
        return false;
    output->path = rt_copy_text(path);
    output->target_path = keeps_links ? follow_links(path) : rt_copy_text(path);
    output->stream = partial_file_create(output->target_path, &output->temporary_path);
    if (!output->stream)
        return io_fail_from_errno(path, report);
    copy_permissions(output->target_path, output->stream);
    return true;
}

bool output_open(OutputFile *output, const char *path, Report *report) {
    return open_output(output, path, true, report);
}

static bool same_content(const char *a, const char *b) {
    GMappedFile *first = g_mapped_file_new(a, false, NULL);
    GMappedFile *second = g_mapped_file_new(b, false, NULL);
    size_t size = first ? g_mapped_file_get_length(first) : 0;
    bool same =
        size && second && size == g_mapped_file_get_length(second) &&
        memcmp(g_mapped_file_get_contents(first), g_mapped_file_get_contents(second), size) == 0;
    g_clear_pointer(&first, g_mapped_file_unref);
    g_clear_pointer(&second, g_mapped_file_unref);
    return same;
}

// Writes over `to` from its start, having reserved the room, and closes it. Sets errno on failure.
static bool copy_content(const char *from, FILE *to) {
    FILE *source = to ? fopen(from, "rb") : NULL;
    const off_t size = (off_t)io_file_size(from);
    bool copied = source && (!size || (errno = posix_fallocate(fileno(to), 0, size)) == 0);
    char block[1 << 16];
    for (size_t count; copied && (count = fread(block, 1, sizeof block, source));)
        copied = fwrite(block, 1, count, to) == count;
    copied = copied && !ferror(source) && fflush(to) == 0 && ftruncate(fileno(to), size) == 0 &&
             fsync(fileno(to)) == 0;
    if (source)
        fclose(source);
    return to && fclose(to) == 0 && copied;
}

static bool copy_to_backup(const char *path, const char *backup, Report *report) {
    FILE *stream = fopen(backup, "wbx");
    if (!stream)
        return io_fail_from_errno(backup, report);
    copy_permissions(path, stream);
    if (copy_content(path, stream))
        return true;
    io_fail_from_errno(backup, report);
    remove(backup);
    return false;
}

// No backup is ever replaced, and no content is kept twice.
static bool back_up(const OutputFile *output, Report *report) {
    const char *old = output->target_path;
    if (!io_file_size(old) || same_content(old, output->temporary_path))
        return true;
    for (int number = 1;; number++) {
        char *backup = rt_format("%s.%d.bak", old, number);
        const bool is_free = lstat(backup, &(struct stat){0}) != 0;
        const bool is_kept =
            is_free ? copy_to_backup(old, backup, report) : same_content(old, backup);
        if (is_kept)
            rt_note(report, "the earlier %s is kept as %s", output->path, backup);
        free(backup);
        if (is_free || is_kept)
            return is_kept || rt_fail_in(report, "cannot back up %s", output->path);
    }
}

// Renaming would part a file from its other hard links, so such a file is written over instead.
static bool put_in_place(const OutputFile *output) {
    struct stat status;
    if (!output->keeps_links || stat(output->target_path, &status) != 0 || status.st_nlink < 2)
        return rename(output->temporary_path, output->target_path) == 0;
    return copy_content(output->temporary_path, fopen(output->target_path, "r+b")) &&
           remove(output->temporary_path) == 0;
}

// The job may have read the file since the output was opened, so it is checked again.
static bool finish(const OutputFile *output, Report *report) {
    if (fflush(output->stream) != 0 || ferror(output->stream) || fsync(fileno(output->stream)) != 0)
        return io_fail_from_errno(output->path, report);
    return check_replaceable(output->path, report) &&
           (!output->keeps_backup || back_up(output, report)) &&
           (put_in_place(output) || io_fail_from_errno(output->path, report));
}

bool output_close(OutputFile *output, bool keep, Report *report) {
    const bool kept = output->stream && keep && finish(output, report);
    if (output->stream) {
        if (!kept)
            remove(output->temporary_path);
        fclose(output->stream); // last, as it holds the temporary file's lock
    }
    free(output->path);
    free(output->target_path);
    free(output->temporary_path);
    *output = (OutputFile){0};
    return kept;
}

static bool write_whole(const char *path, bool keeps_links, const void *data, size_t size,
                        Report *report) {
    OutputFile output;
    bool opened = open_output(&output, path, keeps_links, report);
    if (opened)
        fwrite(data, 1, size, output.stream);
    return output_close(&output, opened, report);
}

bool output_write_file(const char *path, const void *data, size_t size, Report *report) {
    return write_whole(path, true, data, size, report);
}

bool output_write_derived_file(const char *path, const void *data, size_t size, Report *report) {
    return write_whole(path, false, data, size, report);
}
