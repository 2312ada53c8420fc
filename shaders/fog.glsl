// Fog that thickens with distance, and may thin with height.
layout(std140) uniform FogUniforms {
    vec3 color;
    float start_distance;
    // Linear fog is complete this far beyond its start, and exponential fog is half complete.
    float inverse_length;
    float max_amount;
    bool is_exponential;
    float extinction; // 1, or 0 if it adds its colour and hides nothing
    float fade;       // 1 if it also makes a transparent surface fade out, and otherwise 0
    float inverse_scale_height; // the density falls by e in each scale height; 0 for even fog
    float origin_height;        // of frame space, above the base of the fog
} fog;

// The density at two heights in frame space, where it is 1 at the fog's base.
vec2 fog_densities(vec2 heights) {
    return exp(-clamp((heights + fog.origin_height) * fog.inverse_scale_height, -8.0, 60.0));
}

// How much of the fog's colour a point is seen with, from 0 to 1.
float fog_between(vec3 eye, vec3 point) {
    vec2 densities = fog_densities(vec2(eye.y, point.y));
    float rise = (point.y - eye.y) * fog.inverse_scale_height;
    float mean_density = abs(rise) < 0.01 ? densities.x : (densities.x - densities.y) / rise;
    float optical_depth =
        max((distance(eye, point) * mean_density - fog.start_distance) * fog.inverse_length, 0.0);
    float amount =
        fog.is_exponential ? 1.0 - exp2(-min(optical_depth, 30.0)) : min(optical_depth, 1.0);
    return fog.max_amount * amount;
}

// The fraction of a point's own light that gets through that much fog.
float fog_transmittance(float amount) {
    return 1.0 - amount * fog.extinction;
}

// `color` has premultiplied alpha.
vec4 apply_fog(vec4 color, float amount) {
    vec3 fogged = color.rgb * fog_transmittance(amount) + fog.color * (amount * color.a);
    return vec4(fogged, color.a) * (1.0 - amount * fog.fade);
}
