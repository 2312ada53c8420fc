// The final camera as text, one row a frame.
#include <inttypes.h>

#include "export/export.h"
#include "io/output.h"
#include "io/read.h"

View export_full_frame_view(const PreparedShot *shoot, int64_t frame, double offset) {
    const OutputSettings *output = &shoot->timeline.output;
    View view = prepared_shot_evaluate(shoot, frame, offset).view;
    if (output->size.height != output->picture_size.height)
        view.fov_degrees = fov_of_scaled_image(view.fov_degrees, (double)output->size.height /
                                                                     output->picture_size.height);
    return view;
}

static void write_csv_row(FILE *stream, const PreparedShot *shoot, int64_t frame) {
    CameraState framing = prepared_shot_evaluate(shoot, frame, 0);
    double row[12] = {(double)frame, timeline_film_time(&shoot->timeline, frame),
                      prepared_shot_moment(shoot, frame, 0).time, [10] = framing.view.fov_degrees,
                      framing.trauma};
    vec_store(framing.view.position, row + 3);
    quat_store(framing.view.rotation, row + 6);
    for (size_t i = 0; i < COUNT_OF(row); i++) {
        rt_json_write_number(stream, row[i] + 0.0); // adding zero turns -0 into 0
        fputc(i + 1 < COUNT_OF(row) ? ',' : '\n', stream);
    }
}

// Blender's add-on takes a time of zero for none, so a .cam starts at one second.
static void write_file_row(FILE *stream, const CameraFileFormat *file, const PreparedShot *shoot,
                           int64_t frame, double row[CAMERA_FILE_WIDTH]) {
    camera_file_encode_row(file, export_full_frame_view(shoot, frame, 0), row);
    if (file->is_cam)
        fprintf(stream, "%.6f", 1 + timeline_film_time(&shoot->timeline, frame));
    else
        fprintf(stream, "%" PRId64, frame);
    for (int i = 0; i < CAMERA_FILE_WIDTH; i++)
        fprintf(stream, file->is_cam ? " %.6f" : "\t%.6f", fabs(row[i]) < 5e-7 ? 0 : row[i]);
    fputc('\n', stream);
}

bool export_camera_table(const ExportJob *job, Report *report) {
    const OutputSettings *settings = &job->shot->timeline.output;
    CameraFileFormat file = {os_path_has_extension(job->path, ".cam"), settings->camera_file_axes,
                             settings->euler_order,
                             .aspect_ratio = (double)settings->size.width / settings->size.height};
    bool is_csv = os_path_has_extension(job->path, ".csv"), is_flat = false;
    OutputFile output;
    bool written = output_open(&output, job->path, report);
    if (written && is_csv)
        fputs("frame,film_time,world_time,x,y,z,qx,qy,qz,qw,fov,trauma\n", output.stream);
    if (written && file.is_cam)
        fputs(CAM_SIGNATURE "\nversion 2\nchannels time xPosition yPosition zPosition xRotation "
                            "yRotation zRotation fov\nDATA\n",
              output.stream);
    double row[CAMERA_FILE_WIDTH] = {0};
    for (int64_t frame = job->first_frame; written && frame <= job->last_frame; frame++) {
        if (is_csv) {
            write_csv_row(output.stream, job->shot, frame);
        } else {
            write_file_row(output.stream, &file, job->shot, frame, row);
            is_flat |= prepared_shot_evaluate(job->shot, frame, 0).optics.ortho_blend > 0;
        }
        if (job->should_stop && job->should_stop(job->user))
            written = rt_fail(report, "interrupted");
    }
    if (is_flat)
        rt_warn(report, "%s: the camera is orthographic, which only a .glb can say", job->path);
    return output_close(&output, written, report);
}
