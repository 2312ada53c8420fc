// Options: GATHERING
// The glow around highlights, as a pyramid. GATHERING makes its base from the sum of the sub-frames,
// each level above is a blurred half of the one below, and they are added up on the way back.
out vec4 out_color;

uniform sampler2D source;
uniform vec2 target_size;
uniform vec2 gathering; // pixels to a side of a texel, and the exposure

void main() {
    vec3 sum = vec3(0.0);
#ifdef GATHERING
    int side = int(gathering.x);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            vec4 texel = texelFetch(
                source, min(ivec2(gl_FragCoord.xy) * side + ivec2(x, y), ivec2(size) - 1), 0);
            vec3 light = clamp(texel.rgb * (gathering.y / texel.a), 0.0, 200.0);
            float peak = largest(light) * largest(light);
            sum += light * (peak / (peak + 2.0));
        }
    }
    sum /= gathering.x * gathering.x;
#else
    vec2 place = gl_FragCoord.xy / target_size, reach = 0.8 / vec2(textureSize(source, 0));
    for (int i = 0; i < 4; i++)
        sum += textureLod(source, place + reach * (vec2(i & 1, i >> 1) * 2.0 - 1.0), 0.0).rgb * 0.25;
#endif
    out_color = vec4(sum, 1.0);
}
