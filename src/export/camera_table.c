// Writes a film's final camera as text, with one row for each frame: a .csv, a .chan or a .cam.
#include <inttypes.h>

#include "export/export.h"
#include "io/output.h"
#include "os/path.h"

#define CSV_HEADER "frame,film_time,world_time,x,y,z,qx,qy,qz,qw,fov,trauma\n"
#define CAM_HEADER                                                                                 \
    CAM_SIGNATURE "\nversion 2\nchannels time xPosition yPosition zPosition xRotation yRotation "  \
                  "zRotation fov\nDATA\n"

// Blender's add-on takes a time of zero to mean no time, so a .cam starts later.
static const double CAM_START_SECONDS = 1;
// With six decimals, a number that is nearer to zero than this could be printed as -0.000000.
static const double SMALLEST_PRINTED = 5e-7;

View export_full_frame_view(const PreparedShot *shot, int64_t frame, double offset_seconds) {
    const OutputSettings *output = &shot->timeline.output;
    View view = prepared_shot_evaluate(shot, frame, offset_seconds).view;
    if (output->size.height != output->picture_size.height) {
        const double height_ratio = (double)output->size.height / output->picture_size.height;
        view.fov_degrees = fov_of_scaled_image(view.fov_degrees, height_ratio);
    }
    return view;
}

// Film time counts seconds of the output, and world time seconds of the recording. Trauma is the
// strength of the camera's shake.
static void write_csv_row(FILE *stream, const PreparedShot *shot, int64_t frame) {
    const CameraState camera = prepared_shot_evaluate(shot, frame, 0);
    const double film_time = timeline_film_time(&shot->timeline, frame);
    const double world_time = prepared_shot_world_time(shot, frame, 0).time;
    const Vec3 position = camera.view.position;
    const Quat rotation = camera.view.rotation;
    const double row[] = {(double)frame,
                          film_time,
                          world_time,
                          position.x,
                          position.y,
                          position.z,
                          rotation.x,
                          rotation.y,
                          rotation.z,
                          rotation.w,
                          camera.view.fov_degrees,
                          camera.trauma};
    for (size_t i = 0; i < COUNT_OF(row); i++) {
        rt_json_write_number(stream, row[i] + 0.0); // adding zero turns -0 into 0
        fputc(i + 1 < COUNT_OF(row) ? ',' : '\n', stream);
    }
}

static bool write_csv(FILE *stream, const ExportJob *job, Report *report) {
    fputs(CSV_HEADER, stream);
    for (int64_t frame = job->first_frame; frame <= job->last_frame; frame++) {
        write_csv_row(stream, job->shot, frame);
        if (export_job_should_stop(job))
            return rt_fail(report, "interrupted");
    }
    return true;
}

// `row` holds the previous row, so that the angles can carry on from it without wrapping.
static void write_camera_file_row(FILE *stream, const CameraFileFormat *format,
                                  const PreparedShot *shot, int64_t frame,
                                  double row[CAMERA_FILE_WIDTH]) {
    camera_file_encode_row(format, export_full_frame_view(shot, frame, 0), row);
    if (format->is_cam)
        fprintf(stream, "%.6f", CAM_START_SECONDS + timeline_film_time(&shot->timeline, frame));
    else
        fprintf(stream, "%" PRId64, frame);
    const char separator = format->is_cam ? ' ' : '\t';
    for (int i = 0; i < CAMERA_FILE_WIDTH; i++)
        fprintf(stream, "%c%.6f", separator, fabs(row[i]) < SMALLEST_PRINTED ? 0 : row[i]);
    fputc('\n', stream);
}

// Writes a .cam or a .chan.
static bool write_camera_file(FILE *stream, const ExportJob *job, Report *report) {
    const OutputSettings *output = &job->shot->timeline.output;
    const CameraFileFormat format = {
        .is_cam = os_path_has_extension(job->path, ".cam"),
        .axes = output->camera_file_axes,
        .euler_order = output->euler_order,
        .aspect_ratio = (double)output->size.width / output->size.height,
    };
    if (format.is_cam)
        fputs(CAM_HEADER, stream);
    double row[CAMERA_FILE_WIDTH] = {0};
    bool is_ever_orthographic = false;
    for (int64_t frame = job->first_frame; frame <= job->last_frame; frame++) {
        write_camera_file_row(stream, &format, job->shot, frame, row);
        if (prepared_shot_evaluate(job->shot, frame, 0).optics.ortho_blend > 0)
            is_ever_orthographic = true;
        if (export_job_should_stop(job))
            return rt_fail(report, "interrupted");
    }
    if (is_ever_orthographic)
        rt_warn(report, "%s: the camera is orthographic, which only a .glb can say", job->path);
    return true;
}

bool export_camera_table(const ExportJob *job, Report *report) {
    OutputFile file;
    if (!output_open(&file, job->path, report))
        return false;
    const bool ok = os_path_has_extension(job->path, ".csv")
                        ? write_csv(file.stream, job, report)
                        : write_camera_file(file.stream, job, report);
    return output_close(&file, ok, report);
}
