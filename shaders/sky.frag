// Options: TEXTURED
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_motion;

uniform vec2 size;
uniform mat4 to_direction; // from (ndc x, ndc y, 0, 1) to the world, at a depth of 1
uniform mat4 to_clip_change;
#ifdef TEXTURED
uniform samplerCube picture;
#else
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 nadir;
#endif

void main() {
    vec3 direction = (to_direction * vec4(2.0 * gl_FragCoord.xy / size - 1.0, 0.0, 1.0)).xyz;
#ifdef TEXTURED
    // GL's cube faces are laid out for left-handed axes.
    vec3 color = textureLod(picture, direction * vec3(-1.0, 1.0, 1.0), 0.0).rgb;
#else
    float height = normalize(direction).y;
    vec3 color = mix(horizon, height > 0.0 ? zenith : nadir, 1.0 - exp2(-6.0 * abs(height)));
#endif
    out_color = vec4(color, 1.0);
    vec3 change = (to_clip_change * vec4(direction, 0.0)).xyw;
    out_motion = vec4(screen_motion(change, gl_FragCoord.xy, 1.0, size), SKY_DEPTH, -1.0);
}
