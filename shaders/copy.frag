// Copies a texture of the same size, texel for texel.
out vec4 out_color;

uniform sampler2D source;

void main() {
    out_color = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
}
