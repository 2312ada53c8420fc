// Shades a surface with the sun, the sky and local lights.
//
// Option IS_LIT: lights apply. Otherwise each surface is unlit, or has baked light to which only
// lamps add.
// Option HAS_SUN_SHADOWS: the sun's shadow maps are read.
// Option HAS_LOCAL_LIGHTS: there are point or spot lights.
// Option HAS_LAMP_SHADOWS: some of those have shadow maps.
// Option HAS_FOG: there is fog, which the shader that calls shade() applies.
#include "brdf.glsl"
#include "fog.glsl"
#include "lamp_shadows.glsl"
#include "local_lights.glsl"
#include "sky_light.glsl"
#include "sun_shadows.glsl"

struct Shading {
    vec3 color;
    vec3 ambient;      // the part of `color` that is diffuse light from the sky
    vec3 shadowed_sun; // the sunlight that a shadow has taken from `color`
};

vec3 shade_local_lights(Surface surface, Reflectance reflectance, vec3 position, vec3 to_eye) {
    ivec2 entry = light_list_at(gl_FragCoord.xy);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < MAX_LIGHTS_PER_TILE; i++) {
        int index = texelFetch(tile_light_lists, entry, 0).x;
        if (index < 0)
            break;
        entry.x++;
        LocalLight light = load_light(index);
        vec3 offset = position - light.position;
        vec3 to_light = -safe_normalize(offset);
        float strength = light_window(light, offset) * max(dot(surface.normal, to_light), 0.0) /
                         (dot(offset, offset) + light.radius_squared);
#ifdef HAS_LAMP_SHADOWS
        if (index < lamp_shadows.count && strength > 0.0)
            strength *= lamp_visibility(index, offset, surface.normal);
#endif
        sum += light.color * strength * brdf(surface, reflectance, to_eye, to_light);
    }
    return sum;
}

// Reflections of the scene bring their own occlusion.
vec3 mirrored_sky(Surface surface, float roughness, vec3 to_eye, vec3 ambient) {
    float n_dot_v = clamp(dot(surface.normal, to_eye), 0.0, 1.0);
    float occlusion = mix(surface.screen_occlusion, 1.0, scene_reflection_share(roughness));
    return surface.occlusion * occlusion *
           sky_reflection(2.0 * n_dot_v * surface.normal - to_eye, roughness, ambient);
}

Shading shade(Surface surface, vec3 position, vec3 to_eye) {
    Shading shading = Shading(vec3(0.0), vec3(0.0), vec3(0.0));
    Reflectance reflectance = reflectance_of(surface, to_eye);
    vec3 color = vec3(0.0);
#ifdef IS_LIT
    vec3 sunlight = lights.sun_color * max(dot(surface.normal, lights.to_sun), 0.0);
    vec3 ambient = ambient_light(position, surface.normal);
#ifdef HAS_SUN_SHADOWS
    float visibility = sun_visibility(position, surface.normal);
    shading.shadowed_sun = surface.color * sunlight * (surface.is_unlit ? 0.0 : 1.0 - visibility);
    sunlight *= visibility;
#endif
    color = sunlight * brdf(surface, reflectance, to_eye, lights.to_sun);
    vec3 albedo = reflectance.diffuse * (1.0 - surface.transmission);
#ifdef HAS_SPECULAR
    color += reflectance.mirror * mirrored_sky(surface, surface.roughness, to_eye, ambient);
#endif
#ifdef HAS_EXTRA_LOBES
    color += reflectance.coat_mirror *
             mirrored_sky(surface, surface.clear_coat_roughness, to_eye, ambient);
    albedo += sheen_albedo(surface, reflectance.n_dot_v);
#endif
    shading.ambient =
        albedo * ambient * (surface.is_unlit ? 0.0 : surface.occlusion * surface.screen_occlusion);
    color += shading.ambient;
#endif
#ifdef HAS_LOCAL_LIGHTS
    color += shade_local_lights(surface, reflectance, position, to_eye);
#endif
    shading.color = (surface.is_unlit ? surface.color : color) + surface.emissive;
    return shading;
}
