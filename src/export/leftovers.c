#include "export/leftovers.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/output.h"
#include "media/pattern.h"

#define PROGRESS_PREFIX ".%.150s."

static Paths names_in(const char *folder) {
    Paths names = {0};
    GDir *listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        PUSH(names, rt_copy_text(name));
    g_clear_pointer(&listing, g_dir_close);
    return names;
}

static Paths names_beside(const char *path) {
    char *folder = rt_folder_of(path);
    Paths names = names_in(folder);
    free(folder);
    return names;
}

static bool is_sequence(const Job *job) {
    return !container_for(job->path)->muxer && pattern_has_number(job->path);
}

bool job_check_output(const Job *job, Report *report) {
    if (!rt_output_check(job->path, report))
        return false;
    Paths names = is_sequence(job) ? names_beside(job->path) : (Paths){0};
    const FilmPart own = job_frames(job);
    bool is_usable = true;
    EACH (name, names) {
        const int64_t frame = pattern_number(job->path, *name);
        char *path = rt_path_beside(job->path, *name);
        if (is_usable && frame >= own.first && frame <= own.last)
            is_usable = rt_output_check(path, report);
        free(path);
    }
    paths_free(&names);
    return is_usable;
}

char *progress_path(const Job *job, const FilmPart *frames, const char *ending) {
    char *name = rt_format(PROGRESS_PREFIX "%" PRId64 "-%" PRId64 ".%s", rt_base_name(job->path),
                           frames->first, frames->last, ending);
    char *path = rt_path_beside(job->path, name);
    free(name);
    return path;
}

static void remove_progress(const char *path) {
    Paths names = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? (Paths){0} : names_in(path);
    EACH (name, names) {
        char *inner = rt_format("%s/%s", path, *name);
        remove(inner);
        free(inner);
    }
    paths_free(&names);
    remove(path);
}

// A run of other frames may still be going on, or be resumed, unless the whole film is now there.
static bool is_obsolete_progress(const Job *job, const FilmPart *done, const char *name) {
    char *prefix = rt_format(PROGRESS_PREFIX, rt_base_name(job->path));
    char *range = g_str_has_prefix(name, prefix) ? (char *)name + strlen(prefix) : "";
    free(prefix);
    if (!g_regex_match_simple("^[0-9]{1,10}-[0-9]{1,10}\\.(done|pieces)$", range, G_REGEX_RAW, 0))
        return false;
    const int64_t first = strtoll(range, &range, 10), last = strtoll(range + 1, NULL, 10);
    const bool is_film_done =
        done->first == 0 && done->last + 1 == job->shoot->timeline.frame_count;
    return is_film_done || (first >= done->first && last <= done->last);
}

// FFmpeg and editors would play them as the end of this film.
static void warn_of_surplus(const Job *job, const Paths *names, Report *report) {
    int64_t first = INT64_MAX, last = -1;
    EACH (name, *names) {
        const int64_t frame = pattern_number(job->path, *name);
        if (frame >= job->shoot->timeline.frame_count) {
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

void leftovers_clear(const Job *job, const FilmPart *done, const char *spared, Report *report) {
    Paths names = names_beside(job->path);
    EACH (name, names) {
        char *path = rt_path_beside(job->path, *name);
        if (is_obsolete_progress(job, done, *name) && !(spared && strcmp(path, spared) == 0))
            remove_progress(path);
        free(path);
    }
    if (is_sequence(job))
        warn_of_surplus(job, &names, report);
    paths_free(&names);
}
