// Adds up the sub-frames of one band, as many as its blur quality calls for.
#pragma once

#include "film/frame_request.h"
#include "film/scene_sampler.h"
#include "render/renderer.h"

// The renderer and the sampler must both have begun the band.
typedef struct {
    Renderer *renderer;
    SceneSampler *sampler;
    const RenderFrame *frame;
    const Band *band;
    const BlurSettings *blur;
    FrameRequest *request; // the rounds that refine tiles are added to its `mean_sub_frames`
    Report *report;
} BandContext;

// Fails only if the request's `should_stop` says so.
bool sub_frames_add_all(const BandContext *context);
