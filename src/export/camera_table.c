#include "base/file.h"
#include "export/export.h"

static void write_row(FILE *stream, const Shoot *shoot, int64_t frame) {
    Framing framing = shoot_framing(shoot, frame, 0);
    double row[12] = {(double)frame, timeline_film_time(&shoot->timeline, frame),
                      shoot_moment(shoot, frame, 0).time, [10] = framing.view.fov_degrees,
                      framing.trauma};
    vec_store(framing.view.position, row + 3);
    quat_store(framing.view.rotation, row + 6);
    for (size_t i = 0; i < COUNT_OF(row); i++) {
        rt_write_number(stream, row[i] + 0.0); // adding zero turns -0 into 0
        fputc(i + 1 < COUNT_OF(row) ? ',' : '\n', stream);
    }
}

bool export_camera(const Job *job, Report *report) {
    Output output;
    bool written = rt_output_open(&output, job->path, report);
    if (written)
        fputs("frame,film_time,world_time,x,y,z,qx,qy,qz,qw,fov,trauma\n", output.stream);
    for (int64_t frame = job->first_frame; written && frame <= job->last_frame; frame++) {
        write_row(output.stream, job->shoot, frame);
        if (job->should_stop && job->should_stop(job->user))
            written = rt_fail(report, "interrupted");
    }
    return rt_output_close(&output, written, report);
}
