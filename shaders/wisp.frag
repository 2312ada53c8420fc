// Options: FOG
in vec4 clip_change;
in vec4 wisp_color;
in vec3 wisp_place;

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_motion;

uniform float is_ribbon;

void main() {
    float inside = max(1.0 - dot(wisp_place.xy, wisp_place.xy), 0.0), left = 1.0 - wisp_place.z;
    float strength = is_ribbon > 0.0 ? min(2.5 * inside, 1.0) * left * (2.0 - left)
                                     : inside * inside * left * min(12.0 * wisp_place.z, 1.0);
    out_color = wisp_color * strength;
#ifdef FOG
    vec3 pixel = vec3(gl_FragCoord.xy, 1.0), origin = ray_origin * pixel;
    out_color.rgb = mix(out_color.rgb, fog_color * out_color.a,
                        fog_between(origin, origin + ray_step * pixel * clip_change.w));
#endif
    if (left < 0.0 || left > 1.0 || max(largest(out_color.rgb), out_color.a) < 0.002)
        discard;
    out_motion = motion_texel(clip_change.xyz, gl_FragCoord.xy, clip_change.w);
}
