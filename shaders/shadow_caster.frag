// Draws a mesh into a shadow map, which has only depth.
//
// Option HAS_ALPHA_TEST: fragments under the alpha cutoff are discarded.
#include "material_uniforms.glsl"

#ifdef HAS_ALPHA_TEST
in vec2 vertex_uv;

uniform sampler2D base_color_map;
#endif

void main() {
#ifdef HAS_ALPHA_TEST
    if (texture(base_color_map, vertex_uv).a < material.alpha_cutoff)
        discard;
#endif
}
