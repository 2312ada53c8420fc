// The camera of one sub-frame: its projection, the ray through each pixel, and motion on screen.
#include "common.glsl"

layout(std140) uniform CameraUniforms {
    mat4 to_clip;        // from frame space
    mat4 to_clip_change; // how much to_clip changes in a whole shutter interval
    vec4 depth_plane;    // its dot product with (position, 1) is the depth
    // From (pixel, 1) to the point that the pixel shows at a depth of 0, and to how far that point
    // moves with each metre of depth.
    mat3 pixel_to_ray_origin;
    mat3 pixel_to_ray_step;
    vec2 viewport_size;
    // Clip-space w is w_per_depth x depth + w_offset.
    float w_per_depth;
    float w_offset;
    // The circle of confusion's radius in pixels is (coc_offset + coc_per_depth x depth) / w.
    float coc_offset;
    float coc_per_depth;
    float max_coc;
    // Velocities are scaled down to stay within these two limits, each of which is 0 for no limit.
    float inverse_max_approach; // of the change of w in a shutter interval, as a fraction of w
    float inverse_max_velocity; // of pixels in a shutter interval
    bool is_frozen;             // it stays as it is at the centre of the shutter interval
} camera;

float clip_w(float depth) {
    return camera.w_per_depth * depth + camera.w_offset;
}

vec3 ray_origin_at(vec2 pixel) {
    return camera.pixel_to_ray_origin * vec3(pixel, 1.0);
}

vec3 ray_step_at(vec2 pixel) {
    return camera.pixel_to_ray_step * vec3(pixel, 1.0);
}

// `clip_change` is how much a point's clip-space x, y and w change in a whole shutter interval.
vec4 motion_texel(vec3 clip_change, vec2 pixel, float depth) {
    float inverse_w = 1.0 / clip_w(depth);
    vec2 ndc = 2.0 * pixel / camera.viewport_size - 1.0;
    vec2 velocity = 0.5 * camera.viewport_size * (clip_change.xy - ndc * clip_change.z) * inverse_w;
    float approach_ratio = abs(clip_change.z) * inverse_w * camera.inverse_max_approach;
    float velocity_ratio = length(velocity) * camera.inverse_max_velocity;
    velocity /= max(max(approach_ratio, velocity_ratio), 1.0);
    float coc = (camera.coc_offset + camera.coc_per_depth * depth) * inverse_w;
    return vec4(velocity, depth, clamp(coc, -camera.max_coc, camera.max_coc));
}
