// Places a tile of the terrain. With distance its vertices slide towards the coarser tile that it
// is part of, so that neither cracks nor pops show between levels of detail.
#include "camera.glsl"

// These are the members of TerrainVertex, in src/render/terrain_mesh.c.
layout(location = 0) in vec2 offset;
layout(location = 1) in vec4 fine;   // the height, its slopes along x and z, and 1 on a runway
layout(location = 2) in vec4 coarse; // the same, as the coarser tile has them

layout(std140) uniform TerrainTileUniforms {
    vec3 corner; // at the level of the sea, in frame space
    float morph_start; // a distance
    vec2 corner_cell;  // where the corner is in the pattern
    float inverse_morph_length;
    float camera_clearance; // its height above the land nearby, which counts towards the distance
} tile;

out vec4 clip_change_and_depth; // as in mesh.vert
out vec4 land_shape;
out vec2 cell;

void main() {
    const float CELL_METRES = 10.0;
    float distance = length(vec3(tile.corner.xz + offset, tile.camera_clearance));
    land_shape = mix(fine, coarse,
                     clamp((distance - tile.morph_start) * tile.inverse_morph_length, 0.0, 1.0));
    vec4 point = vec4(tile.corner + vec3(offset.x, max(land_shape.x, 0.0), offset.y), 1.0);
    gl_Position = camera.to_clip * point;
    clip_change_and_depth =
        vec4((camera.to_clip_change * point).xyw, dot(camera.depth_plane, point));
    cell = tile.corner_cell + offset / CELL_METRES;
}
