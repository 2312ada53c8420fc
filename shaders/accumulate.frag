// Adds a sub-frame, or a round of them, to a weighted sum. A sum's alpha holds its total weight.
flat in float tile_weight;

out vec4 out_color;

uniform sampler2D source;

layout(std140) uniform AccumulateUniforms {
    float weight;
    bool uses_tile_weight; // as a further factor
    bool is_source_a_sum;  // it is divided by its alpha first
} accumulate;

void main() {
    vec4 texel = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 color = accumulate.is_source_a_sum ? texel.rgb / texel.a : texel.rgb;
    float weight = accumulate.weight * (accumulate.uses_tile_weight ? tile_weight : 1.0);
    out_color = vec4(color, 1.0) * weight;
}
