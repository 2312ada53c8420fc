// Writes an opaque mesh with staged shading to the G-buffer. Its light is baked, so it gets no
// ambient light. The sun and lamps add to it.
#include "staged_material.glsl"
#include "surface.glsl"

layout(location = 0) out uvec4 out_surface;
layout(location = 1) out vec4 out_motion;

void main() {
    vec3 color = apply_tint(evaluate_stages(vec3(0.0)).color);
    Surface surface = matte_surface(color, safe_normalize(gl_FrontFacing ? vertex_normal : -vertex_normal));
    surface.occlusion = 0.0;
    surface.uses_frozen_camera = camera.is_frozen;
    out_surface = pack_surface(surface, pack_rgbe(color * (1.0 + material.glow)));
    out_motion = fragment_motion();
}
