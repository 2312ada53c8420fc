// Made-up hills and coast for the default stage. The land stays below every recorded path, meets
// those that touch down or drive, and leaves sea round ships.
#pragma once

#include "scene/scene.h"

// No hill is higher above the sea, unless something stands on it.
#define TERRAIN_MAX_HILL_METRES 1900.0

typedef struct Terrain Terrain;

Terrain *terrain_create(const Scene *scene, double sea_level);
void terrain_destroy(Terrain *terrain);

// A square of points, with rows along +X.
typedef struct {
    double first_x, first_z, spacing;
    int side; // points
} TerrainGrid;

typedef struct {
    double height;      // above the sea, and so negative under it
    double runway_mask; // from 0 to 1: how near it is to where aircraft roll
} TerrainPoint;

void terrain_sample(const Terrain *terrain, TerrainGrid grid, TerrainPoint *points);
// An upper bound on the heights.
double terrain_max_height(const Terrain *terrain);
