// A camera that is read from a .chan or a .cam, and plays on the film's clock.
#include "camera/context.h"

#include "import/unpack.h"

typedef struct {
    const CameraContext *crew;
    RowSpan rows;
    double step;    // seconds between rows, on average
    double picture; // the share of the frame's height that the bars leave
} Track;

// A cut falls half way between two rows, so that neither's shutter crosses it.
static View file_view(void *self, CameraTime cue) {
    const Track *track = self;
    const CameraSettings *settings = &track->crew->settings;
    double time = settings->file_start_seconds + cue.seconds;
    View view = rt_rows_sample_camera(track->rows, (SampleTime){time, time + 0.49 * track->step});
    view.fov_degrees =
        number_or(settings->fov_degrees, fov_of_scaled_image(view.fov_degrees, track->picture));
    return view;
}

bool file_set_up(CameraContext *crew, CameraController *hands) {
    const CameraSettings *settings = &crew->settings;
    const OutputSettings *output = &crew->clip->settings.output;
    if (!settings->file)
        return rt_fail(crew->report,
                       "it needs a `file`, a .chan or a .cam; in the editor, open one");
    double fps = (double)output->fps.numerator / (double)output->fps.denominator;
    double aspect = (double)output->size.width / output->size.height;
    CameraFileFormat file = {.axes = settings->file_axes,
                             settings->euler_order,
                             settings->length_unit,
                             number_or(settings->file_fps, fps),
                             aspect,
                             crew->fov};
    DoubleArray numbers = {0};
    UnpackedFile *unpacked = unpacked_file_open(settings->file, crew->report);
    bool read = unpacked &&
                camera_file_read(unpacked_file_replay_path(unpacked), file, &numbers, crew->report);
    unpacked_file_destroy(unpacked);
    pool_adopt(&crew->pool, numbers.items);
    if (!read)
        return false;
    size_t width = rt_track_layout(KIND_CAMERA)->width;
    RowSpan rows = {.first = numbers.items, .count = numbers.count / width, .width = width};
    double seconds = rows_at(rows, rows.count - 1)[ROW_TIME];
    Track *track = POOL_NEW(&crew->pool, 1, Track);
    *track = (Track){crew, rows, seconds / fmax(1, (double)rows.count - 1),
                     fmin(1, aspect / crew->aspect)};
    double missing = settings->file_start_seconds + crew->clip->trimmed_seconds +
                     crew->clip->length_seconds - seconds;
    if (missing > fmin(2 * track->step, 0.1) + 1 / fps)
        rt_warn(crew->report, "%s ends %.2f s before its clip does, and holds its last row",
                settings->file, missing);
    if (settings->smoothing_seconds > 0)
        rt_warn(crew->report, "camera.smoothing changes nothing in a camera from a file");
    *hands = (CameraController){track, file_view};
    return true;
}
