// Enlarges the sum that lamp_haze.frag has made, smoothly, to the picture's resolution.
out vec4 out_color;

uniform sampler2D source;

layout(std140) uniform LampHazeResolveUniforms {
    vec2 pixel_to_uv;
} resolve;

void main() {
    vec2 uv = gl_FragCoord.xy * resolve.pixel_to_uv;
    vec2 tap_offset = 0.6 / vec2(textureSize(source, 0));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++)
        sum += textureLod(source, uv + tap_offset * (vec2(i & 1, i >> 1) * 2.0 - 1.0), 0.0);
    out_color = vec4(sum.rgb / max(sum.a, 1e-20), 0.0);
}
