// Reads a pixel's surface back from the G-buffer.
#include "brdf.glsl"

uniform usampler2D gbuffer_surface;
uniform usampler2D gbuffer_lobes;
uniform sampler2D gbuffer_motion;

Surface read_surface(ivec2 pixel) {
    uvec4 texel = texelFetch(gbuffer_surface, pixel, 0);
    Surface surface = unpack_surface(texel);
#ifdef HAS_EXTRA_LOBES
    if ((texel.y & HAS_LOBES_BIT) != 0u)
        unpack_lobes(surface, texelFetch(gbuffer_lobes, pixel, 0));
#endif
    return surface;
}
