// Removes the noise from ambient_occlusion.frag's output, with a bilateral blur over four by four
// texels, and turns each kind of occlusion into the fraction of the ambient light that gets past.
#include "camera.glsl"

out vec4 out_visibility;

uniform sampler2D noisy_occlusion;

layout(std140) uniform AmbientOcclusionBlurUniforms {
    float radius; // of the occlusion, in metres
    float strength;
} ssao;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 last_texel = textureSize(noisy_occlusion, 0) - 1;
    float depth = texelFetch(noisy_occlusion, texel, 0).z;
    float inverse_depth_tolerance = 1.0 / (0.05 * clip_w(depth) + 0.25 * ssao.radius);
    vec3 sum = vec3(0.0); // z is the sum of the weights
    for (int i = 0; i < 16; i++) {
        ivec2 neighbour = clamp(texel + ivec2(i & 3, i >> 2) - 2, ivec2(0), last_texel);
        vec3 value = texelFetch(noisy_occlusion, neighbour, 0).xyz;
        float weight = max(1.0 - abs(value.z - depth) * inverse_depth_tolerance, 0.001);
        sum += vec3(value.xy, 1.0) * weight;
    }
    out_visibility = vec4(1.0 / (1.0 + ssao.strength * sum.xy / sum.z), 0.0, 0.0);
}
