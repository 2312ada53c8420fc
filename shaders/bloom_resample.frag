// Blurs one level of the bloom pyramid into the next smaller or the next larger one.
out vec4 out_color;

uniform sampler2D source;

layout(std140) uniform BloomResampleUniforms {
    vec2 target_size;
} resample;

void main() {
    vec2 uv = gl_FragCoord.xy / resample.target_size;
    vec2 tap_offset = 0.8 / vec2(textureSize(source, 0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1) * 2.0 - 1.0;
        sum += textureLod(source, uv + tap_offset * corner, 0.0).rgb * 0.25;
    }
    out_color = vec4(sum, 1.0);
}
