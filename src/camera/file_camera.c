// A camera that is read from a .chan or a .cam file, and plays in film time.
#include "camera/controller.h"
#include "import/unpack.h"

// A row is one sample of the file. A cut is moved earlier by this fraction of a row, to about half
// way between two, so that neither row's shutter interval crosses it.
static const double CUT_LEAD_IN_ROWS = 0.49;
// There is no warning if the file ends early by at most one frame plus two rows. The two rows count
// for at most this long.
static const double MAX_UNREPORTED_SHORTFALL_SECONDS = 0.1;

typedef struct {
    const CameraSettings *settings;
    RowSpan rows;                   // as in a take's camera track, from time 0
    double seconds_per_row;         // on average
    double picture_height_fraction; // what the letterbox bars leave of the frame's height
} FileCamera;

static View evaluate(void *state, CameraTime time) {
    const FileCamera *camera = state;
    const double file_time = camera->settings->file_start_seconds + time.clip_seconds;
    const SampleTime when = {.time = file_time,
                             .anchor = file_time + CUT_LEAD_IN_ROWS * camera->seconds_per_row};
    View view = rt_rows_sample_camera(camera->rows, when);
    view.fov_degrees =
        number_or(camera->settings->fov_degrees,
                  fov_of_scaled_image(view.fov_degrees, camera->picture_height_fraction));
    return view;
}

// The context's pool owns the rows.
static bool read_rows(CameraContext *context, CameraFileFormat format, RowSpan *rows) {
    UnpackedFile *file = unpacked_file_open(context->settings.file, context->report);
    if (!file)
        return false;
    DoubleArray numbers = {0};
    const bool is_read =
        camera_file_read(unpacked_file_replay_path(file), format, &numbers, context->report);
    unpacked_file_destroy(file);
    pool_adopt(&context->pool, numbers.items);
    const size_t width = rt_track_layout(KIND_CAMERA)->width;
    *rows = (RowSpan){.first = numbers.items, .count = numbers.count / width, .width = width};
    return is_read;
}

bool file_camera_init(CameraController *controller, CameraContext *context) {
    const CameraSettings *settings = &context->settings;
    const Clip *clip = context->clip;
    if (!settings->file)
        return rt_fail(context->report,
                       "it needs a `file`, a .chan or a .cam; in the editor, open one");
    const OutputSettings *output = &clip->settings.output;
    const double output_fps = (double)output->fps.numerator / (double)output->fps.denominator;
    const double frame_aspect = (double)output->size.width / output->size.height;
    const CameraFileFormat format = {.axes = settings->file_axes,
                                     .euler_order = settings->euler_order,
                                     .length_unit = settings->length_unit,
                                     .fps = number_or(settings->file_fps, output_fps),
                                     .aspect_ratio = frame_aspect,
                                     .fov_degrees = context->fov_degrees};
    RowSpan rows;
    if (!read_rows(context, format, &rows))
        return false;

    const double file_seconds = rows_at(rows, rows.count - 1)[ROW_TIME];
    FileCamera *camera = POOL_NEW(&context->pool, 1, FileCamera);
    *camera = (FileCamera){.settings = settings,
                           .rows = rows,
                           .seconds_per_row = file_seconds / fmax(1, (double)rows.count - 1),
                           .picture_height_fraction = fmin(1, frame_aspect / context->aspect)};
    const double shortfall =
        settings->file_start_seconds + clip->trimmed_seconds + clip->length_seconds - file_seconds;
    if (shortfall >
        fmin(2 * camera->seconds_per_row, MAX_UNREPORTED_SHORTFALL_SECONDS) + 1 / output_fps)
        rt_warn(context->report, "%s ends %.2f s before its clip does, and holds its last row",
                settings->file, shortfall);
    if (settings->smoothing_seconds > 0)
        rt_warn(context->report, "camera.smoothing changes nothing in a camera from a file");
    *controller = (CameraController){.state = camera, .evaluate = evaluate};
    return true;
}
