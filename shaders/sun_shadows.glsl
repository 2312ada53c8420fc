// Looks a point up in the sun's cascaded shadow maps. In sun space, +Z points towards the sun.
uniform sampler2DShadow shadow_atlas; // two by two cascades, with the nearest at the bottom left

layout(std140) uniform ShadowUniforms {
    mat3 to_sun_space; // from frame space
    // Each of these four has a component for each cascade. The centres are in sun space.
    vec4 centre_x;
    vec4 centre_y;
    vec4 centre_z;
    vec4 inverse_radius;
    vec2 jitter_texels; // differs between sub-frames, which softens the edges
    float texel_size;   // where a cascade runs from -1 to 1
    float inverse_depth_range;
    // The next cascade takes over at this fraction of the radius. It differs between sub-frames,
    // which blends one cascade into the next.
    float cascade_edge;
} shadows;

// 1 in sunlight, and 0 in shadow.
float sun_visibility(vec3 position, vec3 normal) {
    vec3 point = shadows.to_sun_space * position;
    vec4 from_centre = max(abs(point.x - shadows.centre_x), abs(point.y - shadows.centre_y)) *
                       shadows.inverse_radius;
    // Component i is 1 if the point is outside cascade i and all the nearer ones.
    vec3 outside = step(shadows.cascade_edge, from_centre.xyz);
    outside.y *= outside.x;
    outside.z *= outside.y;
    vec4 selected = vec4(1.0, outside) - vec4(outside, 0.0);
    vec3 centre = selected * mat3x4(shadows.centre_x, shadows.centre_y, shadows.centre_z);
    float inverse_radius = dot(selected, shadows.inverse_radius);
    // A bias along the normal keeps a surface from shadowing itself.
    vec3 bias_texels = shadows.to_sun_space * normal * (1.5 + length(shadows.jitter_texels)) +
                       vec3(0.0, 0.0, 0.5);
    point += bias_texels * (shadows.texel_size / inverse_radius) - centre;
    vec2 quadrant = vec2(selected.y + selected.w, outside.y);
    vec2 uv = clamp(point.xy * inverse_radius, -0.98, 0.98) * 0.25 + 0.25 + 0.5 * quadrant;
    uv += shadows.jitter_texels * (0.25 * shadows.texel_size);
    // Beyond the far end of the range, even an empty map would shadow the point.
    float depth = min(0.5 - point.z * shadows.inverse_depth_range, 1.0);
    float visibility = textureLod(shadow_atlas, vec3(uv, depth), 0.0);
    // Shadows fade out towards the edge of the last cascade.
    return mix(visibility, 1.0, outside.z * clamp((from_centre.w - 0.8) * 6.0, 0.0, 1.0));
}
