// A job's frames, in one go or carrying on from where a run was stopped.
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output.h"
#include "export/leftovers.h"
#include "export/press.h"
#include "media/join.h"
#include "media/pattern.h"

// A video that may be resumed is made in pieces of these film seconds, or in so many if that is
// more.
enum { PIECE_SECONDS = 2, FEWEST_PIECES = 8 };

static void note_resuming(const Press *press, int64_t frame, Report *report) {
    if (frame > press->part.last)
        rt_note(report, "every frame of %s is drawn already", press->job->path);
    else if (frame > press->part.first)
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
    bookmark->done.last = frame;
    char *text = part_describe(&bookmark->done);
    rt_write_derived_file(bookmark->path, text, strlen(text), &(Report){0});
    free(text);
}

// Looking at an earlier run's output does not make it an input, here or in `first_missing`.
static bool is_written(const FilmPart *part, const char *path) {
    InputFiles *inputs = rt_inputs_use(NULL);
    const bool is_there = part_is_at(part, path);
    rt_inputs_use(inputs);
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
static int64_t first_missing(const Press *press, const Bookmark *bookmark) {
    char text[256];
    FilmPart done;
    int64_t frame = press->part.first;
    InputFiles *inputs = rt_inputs_use(NULL);
    bool is_there = rt_peek_file(bookmark->path, text, sizeof text, &(Report){0}) &&
                    part_parse(text, &done) && strcmp(done.film, press->part.film) == 0;
    rt_inputs_use(inputs);
    for (; is_there && frame <= done.last; frame += is_there) {
        char *path = pattern_fill(press->job->path, frame);
        is_there = written_at(path) <= written_at(bookmark->path);
        free(path);
    }
    return frame;
}

static bool export_pictures(Press *press, Report *report) {
    const Job *job = press->job;
    Bookmark bookmark = {progress_path(job, &press->part, "done"), press->part};
    FilmPart rest = press->part;
    rest.first = job->resumes ? first_missing(press, &bookmark) : rest.first;
    note_resuming(press, rest.first, report);
    bool written =
        rest.first > rest.last ||
        press_run(press, job->path, rest, (FrameListener){move_bookmark, &bookmark}, report);
    if (written)
        leftovers_clear(job, &press->part, job->resumes ? bookmark.path : NULL, report);
    free(bookmark.path);
    return written;
}

static bool export_in_pieces(Press *press, Report *report) {
    const FilmPart *part = &press->part;
    const double frames = (double)(part->last + 1 - part->first);
    const int count =
        (int)fmin(fmax(ceil(frames * part->fps.denominator / part->fps.numerator / PIECE_SECONDS),
                       FEWEST_PIECES),
                  frames);
    char *folder = progress_path(press->job, part, "pieces");
    struct stat status;
    bool written = mkdir(folder, 0777) == 0 ||
                   (errno == EEXIST && lstat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
                   rt_fail(report, "%s: %s", folder, strerror(errno));
    Paths paths = {0};
    for (int number = 1; written && number <= count; number++) {
        const FilmPart piece = part_share(*part, number, count);
        char *path = rt_format("%s/%d%s", folder, number, press->format.container->extension);
        PUSH(paths, path);
        if (!press->spread && is_written(&piece, path))
            continue;
        if (!press->spread)
            note_resuming(press, piece.first, report);
        remove(path); // it is of no use, and may be a link
        written = press_run(press, path, piece, (FrameListener){0}, report);
    }
    written = written && join_parts(&(Joining){paths_of(&paths), paths.count, press->job->path,
                                               part, press->job->should_stop},
                                    report);
    rmdir(folder); // if it is empty
    paths_free(&paths);
    free(folder);
    return written;
}

static bool write_video(Press *press, Report *report) {
    const char *path = press->job->path;
    if (!press->job->resumes)
        return (!press->part.count || press_check(press, report)) &&
               press_run(press, path, press->part, (FrameListener){0}, report);
    if (is_written(&press->part, path)) {
        note_resuming(press, INT64_MAX, report);
        return true;
    }
    return press_check(press, report) && export_in_pieces(press, report);
}

static bool export_video(Press *press, Report *report) {
    const bool written = write_video(press, report);
    if (written)
        leftovers_clear(press->job, &press->part, NULL, report);
    return written;
}

bool export_frames(const Job *job, Report *report) {
    Press press;
    bool written = press_open(&press, job, report) &&
                   (press.format.container->muxer ? export_video : export_pictures)(&press, report);
    press_close(&press);
    return written;
}
