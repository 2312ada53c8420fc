// Exports a video or pictures (one image file a frame), either from the start or from where an
// earlier run was stopped.
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "export/resume_files.h"
#include "export/session.h"
#include "io/input_files.h"
#include "io/output.h"
#include "io/read.h"
#include "media/frame_pattern.h"
#include "media/join.h"
#include "media/part_file.h"
#include "os/clock.h"

// A resumable video is made in pieces, each of which is a video file of its own.
enum { MAX_PIECE_SECONDS = 2, MIN_PIECE_COUNT = 8 };

enum { MAX_CHECKPOINT_BYTES = 256 };
// Saving waits for the disk, which would hold up an export that writes many pictures a second.
static const double MIN_CHECKPOINT_INTERVAL_SECONDS = 0.25;

// `frame` is the first that is left to draw.
static void note_resuming(const ExportSession *session, int64_t frame, Report *report) {
    if (frame > session->part.last_frame)
        rt_note(report, "every frame of %s is drawn already", session->job->path);
    else if (frame > session->part.first_frame)
        rt_note(report, "resuming at frame %" PRId64, frame);
}

// ---- Pictures

// A picture does not say which film it belongs to, so a checkpoint file records that, and how far
// the export has come.
typedef struct {
    char *path;
    FilmPart written_frames;
    int64_t final_frame;   // of the export
    double next_save_time; // on the steady clock
} Checkpoint;

// A PictureListener's callback. A failure is ignored, since it only means more to draw on resuming.
static void save_checkpoint(void *user, int64_t last_written_frame) {
    Checkpoint *checkpoint = user;
    if (last_written_frame < checkpoint->final_frame &&
        os_steady_seconds() < checkpoint->next_save_time)
        return;
    checkpoint->next_save_time = os_steady_seconds() + MIN_CHECKPOINT_INTERVAL_SECONDS;
    checkpoint->written_frames.last_frame = last_written_frame;
    char *text = film_part_to_text(&checkpoint->written_frames);
    output_write_derived_file(checkpoint->path, text, strlen(text), &(Report){0});
    free(text);
}

// Each file that a job reads is listed as an input, which no output may replace. The listing is
// paused here, since the checkpoint will be replaced.
static bool read_checkpoint(const char *path, FilmPart *written_frames) {
    char text[MAX_CHECKPOINT_BYTES];
    input_files_pause();
    const size_t length = io_peek_file(path, text, sizeof text, &(Report){0});
    input_files_resume();
    return length > 0 && film_part_from_text(text, written_frames);
}

// A picture that is newer than the checkpoint was written by another export.
static bool is_picture_written(const char *pattern, int64_t frame,
                               const OsFileInfo *checkpoint_info) {
    char *path = frame_pattern_expand(pattern, frame);
    OsFileInfo info;
    const bool exists = os_file_info(path, &info);
    free(path);
    return exists && !os_file_is_newer(&info, checkpoint_info);
}

static int64_t first_missing_picture(const ExportSession *session, const char *checkpoint_path) {
    int64_t frame = session->part.first_frame;
    FilmPart written_frames;
    OsFileInfo checkpoint_info;
    if (!read_checkpoint(checkpoint_path, &written_frames) ||
        strcmp(written_frames.fingerprint, session->part.fingerprint) != 0 ||
        !os_file_info(checkpoint_path, &checkpoint_info))
        return frame;
    while (frame <= written_frames.last_frame &&
           is_picture_written(session->job->path, frame, &checkpoint_info))
        frame++;
    return frame;
}

static bool export_pictures(ExportSession *session, Report *report) {
    const ExportJob *job = session->job;
    Checkpoint checkpoint = {.path = resume_file_path(job, &session->part, RESUME_CHECKPOINT),
                             .written_frames = session->part,
                             .final_frame = session->part.last_frame};
    FilmPart frames_left = session->part;
    if (job->is_resumable)
        frames_left.first_frame = first_missing_picture(session, checkpoint.path);
    note_resuming(session, frames_left.first_frame, report);
    const PictureListener listener = {.on_picture_written = save_checkpoint, .user = &checkpoint};
    const bool ok = film_part_frame_count(&frames_left) <= 0 ||
                    export_session_write_frames(session, job->path, frames_left, listener, report);
    if (ok) {
        // The checkpoint stays for --resume, so that the same command then has nothing to draw.
        resume_files_remove_obsolete(job, &session->part,
                                     job->is_resumable ? checkpoint.path : NULL);
        export_job_warn_of_surplus_frames(job, report);
    }
    free(checkpoint.path);
    return ok;
}

