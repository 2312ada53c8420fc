// Writes an opaque mesh to the G-buffer, for deferred_lighting.frag to shade.
//
// Option IS_EMISSIVE: the material gives off light.
// Option WRITES_LOBES: it has sheen, a clear coat or a specular colour.
#include "material.glsl"

layout(location = 0) out uvec4 out_surface;
layout(location = 1) out vec4 out_motion;
#ifdef WRITES_LOBES
layout(location = 2) out uvec4 out_lobes;
#endif

void main() {
    float alpha;
    Surface surface = evaluate_material(fragment_position(), alpha);
#ifdef IS_EMISSIVE
    out_surface = pack_surface(surface, pack_rgbe(surface.emissive));
#else
    out_surface = pack_surface(surface, 0u);
#endif
#ifdef WRITES_LOBES
    out_surface.y |= HAS_LOBES_BIT;
    out_lobes = pack_lobes(surface);
#endif
    out_motion = fragment_motion();
}
