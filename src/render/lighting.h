// The light and the fog of one frame, as the shaders that include lighting.glsl need them.
#pragma once

#include "render/fog.h"
#include "render/lamp_shadows.h"
#include "render/sun_shadows.h"

// Its owner sets the first four members.
typedef struct {
    const EnvironmentTextures *environment;
    const SunShadows *sun_shadows;   // NULL if the sun casts none
    const LocalLights *local_lights; // which have been culled
    const LampShadows *lamp_shadows;

    Fog fog;
    Vec3 lightning; // the light of a flash
    bool has_sun;
    vec3s sun_to_sky_ratio; // as in unblurred_shadow.glsl
} FrameLighting;

// What the surfaces of one draw call need.
typedef struct {
    bool is_lit, has_baked_light, has_specular, has_extra_lobes;
} SurfaceFeatures;

// The options of lighting.glsl, and of the files that it includes.
typedef struct {
    LightingOptions lighting;
    BrdfOptions brdf;
    LocalLightsOptions local_lights;
    SkyLightOptions sky_light;
} ShadingOptions;

// Initialises those members of a shader's options.
#define SHADING_OPTIONS(options)                                                                   \
    .lighting = (options).lighting, .brdf = (options).brdf,                                        \
    .local_lights = (options).local_lights, .sky_light = (options).sky_light

bool frame_has_sun_shadows(const RenderFrame *frame);
// The luminance of a white floor under the sun and the sky.
double daylight_luminance(const Environment *environment, const SkyLighting *sky);

// Completes `lighting`, and sets LightUniforms and LightGridUniforms for the frame.
void lighting_begin_frame(FrameLighting *lighting, ShaderCache *shaders, const RenderFrame *frame);
ShadingOptions lighting_options(const FrameLighting *lighting, SurfaceFeatures features);
// For the current program, which includes lighting.glsl with these options.
void lighting_bind_textures(const FrameLighting *lighting, ShaderCache *shaders,
                            ShadingOptions options);

static inline bool lighting_has_fog(const FrameLighting *lighting) {
    return lighting->fog.max_amount > 0;
}

// Additive fog leaves billboards and particles alone.
static inline bool lighting_has_fog_on_sprites(const FrameLighting *lighting) {
    return lighting_has_fog(lighting) && lighting->fog.kind != RETAKE_FOG_ADDITIVE;
}

static inline void surface_features_add(SurfaceFeatures *features, const RenderMaterial *material) {
    if (material->source->staged) {
        features->has_baked_light = true;
        return;
    }
    features->is_lit |= !material->source->is_unlit;
    features->has_specular |= material_has_specular(material->source);
    features->has_extra_lobes |= material->has_extra_lobes;
}