// ---- Videos

// As with a checkpoint, reading the video must not make it an input.
static bool is_video_written(const FilmPart *part, const char *path) {
    input_files_pause();
    const bool is_written = part_file_matches(part, path);
    input_files_resume();
    return is_written;
}

static int count_pieces(const FilmPart *part) {
    const double frame_count = (double)film_part_frame_count(part);
    const double seconds = frame_count * part->fps.denominator / part->fps.numerator;
    return (int)fmin(fmax(ceil(seconds / MAX_PIECE_SECONDS), MIN_PIECE_COUNT), frame_count);
}

// An earlier run's folder is used again, but a link is not, since it could lead anywhere.
static bool ensure_pieces_folder(const char *path, Report *report) {
    if (os_folder_create(path))
        return true;
    const int error = errno;
    if (error == EEXIST && !os_is_link(path) && os_is_folder(path))
        return true;
    return rt_fail(report, "%s: %s", path, os_error_text(error));
}

// An earlier run's pieces are kept up to the first that is missing. All after that are drawn.
static bool write_piece(ExportSession *session, FilmPart piece, const char *path, Report *report) {
    if (!session->has_started_drawing) {
        if (is_video_written(&piece, path))
            return true;
        note_resuming(session, piece.first_frame, report);
    }
    os_remove(path); // an old file here may be a link, which must not be written through
    return export_session_write_frames(session, path, piece, (PictureListener){0}, report);
}

static bool write_and_join_pieces(ExportSession *session, const char *folder, Report *report) {
    const int piece_count = count_pieces(&session->part);
    StringList paths = {0};
    bool ok = true;
    for (int number = 1; ok && number <= piece_count; number++) {
        char *name = rt_format("%d%s", number, session->format.container->extension);
        char *path = os_path_join(folder, name);
        free(name);
        PUSH(paths, path);
        ok =
            write_piece(session, film_part_split(session->part, number, piece_count), path, report);
    }
    const JoinOptions options = {
        .part_paths = string_list_items(&paths),
        .part_count = paths.count,
        .output_path = session->job->path,
        .output_part = &session->part,
        .should_stop = session->job->should_stop,
    };
    ok = ok && join_parts(&options, report);
    string_list_free(&paths);
    return ok;
}

static bool write_resumable_video(ExportSession *session, Report *report) {
    if (is_video_written(&session->part, session->job->path)) {
        note_resuming(session, session->part.last_frame + 1, report);
        return true;
    }
    if (!export_session_check_encoder(session, report))
        return false;
    char *folder = resume_file_path(session->job, &session->part, RESUME_PIECES_FOLDER);
    const bool ok =
        ensure_pieces_folder(folder, report) && write_and_join_pieces(session, folder, report);
    // A folder with pieces in it stays: for resuming, or until the obsolete files are removed.
    os_folder_remove_if_empty(folder);
    free(folder);
    return ok;
}

static bool write_video_in_one_pass(ExportSession *session, Report *report) {
    // For --part, find out now whether the joined film could be written.
    if (session->part.part_count && !export_session_check_encoder(session, report))
        return false;
    return export_session_write_frames(session, session->job->path, session->part,
                                       (PictureListener){0}, report);
}

static bool export_video(ExportSession *session, Report *report) {
    if (session->job->shot->timeline.output.is_panorama &&
        !session->format.container->holds_spherical_metadata)
        rt_warn(report,
                "%s cannot tell players that it is 360 degree video; .mp4, .mkv and .webm can",
                session->job->path);
    const bool ok = session->job->is_resumable ? write_resumable_video(session, report)
                                               : write_video_in_one_pass(session, report);
    if (ok)
        resume_files_remove_obsolete(session->job, &session->part, NULL);
    return ok;
}

bool export_frames(const ExportJob *job, Report *report) {
    ExportSession session;
    if (!export_session_init(&session, job, report))
        return false;
    const bool ok = session.format.container->muxer ? export_video(&session, report)
                                                    : export_pictures(&session, report);
    export_session_free(&session);
    return ok;
}
