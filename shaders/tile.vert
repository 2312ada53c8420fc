// Draws tiles, or smaller squares of the picture, as far away as anything can be.
#include "tile_sprite.glsl"

flat out float tile_weight;

void main() {
    gl_Position = vec4(sprite_ndc(), 0.0, 1.0);
    gl_PointSize = sprite_size;
    tile_weight = sprite_weight;
}
