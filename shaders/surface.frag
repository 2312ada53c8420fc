// Options: TEXTURED CUTOUT MAPPED GLOWING BLENDED LIT GLOSSY SHADOWED LAMPS FOG
// A solid surface is stored, for light.frag to shade. Glass (BLENDED) is shaded here.
in vec2 surface_uv;
in vec4 clip_change;
in vec4 surface_color;
in vec3 surface_normal;

#ifdef BLENDED
layout(location = 0) out vec4 out_color; // linear, premultiplied
#else
layout(location = 0) out uvec4 out_surface;
#endif
layout(location = 1) out vec4 out_motion;

uniform vec4 finish; // roughness, metallic, specular, and 1 if it is unlit
uniform vec3 glow;
uniform vec4 wash; // a tint, and its share
uniform float cutoff;
uniform vec3 veiling; // 0 for light that only adds; 1 if its own alpha means nothing; an opacity
uniform float held;
uniform sampler2D color_map;

#ifdef MAPPED
in vec2 surface_second_uv;
uniform sampler2D surface_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D glow_map;
uniform vec4 second_uvs;    // 1 for each of those four that takes the second
uniform vec2 map_strengths; // of the normals, and of the occlusion

vec2 uv_for(float second) {
    return second > 0.0 ? surface_second_uv : surface_uv;
}

// The picture's axes on the surface follow from how both change across the screen.
vec3 bumped(vec3 normal, vec3 position, vec2 uv) {
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec3 across = cross(dFdy(position), normal), up = cross(normal, dFdx(position));
    float side = sign(dot(dFdx(position), across));
    vec3 along_u = unit(across * dFdx(uv).x + up * dFdy(uv).x) * side;
    vec3 along_v = unit(across * dFdx(uv).y + up * dFdy(uv).y) * side;
    return unit(normal * bump.z + (along_u * bump.x - along_v * bump.y) * map_strengths.x);
}
#endif

void main() {
    vec4 color = surface_color;
#ifdef TEXTURED
    color *= texture(color_map, surface_uv);
#endif
    vec3 pixel = vec3(gl_FragCoord.xy, 1.0), ray = ray_step * pixel;
    vec3 position = ray_origin * pixel + ray * clip_change.w;
    Surface s = Surface(mix(color.rgb, wash.rgb * (0.3 + 0.7 * brightness(color.rgb)), wash.a),
                        unit(surface_normal), glow, finish.x, finish.y, finish.z, 1.0,
                        finish.w > 0.0, held > 0.0);
#ifdef MAPPED
    vec2 shares = texture(surface_map, uv_for(second_uvs.x)).gb;
    s.roughness *= shares.x;
    s.metallic *= shares.y;
    s.normal = bumped(s.normal, position, uv_for(second_uvs.y));
    s.occlusion = mix(1.0, texture(occlusion_map, uv_for(second_uvs.z)).r, map_strengths.y);
    s.glow *= texture(glow_map, uv_for(second_uvs.w)).rgb;
#endif
#ifdef CUTOUT
    if (color.a < cutoff)
        discard;
#endif
    s.normal = gl_FrontFacing ? s.normal : -s.normal;
#ifdef BLENDED
#ifdef LIT
    color.rgb = shade(s, position, -unit(ray));
#else
    color.rgb = s.color + s.glow;
#endif
#ifdef FOG
    color.rgb = mix(color.rgb, fog_color * veiling.x, fog_between(ray_origin * pixel, position));
#endif
    out_color = vec4(color.rgb, veiling.x) * (max(color.a, veiling.y) * veiling.z);
    // Glass too faint to see must not lend its motion to the glass behind it.
    if (max(largest(out_color.rgb), out_color.a) < 0.002)
        discard;
#elif defined(GLOWING)
    out_surface = pack_surface(s, pack_glow(s.glow));
#else
    out_surface = pack_surface(s, 0u);
#endif
    out_motion = motion_texel(clip_change.xyz, gl_FragCoord.xy, clip_change.w);
}
