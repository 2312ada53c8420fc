// A map's .bsp file: its surfaces, lightmaps, light grid and fog volumes. Lengths are in the game's
// units and axes unless a comment says otherwise.
#pragma once

#include "import/quake3/records.h"
#include "model/model.h"

enum { BSP_LUMP_COUNT = 17, LIGHTMAP_SIDE = 128 };

// It owns its file.
typedef struct {
    Bytes file;
    ByteCursor lumps[BSP_LUMP_COUNT];
} Bsp;

// Takes the file, even on failure. Every surface is checked.
bool bsp_adopt_file(Bsp *bsp, Bytes file, Report *report);
void bsp_free(Bsp *bsp);

// Model 0 is the world, and the others are its movers.
typedef struct {
    Box bounds;
    uint32_t first_surface, surface_count;
} BspModel;

BspModel bsp_model(const Bsp *bsp, size_t index); // it has no surfaces if there is no such model

typedef struct {
    char shader[STORED_NAME_BYTES + 1];
    bool is_drawn, is_solid, takes_marks;
    int lightmap; // or -1 if the vertices' colours are its light
    uint32_t type, first_vertex, vertex_count, first_index, index_count, patch_width, patch_height;
} BspSurface;

BspSurface bsp_surface(const Bsp *bsp, size_t index);
// Replaces the vertices and indices of `mesh` with the surface's clockwise triangles, in Retake's
// axes and units.
void bsp_triangulate(const Bsp *bsp, const BspSurface *surface, Primitive *mesh);

size_t bsp_lightmap_count(const Bsp *bsp);
const uint8_t *bsp_lightmap(const Bsp *bsp, size_t index); // RGB, for bsp_light_color
// Stored light, as the game shows it in a window: sRGB from 0 to 1.
Vec3 bsp_light_color(const uint8_t stored[3]);

typedef struct {
    Vec3 origin, spacing;
    int counts[3];         // all 0 if the map has no grid
    const uint8_t *points; // X runs fastest. Each is ambient RGB, directed RGB and two angles
} BspLightGrid;

enum { LIGHT_GRID_POINT_BYTES = 8 };

BspLightGrid bsp_light_grid(const Bsp *bsp);

typedef struct {
    char shader[STORED_NAME_BYTES + 1];
    Box bounds;
} BspFog;

size_t bsp_fog_count(const Bsp *bsp);
BspFog bsp_fog(const Bsp *bsp, size_t index);
