// Comes before every shader.
//
// Positions are in frame space: the world's axes, from the camera's place at the frame's centre.
// A motion texel holds: pixels moved in a whole shutter (xy), distance along the view axis in
// metres (z), and pixels moved from the lens's middle to its rim (w).
const float SKY_DEPTH = 1e20;
const float EMPTY_DEPTH = 1e30; // where the glass layer has no glass
const float PI = 3.14159265;
const float GOLDEN_ANGLE = 2.39996323;

uniform vec2 size;    // of the picture
uniform vec2 taper;   // clip-space w is taper.x x depth + taper.y
uniform vec3 defocus; // (defocus.x + defocus.y x depth) / w, and at most defocus.z
// From (pixel, 1) to the point that it shows at no depth, and to how that moves with each metre.
uniform mat3 ray_origin;
uniform mat3 ray_step;
// Motion is scaled down to these limits, which are 0 for none.
uniform float approach_limit; // 1 / the most that w may change in a shutter, as a share of itself
uniform float drift_limit;    // 1 / the most pixels in a shutter

float clip_w(float depth) {
    return taper.x * depth + taper.y;
}

// `change` is how much a point's clip-space x, y and w change in a shutter.
vec4 motion_texel(vec3 change, vec2 pixel, float depth) {
    float scale = 1.0 / clip_w(depth);
    vec2 ndc = 2.0 * pixel / size - 1.0;
    vec2 drift = 0.5 * size * (change.xy - ndc * change.z) * scale;
    drift /= max(max(abs(change.z) * scale * approach_limit, length(drift) * drift_limit), 1.0);
    return vec4(drift, depth,
                clamp((defocus.x + defocus.y * depth) * scale, -defocus.z, defocus.z));
}

// A fixed, even scatter of values in 0..1 over the pixels (the R2 sequence).
float scatter(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548776662, 0.5698402910)));
}

// Four values from 0 to 1 for each square of a lattice that repeats after `period`, a power of two.
vec4 dice(vec2 square, int period) {
    uvec2 own = uvec2(ivec2(square) & period - 1);
    uint bits = own.x * 0x9e3779b1u ^ own.y * 0x7feb352du + uint(period);
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    bits = (bits ^ bits >> 13) * 0x2c1b3c6du;
    return vec4(ivec4(uvec4(bits >> 6, bits >> 12, bits >> 18, bits >> 24) & 255u)) / 255.0;
}

// Those, less a half, and smooth between the squares.
vec4 blotches(vec2 place, int period) {
    vec2 square = floor(place), share = smoothstep(0.0, 1.0, place - square);
    return mix(mix(dice(square, period), dice(square + vec2(1.0, 0.0), period), share.x),
               mix(dice(square + vec2(0.0, 1.0), period), dice(square + 1.0, period), share.x),
               share.y) - 0.5;
}

float largest(vec2 v) {
    return max(abs(v.x), abs(v.y));
}

float largest(vec3 v) {
    return max(largest(v.xy), abs(v.z));
}

float brightness(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// Shade that travels with the camera must not be smeared along with the ground that it falls on. So a
// sub-frame's colour is stored without it, and its alpha is the share of light left.
uniform vec3 shade_hue; // how much of each channel the sun gives, beside what the sky does

vec3 kept_shade(float left) {
    return left / mix(shade_hue, vec3(1.0), left);
}

struct Surface {
    vec3 color;
    vec3 normal;
    vec3 glow;
    float roughness;
    float metallic;
    float specular;
    float occlusion; // the share of the sky's light that reaches it
    bool unlit;
    bool held; // seen through the camera as that stands at the frame's centre
};

uint pack_tens(vec3 v) {
    uvec3 steps = uvec3(ivec3(clamp(v, 0.0, 1.0) * 1022.0 + 0.5));
    return steps.x | steps.y << 10 | steps.z << 20;
}

vec3 unpack_tens(uint bits) {
    return vec3(ivec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u)) * (1.0 / 1022.0);
}

uint pack_eights(vec4 v) {
    uvec4 steps = uvec4(ivec4(clamp(v, 0.0, 1.0) * 255.0 + 0.5));
    return steps.x | steps.y << 8 | steps.z << 16 | steps.w << 24;
}

vec4 unpack_eights(uint bits) {
    return vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) * (1.0 / 255.0);
}

// The glow's three parts share the exponent of the largest.
uint pack_glow(vec3 glow) {
    uint exponent = (floatBitsToUint(max(largest(glow), 1e-9)) >> 23) + 1u;
    return pack_eights(vec4(glow * uintBitsToFloat((254u - exponent) << 23), 0.0)) | exponent << 24;
}

uvec4 pack_surface(Surface s, uint glow) {
    return uvec4(pack_tens(sqrt(max(s.color, 0.0))) | uint(s.unlit) << 30 | uint(s.held) << 31,
                 pack_tens(s.normal * 0.5 + 0.5),
                 pack_eights(vec4(s.roughness, s.metallic, s.specular, s.occlusion)), glow);
}

Surface unpack_surface(uvec4 bits) {
    vec3 root = unpack_tens(bits.x);
    vec4 shares = unpack_eights(bits.z);
    return Surface(root * root, unit(unpack_tens(bits.y) - 0.5),
                   unpack_eights(bits.w).rgb * uintBitsToFloat(bits.w >> 24 << 23), shares.x,
                   shares.y, shares.z, shares.w, (bits.x >> 30 & 1u) != 0u, bits.x >> 31 != 0u);
}
