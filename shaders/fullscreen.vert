// One triangle that covers the viewport, as far away as anything can be.
flat out float tile_weight; // so that this shader can take the place of tile.vert

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    tile_weight = 1.0;
}
