// Decides how many frames an export draws at once. Each is called a job, as in the option --jobs.
#pragma once

#include "os/gl_device.h"
#include "os/resources.h"
#include "worker/render_setup.h"

enum { MAX_JOB_COUNT = 256 };

typedef struct {
    int requested_count; // or 0 to choose one
    bool is_software;    // the device draws on the processor's cores
    int64_t frame_count;
    ImageSize size;
    double worker_bytes; // as job_plan_worker_bytes gives them
    OsResources resources;
} JobPlanInput;

typedef struct {
    int count;                 // with 1, the frames are drawn without a worker
    int software_thread_count; // for each worker
    bool is_limited_by_memory; // with more memory free, the count would have been higher
} JobPlan;

JobPlan job_plan_choose(const JobPlanInput *input);
// Estimates the most memory that one worker takes to draw the film in software, with its slots.
double job_plan_worker_bytes(const RenderSource *source, const OutputSettings *output,
                             const GlDevice *device);
