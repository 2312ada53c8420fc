// Adds a sub-frame, or a round of them, to a sum. A sum's alpha holds its weight.
flat in float square_value;

out vec4 out_color;

uniform sampler2D color;
uniform vec3 weight; // a factor, the share of the square's value in another, and 1 to divide by alpha

void main() {
    vec4 seen = texelFetch(color, ivec2(gl_FragCoord.xy), 0);
    out_color = vec4(weight.z > 0.0 ? seen.rgb / seen.a : seen.rgb, 1.0) *
                (weight.x * mix(1.0, square_value, weight.y));
}
