// Looks a point up in the shadow maps of the first few local lights.
#include "common.glsl"

// A row for each lamp. Its faces look along -X, +X, -Y, +Y, -Z and +Z.
uniform sampler2DShadow lamp_shadow_atlas;

layout(std140) uniform LampShadowUniforms {
    // These two have a component for each lamp.
    vec4 strengths;
    vec4 near_planes;
    vec2 jitter;      // differs between sub-frames, which softens the edges
    float texel_size; // where a face runs from -1 to 1, as for the jitter
    int count;
} lamp_shadows;

// These two are as in src/render/lamp_shadows.c.
const float MAX_SHADOWED_LAMPS = 3.0;
const float FACE_SCALE = 0.92;

// 1 in the lamp's light, and 0 in its shadow.
float lamp_visibility(int lamp, vec3 from_lamp, vec3 normal) {
    float bias =
        (1.5 * lamp_shadows.texel_size + 1.2 * length(lamp_shadows.jitter)) * max_abs(from_lamp);
    vec3 point = from_lamp + normal * bias;
    float distance = max_abs(point);
    int axis = distance == abs(point.x) ? 0 : distance == abs(point.y) ? 1 : 2;
    point = axis == 0 ? point.yzx : axis == 1 ? point.zxy : point;
    bool is_positive = point.z > 0.0;
    vec2 ndc = vec2(is_positive ? -point.x : point.x, point.y) * (FACE_SCALE / distance);
    vec2 cell = vec2(2 * axis + int(is_positive), lamp);
    vec2 uv = (cell + 0.5 + 0.5 * clamp(ndc + lamp_shadows.jitter, -0.99, 0.99)) /
              vec2(6.0, MAX_SHADOWED_LAMPS);
    float depth = 1.0 - lamp_shadows.near_planes[lamp] / (0.995 * distance);
    return mix(1.0, textureLod(lamp_shadow_atlas, vec3(uv, depth), 0.0),
               lamp_shadows.strengths[lamp]);
}
