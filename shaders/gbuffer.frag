// Writes an opaque mesh to the G-buffer, for deferred_lighting.frag to shade.
//
// Option IS_EMISSIVE: the material gives off light.
#include "material.glsl"

layout(location = 0) out uvec4 out_surface;
layout(location = 1) out vec4 out_motion;

void main() {
    float alpha;
    Surface surface = evaluate_material(fragment_position(), alpha);
#ifdef IS_EMISSIVE
    out_surface = pack_surface(surface, pack_rgbe(surface.emissive));
#else
    out_surface = pack_surface(surface, 0u);
#endif
    out_motion = fragment_motion();
}
