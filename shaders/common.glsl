// Comes before every shader.
//
// A motion texel holds: pixels moved in one slice of the shutter (xy), distance along the view
// axis in metres (z), and the body drawn there (w; -1 for none).
const float SKY_DEPTH = 1e20;
const float EMPTY_DEPTH = 1e30; // where the glass layer has no glass

// `change` is how much a point's clip-space x, y and w change in one slice.
vec2 screen_motion(vec3 change, vec2 pixel, float w, vec2 size) {
    vec2 ndc = 2.0 * pixel / size - 1.0;
    return 0.5 * size * (change.xy - ndc * change.z) / w;
}

// A fixed, even scatter of values in 0..1 over the pixels (the R2 sequence).
float scatter(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548776662, 0.5698402910)));
}

float largest(vec2 v) {
    return max(abs(v.x), abs(v.y));
}
