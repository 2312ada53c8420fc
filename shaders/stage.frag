// The stage's ground: an endless plane with a grid.
layout(location = 0) out uvec4 out_surface;
layout(location = 1) out vec4 out_motion;

uniform mat4 to_clip;
uniform mat4 to_clip_change;
uniform vec4 ground; // frame space's origin on the grid in cells (xy); the plane's height; 1 / a cell
uniform float held;
uniform float depth_scale; // the share of the buffer's depth that clip space's 0 to 1 has

// How much of a pixel lines cover that are a cell apart, and a few hundredths of one wide.
float lines(vec2 place, vec2 pixel) {
    const float WIDTH = 0.024;
    vec2 away = abs(fract(place + 0.5) - 0.5), wide = max(pixel, WIDTH);
    vec2 covered = clamp((0.5 * (wide + pixel) - away) / pixel, 0.0, 1.0) * WIDTH / wide;
    covered = mix(covered, vec2(WIDTH), clamp(4.0 * pixel - 1.0, 0.0, 1.0));
    return max(covered.x, covered.y);
}

void main() {
    vec3 pixel = vec3(gl_FragCoord.xy, 1.0), origin = ray_origin * pixel, ray = ray_step * pixel;
    float depth = (ground.z - origin.y) / min(ray.y, -1e-9);
    vec4 point = vec4(origin + ray * depth, 1.0), clip = to_clip * point;
    vec2 place = point.xz * ground.w + ground.xy, span = fwidth(place) + 1e-6;
    if (ray.y >= 0.0 || depth <= 0.0)
        discard;
    // Each coarser grid shows only from as far as its lines are thin.
    float far = distance(origin, point.xyz) * ground.w, level = max(log2(far / 60.0) / log2(10.0), 0.0);
    float scale = pow(0.1, floor(level)), fading = 1.0 - fract(level);
    float grid = max(lines(place * scale, span * scale) * fading,
                     lines(place * scale * 0.1, span * scale * 0.1) * (1.0 - 0.7 * fading * fading));
    Surface s = Surface(mix(vec3(0.15, 0.18, 0.225), vec3(0.42, 0.47, 0.54), grid),
                        vec3(0.0, 1.0, 0.0), vec3(0.0), 1.0, 0.0, 0.0, 1.0, false, held > 0.0);
    out_surface = pack_surface(s, 0u);
    out_motion = motion_texel((to_clip_change * point).xyw, gl_FragCoord.xy, depth);
    gl_FragDepth = 1.0 - depth_scale + depth_scale * max(clip.z / clip.w, 1e-6 * (1.0 - depth_scale) + 1e-30);
}
