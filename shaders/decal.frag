// Projects a decal onto the opaque surfaces inside its box. Both outputs have premultiplied alpha.
#include "camera.glsl"
#include "surface.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_emissive;

uniform usampler2D gbuffer_surface;
uniform sampler2D gbuffer_motion;
uniform sampler2D base_color_map;

layout(std140) uniform DecalUniforms {
    mat4 to_box; // from frame space to a box from 0 to 1, with y running down the picture
    vec4 color;
    vec3 normal; // of a surface that it meets head on
    float glow;
    vec2 uv_scale;
    vec2 uv_offset;
    bool is_unlit;
} decal;

vec3 box_point_at(vec2 pixel, float depth) {
    return (decal.to_box * vec4(ray_origin_at(pixel) + ray_step_at(pixel) * depth, 1.0)).xyz;
}

// Where a pixel's ray meets the plane of the decal that goes through a point of the box.
vec2 plane_point_at(vec2 pixel, float box_z) {
    vec3 start = box_point_at(pixel, 0.0);
    vec3 step = mat3(decal.to_box) * ray_step_at(pixel);
    return start.xy + step.xy * (box_z - start.z) / (abs(step.z) > 1e-9 ? step.z : 1e-9);
}

void main() {
    vec2 pixel = gl_FragCoord.xy;
    vec3 point = box_point_at(pixel, texelFetch(gbuffer_motion, ivec2(pixel), 0).z);
    if (max_abs(point - 0.5) > 0.5)
        discard;
    // The screen's own derivatives would jump at the edges of what is in front.
    vec2 across = plane_point_at(pixel + vec2(1.0, 0.0), point.z) - point.xy;
    vec2 up = plane_point_at(pixel + vec2(0.0, 1.0), point.z) - point.xy;
    vec4 color =
        decal.color * textureGrad(base_color_map, point.xy * decal.uv_scale + decal.uv_offset,
                                  across * decal.uv_scale, up * decal.uv_scale);
    float facing = dot(unpack_normal(texelFetch(gbuffer_surface, ivec2(pixel), 0)), decal.normal);
    float alpha = color.a * smoothstep(0.1, 0.4, facing);
    out_color = vec4(decal.is_unlit ? vec3(0.0) : color.rgb, 1.0) * alpha;
    out_emissive = vec4(color.rgb * (decal.glow + float(decal.is_unlit)), 1.0) * alpha;
}
