// One triangle that covers the target, as far away as anything can be.
flat out float square_value; // so that it can stand for square.vert

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    square_value = 1.0;
}
