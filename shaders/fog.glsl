// Fog that thickens with distance, and may thin with height.
layout(std140) uniform FogUniforms {
    vec3 color;
    float start_distance;
    // Linear fog is complete this far beyond its start, and exponential fog is half complete.
    float inverse_length;
    float max_amount;
    bool is_exponential;
    float inverse_scale_height; // the density falls by e in each scale height; 0 for even fog
    float origin_height;        // of frame space, above the base of the fog
} fog;

// The fraction of a point's colour that the fog's replaces.
float fog_between(vec3 eye, vec3 point) {
    vec2 heights = (vec2(eye.y, point.y) + fog.origin_height) * fog.inverse_scale_height;
    vec2 densities = exp(-clamp(heights, -8.0, 60.0));
    float rise = (point.y - eye.y) * fog.inverse_scale_height;
    float mean_density = abs(rise) < 0.01 ? densities.x : (densities.x - densities.y) / rise;
    float optical_depth =
        max((distance(eye, point) * mean_density - fog.start_distance) * fog.inverse_length, 0.0);
    float amount =
        fog.is_exponential ? 1.0 - exp2(-min(optical_depth, 30.0)) : min(optical_depth, 1.0);
    return fog.max_amount * amount;
}
