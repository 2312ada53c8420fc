// Works out from a frame's shutter samples how each body behaves, and whether anything changes.
#pragma once

#include "render/frame.h"

typedef struct {
    // Without it, each body is seen through whichever camera, moving or frozen, blurs it less.
    bool includes_camera_motion;
    bool shows_view_models;
    int hidden_body; // it, and all that it carries, only casts a shadow. It may be no body
    // The placements a little before the frame, and a little after it.
    const Placement *earlier, *later;
} BodyFlagOptions;

// Fills in `shutter->body_flags` for the active bodies.
void body_flags_compute(ShutterSamples *shutter, const Scene *scene,
                        const BodyFlagOptions *options);
// Whether anything that could be drawn differs between the samples. The flags must be filled in.
bool shutter_has_change(const ShutterSamples *shutter, const Scene *scene, bool has_trails);
