// Names resume files as .OUTPUT.FIRST-LAST.EXTENSION, and removes those that are obsolete.
#include "export/resume_files.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/encoding.h"
#include "os/file.h"
#include "os/path.h"

#define CHECKPOINT_EXTENSION "done"
#define PIECES_EXTENSION "pieces"
#define NAME_SUFFIX_REGEX                                                                          \
    "^[0-9]{1,10}-[0-9]{1,10}\\.(" CHECKPOINT_EXTENSION "|" PIECES_EXTENSION ")$"

// The output's name is cut short, so that the whole name stays within the file system's limit.
static char *name_prefix(const ExportJob *job) {
    enum { MAX_OUTPUT_NAME_SIZE = 150 };
    const char *name = os_path_base_name(job->path);
    return rt_format(".%.*s.", utf8_prefix_length(name, MAX_OUTPUT_NAME_SIZE), name);
}

char *resume_file_path(const ExportJob *job, const FilmPart *frames, ResumeFileKind kind) {
    char *prefix = name_prefix(job);
    char *name =
        rt_format("%s%" PRId64 "-%" PRId64 ".%s", prefix, frames->first_frame, frames->last_frame,
                  kind == RESUME_CHECKPOINT ? CHECKPOINT_EXTENSION : PIECES_EXTENSION);
    char *path = os_path_beside(job->path, name);
    free(name);
    free(prefix);
    return path;
}

// Returns false unless `name` is that of a resume file for the job's output.
static bool parse_name(const ExportJob *job, const char *name, int64_t *first_frame,
                       int64_t *last_frame) {
    char *prefix = name_prefix(job);
    const char *suffix = g_str_has_prefix(name, prefix) ? name + strlen(prefix) : "";
    free(prefix);
    if (!g_regex_match_simple(NAME_SUFFIX_REGEX, suffix, G_REGEX_RAW, 0))
        return false;
    char *dash;
    *first_frame = strtoll(suffix, &dash, 10);
    *last_frame = strtoll(dash + 1, NULL, 10);
    return true;
}

// An export of other frames may still be running, or be resumed later. So its resume file stays,
// unless the whole film is finished.
static bool is_obsolete(const ExportJob *job, const FilmPart *finished_frames, const char *name) {
    int64_t first_frame;
    int64_t last_frame;
    if (!parse_name(job, name, &first_frame, &last_frame))
        return false;
    const bool is_film_finished =
        finished_frames->first_frame == 0 &&
        finished_frames->last_frame + 1 == job->shot->timeline.frame_count;
    return is_film_finished || (first_frame >= finished_frames->first_frame &&
                                last_frame <= finished_frames->last_frame);
}

// Removes a file, or a folder and the files in it. A link is never followed.
static void remove_file_or_folder(const char *path) {
    if (!os_is_link(path)) {
        StringList names = os_folder_list(path);
        EACH (name, names) {
            char *inner_path = os_path_join(path, *name);
            os_remove(inner_path);
            free(inner_path);
        }
        string_list_free(&names);
    }
    os_remove(path);
}

void resume_files_remove_obsolete(const ExportJob *job, const FilmPart *finished_frames,
                                  const char *spared_path) {
    char *folder = os_path_folder(job->path);
    StringList names = os_folder_list(folder);
    EACH (name, names) {
        if (!is_obsolete(job, finished_frames, *name))
            continue;
        char *path = os_path_beside(job->path, *name);
        if (!spared_path || strcmp(path, spared_path) != 0)
            remove_file_or_folder(path);
        free(path);
    }
    string_list_free(&names);
    free(folder);
}
