// The light and the fog of one frame, as the shaders that include lighting.glsl or fog.glsl need
// them.
#pragma once

#include "render/local_lights.h"
#include "render/sun_shadows.h"

typedef struct {
    const SunShadows *sun_shadows;   // NULL if the sun casts none
    const LocalLights *local_lights; // NULL if none is in view
    bool has_fog;
    bool has_height_fog;    // the fog thins with height
    vec3s sun_to_sky_ratio; // as in unblurred_shadow.glsl
} FrameLighting;

bool frame_has_sun_shadows(const RenderFrame *frame);

// Sets LightUniforms and FogUniforms for the frame. The result borrows `sun_shadows`, which is NULL
// if there are none, and `local_lights`, which must have been culled.
FrameLighting lighting_begin_frame(ShaderCache *shaders, const RenderFrame *frame,
                                   const TextureCache *textures, const SunShadows *sun_shadows,
                                   const LocalLights *local_lights);
LightingOptions lighting_options(const FrameLighting *lighting, bool is_lit, bool has_specular);
// For the current program, which includes lighting.glsl with these options.
void lighting_bind_textures(const FrameLighting *lighting, ShaderCache *shaders,
                            LightingOptions options);

static inline bool material_has_specular(const Material *material) {
    return !material->is_unlit && material->specular + material->metallic > 0;
}
