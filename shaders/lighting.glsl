// Comes before every fragment shader, after common.glsl. A light's colour is what it gives a white
// surface that faces it. Its options are those of the shaders that call it.
uniform vec3 to_sun;
uniform vec3 sun_color;
uniform mat3 sky_even; // by axis: the mean of the light along it and against it,
uniform mat3 sky_odd;  // and half their difference
uniform mat3 sky_bands; // zenith, horizon and ground, as a mirror shows them

#ifdef FOG
uniform vec3 fog_color;
uniform vec4 fog_range;  // start, 1 / length, most, and 1 for mist
uniform vec2 fog_layers; // 1 / its height, and frame space's origin above its base

// The share of fog between a point and the camera.
float fog_between(vec3 camera, vec3 point) {
    vec2 ends = clamp((vec2(camera.y, point.y) + fog_layers.y) * fog_layers.x, -8.0, 60.0);
    vec2 densities = exp(-ends);
    float rise = (point.y - camera.y) * fog_layers.x;
    float density = abs(rise) < 0.01 ? densities.x : (densities.x - densities.y) / rise;
    float depth = max((distance(camera, point) * density - fog_range.x) * fog_range.y, 0.0);
    return fog_range.z * (fog_range.w > 0.0 ? 1.0 - exp2(-min(depth, 30.0)) : min(depth, 1.0));
}
#endif

#ifdef SHADOWED
uniform sampler2DShadow shadow_map; // four cascades, the nearest at bottom left
uniform mat3 to_sun_space;          // +Z is towards the sun
uniform mat4 cascades;              // columns: the centres' x, y and z, and 1 / the radii
uniform vec4 shadow_lookup; // an offset in texels, 2 / a cascade's texels, 1 / the range of depth
uniform float cascade_edge; // it varies between sub-frames, which blends one cascade into the next

float sunlit(vec3 position, vec3 normal) {
    vec3 point = to_sun_space * position;
    vec4 reach = max(abs(point.x - cascades[0]), abs(point.y - cascades[1])) * cascades[3];
    vec3 beyond = step(cascade_edge, reach.xyz);
    beyond.y *= beyond.x;
    beyond.z *= beyond.y;
    vec4 chosen = vec4(1.0, beyond) - vec4(beyond, 0.0);
    vec4 cascade = chosen * cascades;
    float texel = shadow_lookup.z / cascade.w;
    // Stepping off the surface keeps it from shadowing itself.
    vec3 facing = to_sun_space * normal;
    point += (facing * (1.5 + length(shadow_lookup.xy)) + vec3(0.0, 0.0, 0.5)) * texel - cascade.xyz;
    vec2 place = clamp(point.xy * cascade.w, -0.98, 0.98) * 0.25 + 0.25 +
                 0.5 * vec2(chosen.y + chosen.w, beyond.y);
    place += shadow_lookup.xy * (0.25 * shadow_lookup.z);
    float lit = textureLod(shadow_map, vec3(place, 0.5 - point.z * shadow_lookup.w), 0.0);
    return mix(lit, 1.0, beyond.z * clamp((reach.w - 0.8) * 6.0, 0.0, 1.0));
}
#endif

// How much of a light in this direction is mirrored: GGX, with Kelemen's visibility.
vec3 gloss(Surface s, vec3 head_on, float grazing, vec3 to_eye, vec3 to_light) {
    vec3 halfway = unit(to_eye + to_light);
    float alpha = max(s.roughness * s.roughness, 0.02), peak = dot(s.normal, halfway);
    float lobe = alpha / (peak * peak * (alpha * alpha - 1.0) + 1.0);
    float slant = dot(halfway, to_eye), edge = (1.0 - slant) * (1.0 - slant);
    return mix(head_on, vec3(grazing), edge * edge * (1.0 - slant)) *
           (lobe * lobe * 0.25 / max(slant * slant, 0.1 + 0.9 * alpha));
}

vec3 skylight(vec3 normal) {
    return sky_even * (normal * normal) + sky_odd * normal;
}

