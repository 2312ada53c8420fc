// Options: SMOOTHING
// How much of the sky each point sees, judged from the depths around it. Each of a block of four
// by four points looks other ways, and SMOOTHING then averages over such a block.
//
// What hides the sky is of two kinds: that which moves on screen as the point does (x), and that which
// the camera follows (y), as a car over the road. The second's shade must stay put under blur.
out vec4 out_share; // and the depth

uniform usampler2D surfaces;
uniform sampler2D motion;
uniform sampler2D rough;
uniform vec4 reach; // a radius in metres, pixels in a metre at w = 1, the strength, the step in pixels
uniform float widest; // radius, in pixels

#ifdef SMOOTHING
void main() {
    ivec2 here = ivec2(gl_FragCoord.xy), last = textureSize(rough, 0) - 1;
    float depth = texelFetch(rough, here, 0).z;
    float apart = 1.0 / (0.05 * clip_w(depth) + 0.25 * reach.x);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 16; i++) {
        vec3 texel = texelFetch(rough, clamp(here + ivec2(i & 3, i >> 2) - 2, ivec2(0), last), 0).xyz;
        sum += vec3(texel.xy, 1.0) * max(1.0 - abs(texel.z - depth) * apart, 0.001);
    }
    out_share = vec4(1.0 / (1.0 + reach.z * sum.xy / sum.z), 0.0, 0.0);
}
#else
// Its place, and how fast it moves on screen.
vec4 point_at(ivec2 at) {
    vec3 pixel = vec3(vec2(at) + 0.5, 1.0), texel = texelFetch(motion, at, 0).xyz;
    return vec4(ray_origin * pixel + ray_step * pixel * min(texel.z, 1e9), largest(texel.xy));
}

void main() {
    const int LOOKS = 8;
    ivec2 cell = ivec2(gl_FragCoord.xy), last = ivec2(size) - 1;
    ivec2 here = min(cell * int(reach.w) + int(reach.w) / 2, last);
    vec4 point = point_at(here);
    float depth = min(texelFetch(motion, here, 0).z, 1e9);
    vec3 normal = unit(unpack_tens(texelFetch(surfaces, here, 0).y) - 0.5);
    float pixels_a_metre = reach.y / clip_w(depth);
    float pixels = clamp(reach.x * pixels_a_metre, 3.0 * reach.w, max(widest, 3.0 * reach.w));
    float radius = pixels / pixels_a_metre, turn = float((cell.x & 3) * 4 + (cell.y & 3));
    vec2 way = vec2(cos(turn * GOLDEN_ANGLE), sin(turn * GOLDEN_ANGLE));
    vec2 hidden = vec2(0.0);
    for (int look = 0; look < LOOKS; look++) {
        float share = (float(look) + fract(turn * 0.4375) + 0.3) / float(LOOKS);
        vec4 other = point_at(clamp(here + ivec2(way * (share * pixels)), ivec2(0), last));
        vec3 to = other.xyz - point.xyz;
        float followed = clamp(3.0 * (point.w - other.w) / (point.w + 1.0) - 1.0, 0.0, 1.0);
        float far = dot(to, to) / (radius * radius);
        hidden += vec2(1.0 - followed, followed) * max(dot(unit(to), normal) - 0.15, 0.0) * max(1.0 - 0.4 * far, 0.0);
        way = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE)) * way;
    }
    out_share = vec4(hidden * (float(depth < 1e9) / float(LOOKS)), depth, 0.0);
}
#endif
