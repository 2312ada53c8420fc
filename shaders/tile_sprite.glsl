// The vertex inputs for drawing squares of the picture. Each square is a point sprite, because a
// software rasteriser shades the diagonal between two triangles twice.

// The locations are those of SpriteAttribute, in src/render/tile_region.c.
layout(location = 0) in vec2 sprite_centre; // pixels
layout(location = 1) in float sprite_size;  // pixels
layout(location = 2) in float sprite_weight;

layout(std140) uniform TileSpriteUniforms {
    vec2 viewport_size; // rounded up to whole tiles
} sprites;

vec2 sprite_ndc() {
    return 2.0 * sprite_centre / sprites.viewport_size - 1.0;
}
