// Adds one face of a cube to an equirectangular picture. The faces overlap, and each fades out
// across its margin, so that no seam shows.
#include "common.glsl"

out vec4 out_color; // a term of a weighted sum

uniform sampler2D band_sum; // its alpha is the total weight

layout(std140) uniform PanoramaUniforms {
    mat3 to_face; // from the camera's eye space to the face's
    vec2 picture_size;
    float face_extent; // the tangent of half its field of view
    bool is_depth;     // which becomes the distance from the camera
} panorama;

vec3 face_color(ivec2 pixel) {
    vec4 sum = texelFetch(band_sum, clamp(pixel, ivec2(0), textureSize(band_sum, 0) - 1), 0);
    return sum.rgb / sum.a;
}

void main() {
    vec2 angles = (gl_FragCoord.xy / panorama.picture_size - 0.5) * vec2(2.0 * PI, PI);
    vec3 direction = panorama.to_face * vec3(sin(angles.x) * cos(angles.y), sin(angles.y),
                                             -cos(angles.x) * cos(angles.y));
    vec2 point = direction.xy / max(-direction.z, 1e-6);
    float overlap = 0.6 * (panorama.face_extent - 1.0);
    float weight = clamp((1.0 + overlap - max_abs(point)) / (2.0 * overlap), 0.0, 1.0);
    if (weight == 0.0 || (panorama.is_depth && max_abs(point) > 1.0001))
        discard;
    vec2 texel = (0.5 + 0.5 * point / panorama.face_extent) * vec2(textureSize(band_sum, 0)) - 0.5;
    ivec2 first = ivec2(floor(texel));
    vec2 blend = panorama.is_depth ? round(fract(texel)) : fract(texel);
    vec3 color = mix(mix(face_color(first), face_color(first + ivec2(1, 0)), blend.x),
                     mix(face_color(first + ivec2(0, 1)), face_color(first + 1), blend.x), blend.y);
    out_color = vec4(panorama.is_depth ? color / -direction.z : color, 1.0) * weight;
}
