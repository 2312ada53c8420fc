// Options: CUTOUT
#ifdef CUTOUT
in vec2 surface_uv;
uniform sampler2D color_map;
uniform float cutoff;
#endif

void main() {
#ifdef CUTOUT
    if (texture(color_map, surface_uv).a < cutoff)
        discard;
#endif
}
