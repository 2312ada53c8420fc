// The sun's cascaded shadow maps, for one view of the screen.
//
// Static casters are drawn when a cascade moves, and are kept from frame to frame. Dynamic casters
// are drawn over a copy of those for each sub-frame, so shadows blur as their casters do.
#pragma once

#include "render/view.h"

enum { CASCADE_COUNT = 4, CASCADE_TILES_PER_SIDE = 32 };

// A bit for each tile of one cascade's map.
typedef struct {
    uint32_t rows[CASCADE_TILES_PER_SIDE];
} CascadeTileMask;

typedef struct {
    Vec3 centre;   // in the world
    double radius; // metres
    RenderView view;
    uint64_t static_hash;     // of all that decides the static map's contents
    CascadeTileMask dirty;    // where the live map has more than the static one
    CascadeTileMask changing; // where the live map changes between sub-frames
    DrawList fast_casters;    // they move visibly while the shutter is open
    DrawList slow_casters;    // they do not, but overlap the changing tiles
} ShadowCascade;

// All zeroes is ready for sun_shadows_begin_frame.
typedef struct {
    Framebuffer static_atlas, live_atlas;  // each holds two by two cascades
    Affine to_sun_space;                   // a rotation, after which +Z points towards the sun
    ShadowCascade cascades[CASCADE_COUNT]; // the nearest first
    double shutter_time;                   // that the live atlas shows
} SunShadows;

// Places the cascades round the subject, and draws them as they are at shutter time 0.
void sun_shadows_begin_frame(SunShadows *shadows, Gpu *gpu, const RenderFrame *frame,
                             GpuScene *resources);
// Redraws the fast casters at a sub-frame's instant, and sets ShadowUniforms.
void sun_shadows_update(SunShadows *shadows, Gpu *gpu, const RenderFrame *frame,
                        const SubFrame *sub_frame, GpuScene *resources);
// For the current program, which includes sun_shadows.glsl.
void sun_shadows_bind_texture(const SunShadows *shadows, ShaderCache *shaders);
void sun_shadows_free(SunShadows *shadows);
