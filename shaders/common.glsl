// Constants and small functions that many shaders use.
//
// Positions are in frame space: the world's axes, with the origin where the camera is at the centre
// of the shutter interval. Depth is metres along the view axis.
//
// A texel of a motion texture holds:
//   xy  the velocity, in pixels for the whole shutter interval
//   z   the depth
//   w   the signed radius of the circle of confusion, in pixels
// Its x, y and w together are called a blur vector.
const float SKY_DEPTH = 1e20;
const float EMPTY_DEPTH = 1e30; // where the transparent layer has no surface
// Every loop has a constant bound, so that no uniform or texel can hang a GPU. This one is the size
// of the tiles of the largest picture, or more.
const int MAX_TILE_SIZE = 64;
const float PI = 3.14159265;
const float GOLDEN_ANGLE = 2.39996323;
const mat2 GOLDEN_ROTATION =
    mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));

// A transparent fragment that is fainter than this is discarded, so that it does not overwrite the
// motion of the transparent surfaces behind it.
const float MIN_VISIBLE_COLOR = 0.002;

float max_abs(vec2 v) {
    return max(abs(v.x), abs(v.y));
}

float max_abs(vec3 v) {
    return max(max_abs(v.xy), abs(v.z));
}

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// A zero vector stays zero.
vec3 safe_normalize(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// A fixed pattern of values from 0 to 1, spread evenly over the pixels: the R2 sequence.
float r2_noise(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548776662, 0.5698402910)));
}
