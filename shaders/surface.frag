// Options: TEXTURED LIT SHADOWED CUTOUT BLENDED
in vec3 sun_position;
in vec3 clip_change;
in vec4 surface_color;

layout(location = 0) out vec4 out_color; // linear, premultiplied
layout(location = 1) out vec4 out_motion;

uniform vec2 size;
uniform float body;
uniform float cutoff;
uniform float coverage; // 0 for light that only adds
uniform vec3 fog_color;
uniform vec3 fog_range; // start, 1 / length, most

#ifdef TEXTURED
in vec2 surface_uv;
uniform sampler2D picture;
#endif

#ifdef LIT
in vec3 sun_normal;
uniform vec3 sun_color;
uniform vec3 ambient;
uniform vec3 up; // in sun space
#endif

#ifdef SHADOWED
uniform sampler2DShadow shadow_map; // three cascades side by side, the nearest first
uniform vec4 cascades[3];           // centre x and y, 1 / radius, metres in a texel
uniform vec3 shadow_lookup;         // an offset in texels, and 1 / the depth range

float reach(vec4 cascade) {
    return largest(sun_position.xy - cascade.xy) * cascade.z;
}

float sunlit(vec3 normal) {
    bool near = reach(cascades[0]) < 0.98;
    bool middle = reach(cascades[1]) < 0.98;
    vec4 cascade = near ? cascades[0] : middle ? cascades[1] : cascades[2];
    float slot = near ? 0.0 : middle ? 1.0 : 2.0;
    // Stepping off the surface keeps it from shadowing itself.
    vec3 point = sun_position + (normal * 2.0 + vec3(shadow_lookup.xy, 0.5)) * cascade.w;
    vec2 place = clamp((point.xy - cascade.xy) * cascade.z, -0.998, 0.998) * 0.5 + 0.5;
    float lit = textureLod(
        shadow_map, vec3((place.x + slot) / 3.0, place.y, 0.5 - point.z * shadow_lookup.z), 0.0);
    return mix(lit, 1.0, smoothstep(0.85, 0.98, reach(cascades[2])));
}
#endif

void main() {
    vec4 color = surface_color;
#ifdef TEXTURED
    color *= texture(picture, surface_uv);
#endif
#ifdef CUTOUT
    if (color.a < cutoff)
        discard;
#endif
#ifdef LIT
    vec3 normal = sun_normal * inversesqrt(max(dot(sun_normal, sun_normal), 1e-30));
    normal = gl_FrontFacing ? normal : -normal;
    float sun = max(normal.z, 0.0);
#ifdef SHADOWED
    sun *= sunlit(normal);
#endif
    // More light comes from the sky than from the ground.
    color.rgb *= sun_color * sun + ambient * (0.8 + 0.2 * dot(normal, up));
#endif
    float fog = clamp((length(sun_position) - fog_range.x) * fog_range.y, 0.0, 1.0) * fog_range.z;
    color.rgb = mix(color.rgb, fog_color * coverage, fog);
#ifdef BLENDED
    out_color = vec4(color.rgb, coverage) * color.a;
    // Glass too faint to see must not lend its motion to the glass behind it.
    if (max(max(out_color.r, out_color.g), max(out_color.b, out_color.a)) < 0.002)
        discard;
#else
    out_color = vec4(color.rgb, 1.0);
#endif
    float depth = 1.0 / gl_FragCoord.w;
    out_motion = vec4(screen_motion(clip_change, gl_FragCoord.xy, depth, size), depth, body);
}
