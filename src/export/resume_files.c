#include "export/resume_files.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "io/output.h"
#include "io/read.h"
#include "media/frame_pattern.h"

#define PROGRESS_PREFIX ".%.150s."

static StringList names_in(const char *folder) {
    StringList names = {0};
    GDir *listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        PUSH(names, rt_copy_text(name));
    g_clear_pointer(&listing, g_dir_close);
    return names;
}

static StringList names_beside(const char *path) {
    char *folder = os_path_folder(path);
    StringList names = names_in(folder);
    free(folder);
    return names;
}

static bool is_sequence(const ExportJob *job) {
    return !container_for_path(job->path)->muxer && frame_pattern_has_number(job->path);
}

bool export_job_check_output(const ExportJob *job, Report *report) {
    if (!output_check_path(job->path, report))
        return false;
    StringList names = is_sequence(job) ? names_beside(job->path) : (StringList){0};
    const FilmPart own = export_job_frame_range(job);
    bool is_usable = true;
    EACH (name, names) {
        const int64_t frame = frame_pattern_match(job->path, *name);
        char *path = os_path_beside(job->path, *name);
        if (is_usable && frame >= own.first_frame && frame <= own.last_frame)
            is_usable = output_check_path(path, report);
        free(path);
    }
    string_list_free(&names);
    return is_usable;
}

char *resume_file_path(const ExportJob *job, const FilmPart *frames, const char *ending) {
    char *name =
        rt_format(PROGRESS_PREFIX "%" PRId64 "-%" PRId64 ".%s", os_path_base_name(job->path),
                  frames->first_frame, frames->last_frame, ending);
    char *path = os_path_beside(job->path, name);
    free(name);
    return path;
}

static void remove_progress(const char *path) {
    StringList names = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? (StringList){0} : names_in(path);
    EACH (name, names) {
        char *inner = rt_format("%s/%s", path, *name);
        remove(inner);
        free(inner);
    }
    string_list_free(&names);
    remove(path);
}

// A run of other frames may still be going on, or be resumed, unless the whole film is now there.
static bool is_obsolete_progress(const ExportJob *job, const FilmPart *done, const char *name) {
    char *prefix = rt_format(PROGRESS_PREFIX, os_path_base_name(job->path));
    char *range = g_str_has_prefix(name, prefix) ? (char *)name + strlen(prefix) : "";
    free(prefix);
    if (!g_regex_match_simple("^[0-9]{1,10}-[0-9]{1,10}\\.(done|pieces)$", range, G_REGEX_RAW, 0))
        return false;
    const int64_t first = strtoll(range, &range, 10), last = strtoll(range + 1, NULL, 10);
    const bool is_film_done =
        done->first_frame == 0 && done->last_frame + 1 == job->shot->timeline.frame_count;
    return is_film_done || (first >= done->first_frame && last <= done->last_frame);
}

// FFmpeg and editors would play them as the end of this film.
static void warn_of_surplus(const ExportJob *job, const StringList *names, Report *report) {
    int64_t first = INT64_MAX, last = -1;
    EACH (name, *names) {
        const int64_t frame = frame_pattern_match(job->path, *name);
        if (frame >= job->shot->timeline.frame_count) {
            first = MIN(first, frame);
            last = MAX(last, frame);
        }
    }
    if (first == last)
        rt_warn(report, "%s: frame %" PRId64 " is left from an older, longer film; remove it",
                job->path, first);
    else if (first < last)
        rt_warn(report,
                "%s: frames %" PRId64 " to %" PRId64
                " are left from an older, longer film; remove them",
                job->path, first, last);
}

void resume_files_remove_obsolete(const ExportJob *job, const FilmPart *done, const char *spared,
                                  Report *report) {
    StringList names = names_beside(job->path);
    EACH (name, names) {
        char *path = os_path_beside(job->path, *name);
        if (is_obsolete_progress(job, done, *name) && !(spared && strcmp(path, spared) == 0))
            remove_progress(path);
        free(path);
    }
    if (is_sequence(job))
        warn_of_surplus(job, &names, report);
    string_list_free(&names);
}
