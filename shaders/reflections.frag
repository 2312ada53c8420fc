// Screen-space reflections. Where a glossy surface mirrors something that is on screen, the result
// is what must be added to its colour, so that it shows that in place of the sky.
//
// Option HAS_SKYBOX: elsewhere it shows the skybox in place of that sky's mean colours.
// Option HAS_FOG: there is fog.
#include "camera.glsl"
#include "fog.glsl"
#include "opaque_copy.glsl"
#include "reflection_weight.glsl"

out vec4 out_color;

uniform samplerCube skybox;

layout(std140) uniform ReflectionUniforms {
    float max_distance; // metres
    float thickness;    // that a surface is taken to have
    float dither;
    float sky_intensity;
    float skybox_levels; // of mipmaps
} reflection;

const int STEP_COUNT = 14;
const int BISECTION_COUNT = 4;

// A ray on screen. Each member holds the pixel, depth / w and 1 / w, which are all linear along it.
struct ScreenRay {
    vec4 start;
    vec4 span;
};

vec4 project(vec3 position) {
    vec4 clip = camera.to_clip * vec4(position, 1.0);
    float depth = dot(camera.depth_plane, vec4(position, 1.0));
    return vec4((clip.xy + clip.w) * 0.5 * camera.viewport_size, depth, 1.0) / clip.w;
}

// It ends at the edge of the screen, and before it comes too near to the camera.
ScreenRay make_ray(vec3 position, vec3 direction, float depth) {
    float approach = -dot(camera.depth_plane.xyz, direction);
    float length = min(reflection.max_distance + depth, 0.9 * depth / max(approach, 1e-6));
    vec4 start = project(position);
    vec4 span = project(position + direction * length) - start;
    vec2 room =
        mix(start.xy, camera.viewport_size - start.xy, greaterThan(span.xy, vec2(0.0))) - 0.5;
    vec2 fractions = room / max(abs(span.xy), 1e-6);
    return ScreenRay(start, span * clamp(min(fractions.x, fractions.y), 0.0, 1.0));
}

// The ray's depth, and how far behind the scene's surface that is.
vec2 probe(ScreenRay ray, float along) {
    vec4 point = ray.start + ray.span * along;
    float depth = point.z / point.w;
    return vec2(depth, depth - texelFetch(gbuffer_motion, ivec2(point.xy), 0).z);
}

// Returns the pixel that the ray hits, and in z how sure that is.
vec3 march(ScreenRay ray) {
    float offset = fract(r2_noise(gl_FragCoord.xy) + reflection.dither);
    float first = min(2.0 / max(max_abs(ray.span.xy), 1e-6), 1.0);
    float before = first;
    float depth_before = ray.start.z / ray.start.w;
    float after = 0.0;
    for (int i = 0; i < STEP_COUNT; i++) {
        float fraction = (float(i) + offset) / float(STEP_COUNT);
        float along = mix(first, 1.0, fraction * fraction);
        vec2 found = probe(ray, along);
        if (found.y > 0.004 * found.x &&
            found.y < abs(found.x - depth_before) + reflection.thickness) {
            after = along;
            break;
        }
        before = along;
        depth_before = found.x;
    }
    if (after == 0.0)
        return vec3(0.0);
    for (int i = 0; i < BISECTION_COUNT; i++) {
        float middle = 0.5 * (before + after);
        if (probe(ray, middle).y > 0.0)
            after = middle;
        else
            before = middle;
    }
    vec2 found = probe(ray, after);
    vec2 pixel = ray.start.xy + ray.span.xy * after;
    float from_edge = 1.0 - max_abs(2.0 * pixel / camera.viewport_size - 1.0);
    float closeness = 2.0 - 2.0 * found.y / (reflection.thickness + 0.05 * found.x);
    return vec3(pixel, clamp(8.0 * from_edge, 0.0, 1.0) * clamp(closeness, 0.0, 1.0));
}

// A rough surface scatters the ray most within the plane of incidence.
vec3 scatter(vec3 normal, vec3 to_eye, float roughness) {
    vec3 side = safe_normalize(cross(normal, to_eye));
    vec2 slope = opaque.jitter * (0.6 * roughness * roughness);
    return reflect(-to_eye,
                   safe_normalize(normal + side * slope.x + cross(normal, side) * slope.y));
}

void main() {
    Surface surface = read_surface(ivec2(gl_FragCoord.xy));
    vec3 ray_origin = ray_origin_at(gl_FragCoord.xy);
    vec3 ray_step = ray_step_at(gl_FragCoord.xy);
    vec3 to_eye = -safe_normalize(ray_step);
    vec4 weights = reflection_weights(surface, to_eye);
    vec3 weight = weights.rgb + weights.a;
    float coat_share = weights.a / max(max_abs(weight), MIN_VISIBLE_WEIGHT);
    float roughness = mix(surface.roughness, surface.clear_coat_roughness, coat_share);
    float depth = texelFetch(gbuffer_motion, ivec2(gl_FragCoord.xy), 0).z;
    vec3 position = ray_origin + ray_step * depth;
    vec3 mirrored = reflect(-to_eye, surface.normal);
    vec3 ambient = ambient_light(position, surface.normal);
    vec3 plain_sky = surface.occlusion * sky_reflection(mirrored, roughness, ambient);
    vec3 image = plain_sky;
#ifdef HAS_SKYBOX
    float level = reflection.skybox_levels + log2(roughness * roughness + 1e-3);
    vec3 sky =
        textureLod(skybox, mirrored * vec3(-1.0, 1.0, 1.0), level).rgb * reflection.sky_intensity;
    image = mix(image, surface.occlusion * sky, smoothstep(-0.05, 0.05, mirrored.y));
#endif
    vec3 direction = scatter(surface.normal, to_eye, roughness);
    vec3 hit = march(make_ray(position, direction, depth));
    // What faces the camera cannot be seen by a ray that comes from behind it.
    hit.z *=
        step(dot(unpack_normal(texelFetch(gbuffer_surface, ivec2(hit.xy), 0)), direction), 0.2);
    image = mix(image, opaque_color_at(hit.xy), hit.z);
    vec3 change =
        weight * (image - plain_sky) * smoothstep(1.0, 2.0, max_abs(weight) / MIN_VISIBLE_WEIGHT);
#ifdef HAS_FOG
    change *= fog_transmittance(fog_between(ray_origin, position));
#endif
    float light_fraction = texelFetch(opaque_copy, ivec2(gl_FragCoord.xy), 0).a;
    out_color =
        vec4(change / unblurred_shadow_factor(light_fraction, opaque.sun_to_sky_ratio), 0.0);
}
