// Draws a run of frames in several workers at once, and hands them over in order.
#pragma once

#include "worker/job_plan.h"

typedef struct RenderPool RenderPool;

typedef struct {
    const char *device; // as for gl_context_create
    JobPlan jobs;
    ImageSize size;
    int64_t first_frame, last_frame; // inclusive
    bool (*should_stop)(void *user); // asked while the pool waits; may be NULL
    void *user;
} RenderPoolOptions;

// Starts the workers, which begin to draw. The source and the device are needed only during this
// call.
RenderPool *render_pool_create(const RenderSource *source, RenderPoolOptions options,
                               Report *report);
// Ends the workers at once.
void render_pool_destroy(RenderPool *pool);

// Waits for the next frame, and copies it to `pixels`. A warning reaches the report once from each
// worker that gives it. After a failure, the pool can only be destroyed.
bool render_pool_read_frame(RenderPool *pool, uint8_t *pixels, double *mean_sub_frames,
                            Report *report);
