// Options: CUTOUT
#ifdef CUTOUT
in vec2 surface_uv;
uniform sampler2D picture;
uniform float cutoff;
#endif

void main() {
#ifdef CUTOUT
    if (texture(picture, surface_uv).a < cutoff)
        discard;
#endif
}
