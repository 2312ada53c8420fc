// The farthest depth in each square of pixels.
out vec4 out_depth;

uniform sampler2D motion;
uniform float side;

void main() {
    vec2 first = floor(gl_FragCoord.xy) * side + 0.5, per_pixel = 1.0 / size;
    float farthest = 0.0;
    for (float y = 0.0; y < side; y++) {
        for (float x = 0.0; x < side; x++)
            farthest = max(farthest, textureLod(motion, (first + vec2(x, y)) * per_pixel, 0.0).z);
    }
    out_depth = vec4(farthest);
}
