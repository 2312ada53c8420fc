// Draws the default stage's terrain, as a quadtree of tiles that are built when they are first
// seen.
#pragma once

#include <glib.h>

#include "render/pass.h"

typedef struct TerrainTile TerrainTile;

// All zeroes is ready for terrain_mesh_cull.
typedef struct {
    GHashTable *tiles; // a set
    ARRAY(TerrainTile *) visible;
    GLuint index_buffer;
    double camera_clearance; // as in shaders/terrain.vert
} TerrainMesh;

// Chooses the tiles for a band. There are none unless the frame's stage has a terrain.
void terrain_mesh_cull(TerrainMesh *mesh, const RenderFrame *frame, const SweptFrustum *frustum);
// Writes surfaces, motion and depth to the bound G-buffer.
void terrain_mesh_draw(const TerrainMesh *mesh, const PassContext *pass);
void terrain_mesh_free(TerrainMesh *mesh);
