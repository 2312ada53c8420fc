// Squares of the picture. They are points, as a software rasteriser shades the diagonal of two
// triangles twice.
layout(location = 0) in vec4 square; // its middle, its side, and a value

uniform vec2 viewport; // the picture's size, rounded up to whole tiles

flat out float square_value;

void main() {
    gl_Position = vec4(2.0 * square.xy / viewport - 1.0, 0.0, 1.0);
    gl_PointSize = square.z;
    square_value = square.w;
}
