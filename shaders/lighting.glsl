// Shades a surface with the sun, the sky and local lights. A light's colour is what it gives to a
// white surface that faces it.
//
// Option IS_LIT: lights apply. Otherwise a surface shows its own colour.
// Option HAS_SPECULAR: surfaces have highlights, and reflect the sky.
// Option HAS_SUN_SHADOWS: the shadow maps are read.
// Option HAS_LOCAL_LIGHTS: there are point or spot lights.
// Option HAS_FOG: there is fog, which the shader that calls shade() applies.
#include "fog.glsl"
#include "sun_shadows.glsl"
#include "surface.glsl"

layout(std140) uniform LightUniforms {
    vec3 to_sun;
    vec3 sun_color;
    // The ambient cube, with a column for each axis: the mean of the light on the two faces, and
    // half of their difference.
    mat3 ambient_mean;
    mat3 ambient_half_difference;
    // What a mirror shows of the sky.
    vec3 zenith_reflection;
    vec3 horizon_reflection;
    vec3 ground_reflection;
} lights;

// How much a surface reflects, and in which way.
struct Reflectance {
    vec3 diffuse;
    vec3 f0;   // specular, seen head on
    float f90; // specular, seen at a grazing angle
};

struct Shading {
    vec3 color;
    vec3 ambient;      // the part of `color` that is diffuse light from the sky
    vec3 shadowed_sun; // the sunlight that a shadow has taken from `color`
};

float schlick_weight(float cosine) {
    float square = (1.0 - cosine) * (1.0 - cosine);
    return square * square * (1.0 - cosine);
}

// GGX, with Kelemen's visibility term.
vec3 specular_brdf(Surface surface, Reflectance reflectance, vec3 to_eye, vec3 to_light) {
    vec3 halfway = safe_normalize(to_eye + to_light);
    float alpha = max(surface.roughness * surface.roughness, 0.02);
    float n_dot_h = dot(surface.normal, halfway);
    float v_dot_h = dot(halfway, to_eye);
    float lobe = alpha / (n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0);
    vec3 fresnel = mix(reflectance.f0, vec3(reflectance.f90), schlick_weight(v_dot_h));
    return fresnel * (lobe * lobe * 0.25 / max(v_dot_h * v_dot_h, 0.1 + 0.9 * alpha));
}

vec3 ambient_light(vec3 normal) {
    return lights.ambient_mean * (normal * normal) + lights.ambient_half_difference * normal;
}

// What the sky and the ground look like in a surface of this roughness.
vec3 sky_reflection(vec3 direction, float roughness, vec3 ambient) {
    float above_horizon = clamp(0.5 + direction.y / (0.04 + 2.0 * roughness * roughness), 0.0, 1.0);
    float towards_zenith = clamp(direction.y, 0.0, 1.0);
    towards_zenith *= 2.0 - towards_zenith;
    vec3 reflection = lights.zenith_reflection * (above_horizon * towards_zenith) +
                      lights.horizon_reflection * (above_horizon * (1.0 - towards_zenith)) +
                      lights.ground_reflection * (1.0 - above_horizon);
    return mix(reflection, ambient, roughness * roughness);
}

#ifdef HAS_LOCAL_LIGHTS
uniform isampler2D tile_light_lists; // for each tile, a run of light indices that ends with -1
uniform sampler2D light_table; // a row for each light: LightTableRow, in src/render/local_lights.c

layout(std140) uniform LightTileUniforms {
    float inverse_tile_size;
    int list_stride; // texels from one tile's list to the next
} light_tiles;

vec3 shade_local_lights(Surface surface, Reflectance reflectance, vec3 position, vec3 to_eye) {
    // A light has a radius of a fiftieth of its range, which keeps its brightness finite.
    const float RELATIVE_RADIUS_SQUARED = 0.0004;
    const int MAX_LIGHTS_PER_TILE = 47; // as in src/render/local_lights.c
    ivec2 entry = ivec2(gl_FragCoord.xy * light_tiles.inverse_tile_size);
    entry.x *= light_tiles.list_stride;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < MAX_LIGHTS_PER_TILE; i++) {
        int index = texelFetch(tile_light_lists, entry, 0).x;
        if (index < 0)
            break;
        entry.x++;
        vec4 position_and_falloff = texelFetch(light_table, ivec2(0, index), 0);
        vec4 color_and_cone_scale = texelFetch(light_table, ivec2(1, index), 0);
        vec4 axis_and_cone_offset = texelFetch(light_table, ivec2(2, index), 0);
        float inverse_range_squared = position_and_falloff.w;
        vec3 offset = position_and_falloff.xyz - position;
        vec3 to_light = safe_normalize(offset);
        float relative_distance_squared = dot(offset, offset) * inverse_range_squared;
        float window = max(1.0 - relative_distance_squared * relative_distance_squared, 0.0);
        float cone = clamp(axis_and_cone_offset.w -
                               dot(axis_and_cone_offset.xyz, to_light) * color_and_cone_scale.w,
                           0.0, 1.0);
        float strength = window * inverse_range_squared /
                         (relative_distance_squared + RELATIVE_RADIUS_SQUARED) * cone * cone *
                         max(dot(surface.normal, to_light), 0.0);
        vec3 brdf = reflectance.diffuse;
#ifdef HAS_SPECULAR
        brdf += specular_brdf(surface, reflectance, to_eye, to_light);
#endif
        sum += color_and_cone_scale.rgb * strength * brdf;
    }
    return sum;
}
#endif

Shading shade(Surface surface, vec3 position, vec3 to_eye) {
    Shading shading = Shading(surface.color + surface.emissive, vec3(0.0), vec3(0.0));
#ifdef IS_LIT
    vec3 sunlight = lights.sun_color * max(dot(surface.normal, lights.to_sun), 0.0);
    vec3 ambient = ambient_light(surface.normal);
#ifdef HAS_SUN_SHADOWS
    float visibility = sun_visibility(position, surface.normal);
    shading.shadowed_sun = surface.color * sunlight * (surface.is_unlit ? 0.0 : 1.0 - visibility);
    sunlight *= visibility;
#endif
    Reflectance reflectance = Reflectance(surface.color, vec3(0.0), 0.0);
    vec3 color = vec3(0.0);
#ifdef HAS_SPECULAR
    reflectance.f0 = mix(vec3(0.04 * surface.specular), surface.color, surface.metallic);
    reflectance.f90 = max(surface.specular, surface.metallic);
    float n_dot_v = clamp(dot(surface.normal, to_eye), 0.0, 1.0);
    // A rough surface is hardly brighter at a grazing angle.
    float smoothness = (1.0 - surface.roughness) * (1.0 - surface.roughness);
    vec3 fresnel = mix(reflectance.f0, vec3(reflectance.f90), schlick_weight(n_dot_v) * smoothness);
    reflectance.diffuse *= (1.0 - surface.metallic) * (1.0 - fresnel);
    vec3 reflected_ray = 2.0 * n_dot_v * surface.normal - to_eye;
    color = sunlight * specular_brdf(surface, reflectance, to_eye, lights.to_sun) +
            fresnel * surface.occlusion * sky_reflection(reflected_ray, surface.roughness, ambient);
#endif
    shading.ambient = reflectance.diffuse * ambient * (surface.is_unlit ? 0.0 : surface.occlusion);
    color += reflectance.diffuse * sunlight + shading.ambient;
#ifdef HAS_LOCAL_LIGHTS
    color += shade_local_lights(surface, reflectance, position, to_eye);
#endif
    shading.color = (surface.is_unlit ? surface.color : color) + surface.emissive;
#endif
    return shading;
}
