// How much of the scene itself a surface mirrors.
#include "gbuffer_read.glsl"
#include "sky_light.glsl"

const float MIN_VISIBLE_WEIGHT = 0.012;

// The base's share in rgb, and the clear coat's in a.
vec4 reflection_weights(Surface surface, vec3 to_eye) {
    Reflectance reflectance = reflectance_of(surface, to_eye);
    return vec4(reflectance.mirror * scene_reflection_share(surface.roughness),
                reflectance.coat_mirror * scene_reflection_share(surface.clear_coat_roughness));
}
