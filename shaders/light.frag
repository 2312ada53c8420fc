// Options: LIT GLOSSY SHADOWED LAMPS FOG OCCLUDED HELD
// Shades the solid surfaces, once a pixel.
out vec4 out_color; // as kept_shade has it

uniform usampler2D surfaces;
uniform sampler2D motion;
uniform mat3 held_ray_origin;
uniform mat3 held_ray_step;
uniform sampler2D occlusion; // as it is at the frame's centre
uniform vec4 from_centre;    // shutters since then, the place on the lens, and a jitter in pixels
uniform vec2 occlusion_scale;
uniform vec4 followed; // what the camera is about, and 1 / the square of its radius
uniform float keeps_shade; // 0 if this sub-frame will not be smeared
uniform vec2 plate;        // 1 for no light at all; and 1 for the depth in its place

vec2 occlusion_at(vec2 pixel) {
    return textureLod(occlusion, (pixel + from_centre.w) * occlusion_scale, 0.0).xy;
}

void main() {
    Surface s = unpack_surface(texelFetch(surfaces, ivec2(gl_FragCoord.xy), 0));
    vec4 moved = texelFetch(motion, ivec2(gl_FragCoord.xy), 0);
    vec3 pixel = vec3(gl_FragCoord.xy, 1.0), origin = ray_origin * pixel, ray = ray_step * pixel;
#ifdef HELD
    origin = s.held ? held_ray_origin * pixel : origin;
    ray = s.held ? held_ray_step * pixel : ray;
#endif
    vec3 position = origin + ray * moved.z;
#ifdef OCCLUDED
    vec2 then = gl_FragCoord.xy - moved.xy * from_centre.x - moved.w * from_centre.yz;
    s.occlusion *= occlusion_at(then).x;
#endif
#ifdef LIT
    vec3 color = shade(s, position, -unit(ray));
#else
    vec3 color = s.color + s.glow;
#endif
    float lost = 0.0;
#ifdef OCCLUDED
    vec3 hidden = from_sky * (1.0 - occlusion_at(gl_FragCoord.xy).y);
    color -= hidden;
    lost = brightness(hidden);
#endif
#ifdef SHADOWED
    vec3 aside = cross(position - followed.xyz, to_sun);
    lost += brightness(from_sun) * clamp(3.0 - 2.0 * dot(aside, aside) * followed.w, 0.0, 1.0);
#endif
#ifdef FOG
    float fog = fog_between(origin, position);
    color = mix(color, fog_color, fog);
    lost *= 1.0 - fog;
#endif
    float left = max(1.0 - keeps_shade * lost / (brightness(color) + lost + 1e-9), 0.02);
    out_color = plate.x > 0.0 ? vec4(vec3(plate.y * moved.z), 1.0) : vec4(color / kept_shade(left), left);
}
