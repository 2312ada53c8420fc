// Lists of what a view draws, and the order in which it is drawn.
#pragma once

#include "render/frustum.h"
#include "render/material_table.h"

// A run of a mesh's triangles, or of particles.
typedef struct {
    const MeshPart *part;             // NULL for particles
    const RenderMaterial *material;   // NULL for particles
    const MaterialOverride *override; // or NULL
    uint32_t first, count;            // of the mesh's indices, or of the particles' quads
    bool is_moving;                   // it needs a velocity of its own
    bool uses_frozen_camera;
    bool is_mirrored; // by its transform, which reverses the winding of its triangles
    bool is_meshlet;
    bool has_tangents; // which its normal map uses
    Topology topology;
    const MaterialTexture *particle_texture; // NULL for the sprite atlas
    int sort_layer;                          // of an opaque draw. Lower layers are drawn first
    double sort_depth;
    ScreenBounds bounds;
} Draw;

typedef ARRAY(Draw) DrawList;

// All zeroes is empty.
typedef struct {
    DrawList opaque, decals, transparent;
} DrawLists;

// Opaque draws go roughly from front to back, with few changes of state. Transparent draws go from
// back to front. Decals stay in the order in which they were declared, with fog volumes after them.
void draw_lists_sort(DrawLists *lists);
void draw_lists_clear(DrawLists *lists);
void draw_lists_free(DrawLists *lists);
// The bounds of the tiles that the list's draws can touch.
IntRect draw_list_tile_bounds(const DrawList *list);
