// Options: OUTDOORS SEA
// The stage's ground: an endless plane, with a grid, fields or waves.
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

Surface matte(vec3 color) {
    return Surface(color, vec3(0.0, 1.0, 0.0), vec3(0.0), 1.0, 0.0, 0.0, 1.0, false, false);
}

// Each coarser grid shows only from as far as its lines are thin.
Surface grid(vec2 place, vec2 pixel, float far) {
    float level = max(log2(far / 60.0) / log2(10.0), 0.0);
    float scale = pow(0.1, floor(level)), fading = 1.0 - fract(level);
    float covered = max(lines(place * scale, pixel * scale) * fading,
                        lines(place * scale * 0.1, pixel * scale * 0.1) * (1.0 - 0.7 * fading * fading));
    return matte(mix(vec3(0.15, 0.18, 0.225), vec3(0.42, 0.47, 0.54), covered));
}

// Outdoors a cell is 10 m, and all repeats after this many.
const float PERIOD = 16384.0;

// Blotches about 2^level cells across, which fade as pixels grow too large to show them. Whole
// numbers turn each level's lattice, so that it still repeats.
vec4 layer(vec2 place, float pixel, int level) {
    float scale = exp2(float(-level));
    mat2 turn = (level & 1) == 0 ? mat2(2.0, 1.0, -1.0, 2.0) : mat2(1.0, 2.0, -2.0, 1.0);
    return blotches(turn * place * scale * 0.5, int(PERIOD * scale * 0.5)) *
           clamp(1.5 - 2.0 * pixel * scale, 0.0, 1.0);
}

Surface land(vec2 place, float pixel) {
    const float FIELD = 32.0;
    vec4 wide = layer(place, pixel, 9), middle = layer(place, pixel, 7), near = layer(place, pixel, 4);
    vec4 grain = layer(place, pixel, 1) + layer(place, pixel, -2) * 0.7;
    // Fields lie in wandering strips, each of which is cut to lengths of its own.
    vec2 plan = mat2(1.0, 1.0, -1.0, 1.0) * place / FIELD + 2.5 * wide.xy + 0.5 * middle.xy;
    vec4 strip = dice(vec2(0.0, floor(plan.y)), int(PERIOD / FIELD));
    plan.x = plan.x * (strip.x < 0.5 ? 1.0 : 0.5) + strip.y;
    vec4 field = dice(floor(plan), int(PERIOD / FIELD) / 2);
    vec3 crop = mix(vec3(0.075, 0.13, 0.035), vec3(0.17, 0.21, 0.06), field.x);
    crop = field.y > 0.62 ? mix(vec3(0.34, 0.28, 0.11), vec3(0.17, 0.12, 0.07), field.z) : crop;
    float hedge = lines(plan, vec2(1.5 * pixel / FIELD + 1e-5));
    crop = mix(crop, vec3(0.14, 0.17, 0.058), clamp(2.0 * pixel / FIELD - 0.3, 0.0, 1.0));
    float edge = 0.01 + 0.004 * pixel;
    float wood = smoothstep(-edge, edge, wide.z + 0.7 * middle.z + 0.2 * near.z + 0.03 * grain.z - 0.16);
    wood = max(wood, hedge * smoothstep(-0.3, 0.0, near.w));
    vec3 color = mix(crop * (1.0 + 0.2 * near.x + 0.22 * grain.x),
                     vec3(0.022, 0.05, 0.022) * (1.0 + 0.5 * near.y + 0.9 * grain.y), wood);
    return matte(color * (1.0 + 0.5 * wide.w));
}

Surface sea(vec2 place, float pixel) {
    vec4 wide = layer(place, pixel, 8) + 0.6 * layer(place, pixel, 5);
    vec4 swell = layer(place * vec2(1.0, 2.0), 2.0 * pixel, 3);
    vec4 wave = layer(place * vec2(1.0, 2.0), 2.0 * pixel, 0), ripple = layer(place, pixel, -3);
    vec2 slope = (0.2 * swell.xy + 0.3 * wave.xy + 0.25 * ripple.xy) * (1.0 + wide.x);
    float foam = smoothstep(0.62, 0.8, swell.z + wave.z + 0.4 * ripple.z + 0.2 * wide.x);
    vec3 water = vec3(0.008, 0.05, 0.1) * (1.0 + 0.5 * wide.y + 0.5 * swell.w + 0.4 * wave.w);
    // Waves too small to see make the water rougher.
    return Surface(mix(water, vec3(0.7), foam), normalize(vec3(slope.x, 1.0, slope.y)), vec3(0.0),
                   0.3 + 0.12 * clamp(pixel, 0.0, 1.0) + 0.5 * foam, 0.0, 0.6, 1.0, false, false);
}

void main() {
    vec3 pixel = vec3(gl_FragCoord.xy, 1.0), origin = ray_origin * pixel, ray = ray_step * pixel;
    float depth = (ground.z - origin.y) / min(ray.y, -1e-9);
    vec4 point = vec4(origin + ray * depth, 1.0), clip = to_clip * point;
    vec2 place = point.xz * ground.w + ground.xy, span = fwidth(place) + 1e-6;
    if (ray.y >= 0.0 || depth <= 0.0)
        discard;
#ifndef OUTDOORS
    Surface s = grid(place, span, distance(origin, point.xyz) * ground.w);
#elif defined(SEA)
    Surface s = sea(place, largest(span));
#else
    Surface s = land(place, largest(span));
#endif
    s.held = held > 0.0;
    out_surface = pack_surface(s, 0u);
    out_motion = motion_texel((to_clip_change * point).xyw, gl_FragCoord.xy, depth);
    gl_FragDepth = 1.0 - depth_scale + depth_scale * max(clip.z / clip.w, 1e-6 * (1.0 - depth_scale) + 1e-30);
}