// What the sky and the ground look like in a surface of this roughness.
vec3 sky_mirrored(vec3 direction, float roughness, vec3 diffuse) {
    float above = clamp(0.5 + direction.y / (0.04 + 2.0 * roughness * roughness), 0.0, 1.0);
    float high = clamp(direction.y, 0.0, 1.0);
    high *= 2.0 - high;
    return mix(sky_bands * vec3(above * high, above * (1.0 - high), 1.0 - above), diffuse,
               roughness * roughness);
}

#ifdef LAMPS
uniform isampler2D lamp_lists; // for each tile, a run of lamps' numbers that -1 ends
uniform sampler2D lamps;       // a row each: place, 1 / range^2; colour, cone's scale; axis, its bias
uniform vec2 lamp_tiles;       // 1 / a tile's pixels, and a run's length

vec3 lamplight(Surface s, vec3 diffuse, vec3 head_on, float grazing, vec3 position, vec3 to_eye) {
    ivec2 entry = ivec2(gl_FragCoord.xy * lamp_tiles.x) * ivec2(lamp_tiles.y, 1);
    vec3 sum = vec3(0.0);
    for (int lamp; (lamp = texelFetch(lamp_lists, entry, 0).x) >= 0; entry.x++) {
        vec4 place = texelFetch(lamps, ivec2(0, lamp), 0);
        vec4 color = texelFetch(lamps, ivec2(1, lamp), 0);
        vec4 axis = texelFetch(lamps, ivec2(2, lamp), 0);
        vec3 way = place.xyz - position, to_light = unit(way);
        float far = dot(way, way) * place.w;
        float cone = clamp(axis.w - dot(axis.xyz, to_light) * color.w, 0.0, 1.0);
        // A lamp is a fiftieth of its range in radius, which keeps its light finite.
        float strength = max(1.0 - far * far, 0.0) * place.w / (far + 0.0004) * cone * cone *
                         max(dot(s.normal, to_light), 0.0);
#ifdef GLOSSY
        sum += color.rgb * strength * (diffuse + gloss(s, head_on, grazing, to_eye, to_light));
#else
        sum += color.rgb * strength * diffuse;
#endif
    }
    return sum;
}
#endif

// What shade leaves behind: the part that is the sky's light, and the sun's light that a shadow took.
vec3 from_sky = vec3(0.0);
vec3 from_sun = vec3(0.0);

vec3 shade(Surface s, vec3 position, vec3 to_eye) {
    vec3 sun = sun_color * max(dot(s.normal, to_sun), 0.0), sky = skylight(s.normal);
#ifdef SHADOWED
    float lit = sunlit(position, s.normal);
    from_sun = s.color * sun * (s.unlit ? 0.0 : 1.0 - lit);
    sun *= lit;
#endif
    vec3 diffuse = s.color, head_on = vec3(0.0), light = vec3(0.0);
    float grazing = 0.0;
#ifdef GLOSSY
    head_on = mix(vec3(0.04 * s.specular), s.color, s.metallic);
    grazing = max(s.specular, s.metallic);
    float slant = clamp(dot(s.normal, to_eye), 0.0, 1.0), edge = (1.0 - slant) * (1.0 - slant);
    // A rough surface is hardly brighter at its edge.
    float polish = (1.0 - s.roughness) * (1.0 - s.roughness);
    vec3 mirrored = mix(head_on, vec3(grazing), edge * edge * (1.0 - slant) * polish);
    diffuse *= (1.0 - s.metallic) * (1.0 - mirrored);
    light = sun * gloss(s, head_on, grazing, to_eye, to_sun) +
            mirrored * s.occlusion * sky_mirrored(2.0 * slant * s.normal - to_eye, s.roughness, sky);
#endif
    from_sky = diffuse * sky * (s.unlit ? 0.0 : s.occlusion);
    light += diffuse * sun + from_sky;
#ifdef LAMPS
    light += lamplight(s, diffuse, head_on, grazing, position, to_eye);
#endif
    return (s.unlit ? s.color : light) + s.glow;
}
