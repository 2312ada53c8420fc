// Options: TEXTURED FOG OUTDOORS
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_motion;

uniform mat3 to_direction; // from (pixel, 1), at a depth of 1; in perspective even if the view is not
uniform mat4 to_clip_change;
uniform float sky_defocus;
uniform vec2 plate; // 1 for a plain value in place of the sky; and that value
#ifdef TEXTURED
uniform samplerCube picture;
#else
uniform mat3 gradient; // zenith, horizon and nadir
uniform vec3 sun_shine;
#endif

void main() {
    vec3 ray = to_direction * vec3(gl_FragCoord.xy, 1.0), direction = unit(ray);
#ifdef TEXTURED
    // GL's cube faces are laid out for left-handed axes.
    vec3 color = textureLod(picture, ray * vec3(-1.0, 1.0, 1.0), 0.0).rgb;
#else
    vec3 color = mix(gradient[1], direction.y > 0.0 ? gradient[0] : gradient[2],
                     1.0 - exp2(-6.0 * abs(direction.y)));
    float off = dot(direction - to_sun, direction - to_sun); // the square of the angle from the sun
    color += sun_shine * (0.012 / (off + 0.02) + 20.0 * clamp(6.0 - off * 20000.0, 0.0, 1.0));
#ifdef OUTDOORS
    // High clouds, too far to pass by, which show how the camera turns.
    vec2 place = direction.xz / (abs(direction.y) + 0.12) * vec2(1.0, 1.7);
    float cover = 0.0;
    for (float weight = 1.0; weight > 0.04; weight *= 0.52, place = mat2(1.7, 1.2, -1.2, 1.7) * place)
        cover += weight * blotches(place, 1024).x;
    color = mix(color, gradient[1] * 0.5 + sun_shine * 0.75,
                0.85 * smoothstep(0.02, 0.55, cover) * smoothstep(0.01, 0.15, direction.y));
#endif
#endif
#ifdef FOG
    color = mix(color, fog_color, fog_between(vec3(0.0), direction * 1e7));
#endif
    out_color = vec4(plate.x > 0.0 ? vec3(plate.y) : color, 1.0);
    vec3 change = (to_clip_change * vec4(ray, 0.0)).xyw;
    vec2 ndc = 2.0 * gl_FragCoord.xy / size - 1.0;
    out_motion = vec4(0.5 * size * (change.xy - ndc * change.z), SKY_DEPTH, sky_defocus);
}
