// Turns the sum of the sub-frames into the picture: sRGB, top row first.
out vec4 out_color;

uniform sampler2D color; // its alpha is the sum of the weights
uniform vec2 size;
uniform float exposure;
uniform float toned;  // 0 or 1
uniform float dither; // in steps of the output

// Leaves all but the highlights alone, rolls those off without changing their hue, and lets only
// the very brightest fade towards white.
vec3 neutral_tone(vec3 light) {
    const float KNEE = 0.7, ROOM = 1.0 - KNEE;
    float peak = max(max(light.r, light.g), max(light.b, KNEE));
    float over = peak - KNEE;
    float fitted = KNEE + ROOM * over / (over + ROOM);
    float lost = peak - fitted;
    return mix(light * (fitted / peak), vec3(fitted), lost / (lost + 6.0));
}

vec3 srgb_from_linear(vec3 light) {
    vec3 curved = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(light * 12.92, curved, greaterThan(light, vec3(0.0031308)));
}

void main() {
    vec4 sum = texelFetch(color, ivec2(gl_FragCoord.x, size.y - gl_FragCoord.y), 0);
    vec3 light = max(sum.rgb / sum.a * exposure, 0.0);
    vec3 shown = srgb_from_linear(min(mix(light, neutral_tone(light), toned), 1.0));
    vec3 steps = floor(shown * 255.0 + 0.5 + dither * (scatter(gl_FragCoord.xy) - 0.5));
    out_color = vec4(steps / 255.0, 1.0);
}
