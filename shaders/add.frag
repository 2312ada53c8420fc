// Adds a sub-frame to the sum as it is.
out vec4 out_color;

uniform sampler2D color;
uniform float weight;

void main() {
    out_color = vec4(texelFetch(color, ivec2(gl_FragCoord.xy), 0).rgb, 1.0) * weight;
}
