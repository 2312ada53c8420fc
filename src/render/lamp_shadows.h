// Cube shadow maps for the few local lights that matter most.
#pragma once

#include "render/local_lights.h"
#include "render/shadow_casters.h"

typedef struct {
    RenderView view;  // its opaque draws are the casters
    bool is_changing; // while the shutter is open
} LampShadowFace;

// All zeroes is ready for lamp_shadows_begin_frame.
typedef struct {
    Framebuffer atlas;
    LampShadowFace faces[MAX_SHADOWED_LAMPS][CUBE_FACE_COUNT];
    double shutter_time; // that the atlas shows
} LampShadows;

// Draws the maps of the lights that have a shadow, as they are at shutter time 0.
void lamp_shadows_begin_frame(LampShadows *shadows, const CasterPass *pass,
                              const LocalLights *lights);
// Redraws the faces that change at a sub-frame's instant, and sets LampShadowUniforms.
void lamp_shadows_update(LampShadows *shadows, const CasterPass *pass, const LocalLights *lights,
                         const SubFrame *sub_frame);
void lamp_shadows_free(LampShadows *shadows);
