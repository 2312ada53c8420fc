// Evaluates a shot's camera and its scene at the shutter times that the renderer needs.
#pragma once

#include "camera/prepared_shot.h"
#include "render/band.h"
#include "render/frame.h"

// One band of one frame.
typedef struct {
    const PreparedShot *shot;
    int64_t frame;
    const Band *band;
    double shutter_seconds;      // of film time; 0 for no motion blur
    bool includes_camera_motion; // in the blur
    const View *free_camera;     // replaces the shot's camera; or NULL
} SceneSamplerInput;

typedef struct {
    const Scene *scene;
    SceneSamplerInput input;
    CameraState centre_camera; // at shutter time 0
    ShutterSamples shutter;
    SceneInstant slice_centre, slice_before, slice_after; // of the latest slice
    Placement *placements;                                // the storage for all the instants
} SceneSampler;

// The scene must outlive the sampler.
void scene_sampler_init(SceneSampler *sampler, const Scene *scene);
void scene_sampler_free(SceneSampler *sampler);
// Fills in `centre_camera` and `shutter`. What `input` points to must last while the band is drawn.
void scene_sampler_begin_band(SceneSampler *sampler, const SceneSamplerInput *input);
// Points the sub-frame's instants at a slice of the shutter. They last until the next call.
void scene_sampler_sample_slice(SceneSampler *sampler, const BlurFilter *slice,
                                SubFrame *sub_frame);
