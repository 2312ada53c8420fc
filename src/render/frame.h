// The renderer's input: a description of one band of one frame, and of each of its sub-frames.
//
// A band is the part of a picture that is drawn in one go: usually all of it, but otherwise one
// view of a split screen, or a strip of a large picture.
//
// Shutter time runs from -1 as the shutter opens, through 0 at the frame's own time, to 1 as it
// closes. Frame space has the world's axes, and its origin where the camera is at shutter time 0,
// so that floats are precise in it however large the world is.
#pragma once

#include "camera/lens.h"
#include "render/tiles.h"
#include "scene/active_set.h"
#include "scene/collision.h"
#include "scene/default_stage.h"
#include "shot/decorations.h"

// The world and the camera at one shutter time.
typedef struct {
    double shutter_time;
    SampleTime world_time;
    Lens lens;             // cropped to the band
    Placement *placements; // by body
} SceneInstant;

// How a body behaves during a frame.
typedef struct {
    bool is_moving; // in the world, while the shutter is open
    bool is_static; // it is likely to be in the same place in the neighbouring frames too
    // It is seen through the camera as that is at shutter time 0, so camera motion does not blur
    // it.
    bool uses_frozen_camera;
    bool is_shadow_only;
} BodyFlags;

enum { SHUTTER_STEPS = 16 };

// The scene at a fixed set of shutter times. Culling and planning work from these samples, so that
// their results hold for every sub-frame.
typedef struct {
    int step_count; // SHUTTER_STEPS, or 0 if nothing changes while the shutter is open
    SceneInstant instants[SHUTTER_STEPS + 1]; // there is one more than there are steps
    const SceneInstant *centre;               // the middle one, at shutter time 0
    ActiveSet active;      // only its bodies have placements and flags in this frame
    BodyFlags *body_flags; // by body. The sky has those of the level
} ShutterSamples;

static inline const Lens *shutter_lens(const ShutterSamples *shutter, const SceneInstant *instant,
                                       bool uses_frozen_camera) {
    return uses_frozen_camera ? &shutter->centre->lens : &instant->lens;
}

// What the sub-frames add up to.
typedef enum {
    RENDER_COLOR,
    RENDER_FOREGROUND, // colour with a black sky, for a picture with alpha
    RENDER_SKY_MATTE,  // the fraction of each pixel that shows the sky
    RENDER_DEPTH,
} RenderMode;

static inline bool render_mode_has_color(RenderMode mode) {
    return mode == RENDER_COLOR || mode == RENDER_FOREGROUND;
}

typedef struct {
    int64_t number;
    RenderMode mode;
    const Scene *scene;
    CollisionWorld *collision_world;
    const DefaultStage *stage; // NULL unless the default stage is drawn
    const ShutterSamples *shutter;
    const LookSettings *look;
    const Decorations *decorations;
    const OutputSettings *output;

    ImageSize band_size;
    TileGrid tiles;       // of the band
    int split_view_index; // 0 if the screen is not split
    bool is_split_screen;
    bool is_cube_face; // of a 360 degree picture. What is done must not depend on which face it is

    Vec3 origin;           // of frame space, in the world
    Vec3 subject_position; // of what is being filmed, in the world
    double subject_depth;  // metres in front of the camera; for a cube's face, from it
    double subject_size;   // metres across

    double lod_error_pixels; // how far a simplified mesh may be from the full one
    bool is_supersampled;    // there will be several jittered sub-frames
    bool is_draft;           // for the editor, which cannot wait
} RenderFrame;

static inline double picture_shorter_side(const RenderFrame *frame) {
    return fmin(frame->output->picture_size.width, frame->output->picture_size.height);
}

static inline bool frame_has_sea(const RenderFrame *frame) {
    const GroundType ground = frame->scene->environment.ground;
    return frame->stage && (ground == GROUND_SEA || ground == GROUND_TERRAIN);
}

// How a sub-frame is spread over its slice of the shutter interval, and over its patch of the lens.
typedef struct {
    double slice_centre, slice_length; // in shutter time
    // How many slices it is spread over each way: 1 towards another sub-frame, and otherwise 0.5.
    double slices_back, slices_forward;
    // Shutter time t has the weight (1 - triangle_slope |t|) exp(-gaussian_falloff t^2).
    double triangle_slope, gaussian_falloff;
    double lens_patch_radius; // where the whole lens has 1
    double max_blur_pixels;   // the farthest that anything is expected to be spread
    double max_taps;          // for each pixel
    bool is_only_sub_frame;   // no other will make up for what this one misses
    bool has_full_search;     // as HAS_FULL_SEARCH, in shaders/blur_gather.frag
} BlurFilter;

typedef struct {
    const SceneInstant *instant;
    // Velocities are the differences between these two. They are NULL if nothing changes.
    const SceneInstant *before, *after;
    double jitter[2];     // pixels
    double lens_point[2]; // in the unit disc
    double sun_point[2];  // in the unit disc, for soft shadows
    double dither;        // from 0 to 1, spread evenly over a round's sub-frames
    double weight;
    const BlurFilter *blur; // NULL to add the sub-frame unblurred
    bool is_first;          // of its band. It is at shutter time 0, and covers every tile
} SubFrame;

// For what is drawn only once in a band, as it is at shutter time 0.
static inline SubFrame centre_sub_frame(const RenderFrame *frame) {
    return (SubFrame){.instant = frame->shutter->centre, .weight = 1};
}

// The factor from a change between `before` and `after` to the change in a whole shutter interval.
static inline double sub_frame_change_scale(const SubFrame *sub_frame) {
    return 2 / (sub_frame->after->shutter_time - sub_frame->before->shutter_time);
}
