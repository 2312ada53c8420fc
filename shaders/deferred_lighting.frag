// Shades the opaque surfaces in the G-buffer, once for each pixel.
//
// Option HAS_AMBIENT_OCCLUSION: the result of ambient_occlusion_blur.frag is applied.
// Option HAS_FROZEN_CAMERA: some surfaces were drawn with the frozen camera.
// Option HAS_DECALS: the result of decal.frag is applied.
#include "camera.glsl"
#include "gbuffer_read.glsl"
#include "lighting.glsl"
#include "unblurred_shadow.glsl"

out vec4 out_color; // as unblurred_shadow.glsl describes it

uniform sampler2D decal_color;
uniform sampler2D decal_emissive;
uniform sampler2D ambient_occlusion; // as it is at the centre of the shutter interval

layout(std140) uniform DeferredLightingUniforms {
    // The rays of the frozen camera, in the form that CameraUniforms has.
    mat3 frozen_pixel_to_ray_origin;
    mat3 frozen_pixel_to_ray_step;
    vec3 subject_position;
    float inverse_subject_radius_squared;
    vec3 sun_to_sky_ratio;
    float unblurred_shadow_strength; // 0 if this sub-frame will not be blurred, and otherwise 1
    vec2 pixel_to_occlusion_uv;
    vec2 lens_point;       // this sub-frame's, in the unit disc
    float time_from_centre; // this sub-frame's, in shutter intervals
    float occlusion_jitter_pixels;
    bool skips_shading; // for a matte or a depth image, which get depth_factor x depth instead
    float depth_factor;
} deferred;

// x is the occlusion that moves with the surface, and y the occlusion that moves with the camera.
vec2 occlusion_at(vec2 pixel) {
    vec2 uv = (pixel + deferred.occlusion_jitter_pixels) * deferred.pixel_to_occlusion_uv;
    return textureLod(ambient_occlusion, uv, 0.0).xy;
}

// 1 where the subject's shadow falls, and 0 well away from there.
float subject_shadow_mask(vec3 position) {
    vec3 off_axis = cross(position - deferred.subject_position, lights.to_sun);
    float distance_squared = dot(off_axis, off_axis);
    return clamp(3.0 - 2.0 * distance_squared * deferred.inverse_subject_radius_squared, 0.0, 1.0);
}

void main() {
    Surface surface = read_surface(ivec2(gl_FragCoord.xy));
#ifdef HAS_DECALS
    vec4 decal = texelFetch(decal_color, ivec2(gl_FragCoord.xy), 0);
    surface.color = surface.color * (1.0 - decal.a) + decal.rgb;
    surface.metallic *= 1.0 - decal.a;
    surface.emissive = surface.emissive * (1.0 - decal.a) +
                       texelFetch(decal_emissive, ivec2(gl_FragCoord.xy), 0).rgb;
#endif
    vec4 motion = texelFetch(gbuffer_motion, ivec2(gl_FragCoord.xy), 0);
    float depth = motion.z;
    vec3 ray_origin = ray_origin_at(gl_FragCoord.xy);
    vec3 ray_step = ray_step_at(gl_FragCoord.xy);
#ifdef HAS_FROZEN_CAMERA
    vec3 frozen_origin = deferred.frozen_pixel_to_ray_origin * vec3(gl_FragCoord.xy, 1.0);
    vec3 frozen_step = deferred.frozen_pixel_to_ray_step * vec3(gl_FragCoord.xy, 1.0);
    ray_origin = surface.uses_frozen_camera ? frozen_origin : ray_origin;
    ray_step = surface.uses_frozen_camera ? frozen_step : ray_step;
#endif
    vec3 position = ray_origin + ray_step * depth;
#ifdef HAS_AMBIENT_OCCLUSION
    vec2 reprojected_pixel =
        gl_FragCoord.xy - motion.xy * deferred.time_from_centre - motion.w * deferred.lens_point;
    surface.screen_occlusion = occlusion_at(reprojected_pixel).x;
#endif
    Shading shading = shade(surface, position, -safe_normalize(ray_step));
    // A sliver of a triangle can get an infinite depth, and one NaN would blacken a whole sum.
    vec3 color = mix(shading.color, vec3(0.0), isnan(shading.color));
    float lost_luminance = 0.0; // to shadows that travel with the camera
#ifdef HAS_AMBIENT_OCCLUSION
    vec3 occluded = shading.ambient * (1.0 - occlusion_at(gl_FragCoord.xy).y);
    color -= occluded;
    lost_luminance = luminance(occluded);
#endif
#ifdef HAS_SUN_SHADOWS
    lost_luminance += luminance(shading.shadowed_sun) * subject_shadow_mask(position);
#endif
#ifdef HAS_FOG
    float fog_amount = fog_between(ray_origin, position);
    color = color * fog_transmittance(fog_amount) + fog.color * fog_amount;
    lost_luminance *= fog_transmittance(fog_amount);
#endif
    float lost_fraction = deferred.unblurred_shadow_strength * lost_luminance /
                          (luminance(color) + lost_luminance + 1e-9);
    float light_fraction = max(1.0 - lost_fraction, 0.02);
    color /= unblurred_shadow_factor(light_fraction, deferred.sun_to_sky_ratio);
    vec4 unshaded = vec4(vec3(deferred.depth_factor * depth), 1.0);
    out_color = deferred.skips_shading ? unshaded : vec4(color, light_fraction);
}
