// A job's frames, in one go or carrying on from where a run was stopped.
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/resume_files.h"
#include "export/session.h"
#include "io/output.h"
#include "io/read.h"
#include "media/frame_pattern.h"
#include "media/join.h"

// A video that may be resumed is made in pieces of these film seconds, or in so many if that is
// more.
enum { PIECE_SECONDS = 2, FEWEST_PIECES = 8 };

static void note_resuming(const ExportSession *press, int64_t frame, Report *report) {
    if (frame > press->part.last_frame)
        rt_note(report, "every frame of %s is drawn already", press->job->path);
    else if (frame > press->part.first_frame)
        rt_note(report, "resuming at frame %" PRId64, frame);
}

typedef struct {
    char *path;
    FilmPart done;
} Bookmark;

// A file's being there does not show that it is this film's, so how far it has come is written
// down.
static void move_bookmark(void *user, int64_t frame) {
    Bookmark *bookmark = user;
    bookmark->done.last_frame = frame;
    char *text = film_part_to_text(&bookmark->done);
    output_write_derived_file(bookmark->path, text, strlen(text), &(Report){0});
    free(text);
}

// Looking at an earlier run's output does not make it an input, here or in `first_missing`.
static bool is_written(const FilmPart *part, const char *path) {
    InputFiles *inputs = input_files_set_current(NULL);
    const bool is_there = part_file_matches(part, path);
    input_files_set_current(inputs);
    return is_there;
}

// Infinite if it is absent.
static double written_at(const char *path) {
    struct stat status;
    return stat(path, &status) == 0
               ? (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec
               : INFINITY;
}

// A picture that is newer than the bookmark is another export's.
static int64_t first_missing(const ExportSession *press, const Bookmark *bookmark) {
    char text[256];
    FilmPart done;
    int64_t frame = press->part.first_frame;
    InputFiles *inputs = input_files_set_current(NULL);
    bool is_there = io_peek_file(bookmark->path, text, sizeof text, &(Report){0}) &&
                    film_part_from_text(text, &done) &&
                    strcmp(done.fingerprint, press->part.fingerprint) == 0;
    input_files_set_current(inputs);
    for (; is_there && frame <= done.last_frame; frame += is_there) {
        char *path = frame_pattern_expand(press->job->path, frame);
        is_there = written_at(path) <= written_at(bookmark->path);
        free(path);
    }
    return frame;
}

static bool export_pictures(ExportSession *press, Report *report) {
    const ExportJob *job = press->job;
    Bookmark bookmark = {resume_file_path(job, &press->part, "done"), press->part};
    FilmPart rest = press->part;
    rest.first_frame = job->is_resumable ? first_missing(press, &bookmark) : rest.first_frame;
    note_resuming(press, rest.first_frame, report);
    bool written = rest.first_frame > rest.last_frame ||
                   export_session_write_frames(press, job->path, rest,
                                               (FrameListener){move_bookmark, &bookmark}, report);
    if (written)
        resume_files_remove_obsolete(job, &press->part, job->is_resumable ? bookmark.path : NULL,
                                     report);
    free(bookmark.path);
    return written;
}

static bool export_in_pieces(ExportSession *press, Report *report) {
    const FilmPart *part = &press->part;
    const double frames = (double)(part->last_frame + 1 - part->first_frame);
    const int count =
        (int)fmin(fmax(ceil(frames * part->fps.denominator / part->fps.numerator / PIECE_SECONDS),
                       FEWEST_PIECES),
                  frames);
    char *folder = resume_file_path(press->job, part, "pieces");
    struct stat status;
    bool written = mkdir(folder, 0777) == 0 ||
                   (errno == EEXIST && lstat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
                   rt_fail(report, "%s: %s", folder, strerror(errno));
    StringList paths = {0};
    for (int number = 1; written && number <= count; number++) {
        const FilmPart piece = film_part_split(*part, number, count);
        char *path = rt_format("%s/%d%s", folder, number, press->format.container->extension);
        PUSH(paths, path);
        if (!press->has_started_drawing && is_written(&piece, path))
            continue;
        if (!press->has_started_drawing)
            note_resuming(press, piece.first_frame, report);
        remove(path); // it is of no use, and may be a link
        written = export_session_write_frames(press, path, piece, (FrameListener){0}, report);
    }
    written = written && join_parts(&(JoinOptions){string_list_items(&paths), paths.count,
                                                   press->job->path, part, press->job->should_stop},
                                    report);
    rmdir(folder); // if it is empty
    string_list_free(&paths);
    free(folder);
    return written;
}

static bool write_video(ExportSession *press, Report *report) {
    const char *path = press->job->path;
    if (!press->job->is_resumable)
        return (!press->part.part_count || export_session_check_encoder(press, report)) &&
               export_session_write_frames(press, path, press->part, (FrameListener){0}, report);
    if (is_written(&press->part, path)) {
        note_resuming(press, INT64_MAX, report);
        return true;
    }
    return export_session_check_encoder(press, report) && export_in_pieces(press, report);
}

static bool export_video(ExportSession *press, Report *report) {
    const bool written = write_video(press, report);
    if (written)
        resume_files_remove_obsolete(press->job, &press->part, NULL, report);
    return written;
}

bool export_frames(const ExportJob *job, Report *report) {
    ExportSession press;
    bool written = export_session_init(&press, job, report) &&
                   (press.format.container->muxer ? export_video : export_pictures)(&press, report);
    export_session_free(&press);
    return written;
}
