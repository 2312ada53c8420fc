// The landscape that the example games share: its colours, its light, its ground and its plants.
#pragma once

#include "low_poly.h"

// The palette. Each is a HexColor.
enum {
    GRASS = 0x86b354,
    MEADOW = 0x9dbf58,
    SAND = 0xdcb582,
    STONE = 0xb9b2ab,
    SLATE = 0x7d8196,
    WOOD = 0x8d5f3c,
    CREAM = 0xf7eeda,
    CORAL = 0xf0604a,
    GOLD = 0xffc440,
    TEAL = 0x23b5b0,
    INK = 0x30324a,
    WHITE = 0xffffff,
};

// Describes a recording of the asset "level.glb" in late afternoon light. `subject` names the
// entity that is filmed by default.
RetakeRecording afternoon_recording(const char *path, const RetakeShake *shake,
                                    const char *subject);

typedef struct {
    GameVector min, max;                  // opposite corners; their heights are ignored
    double (*height)(double x, double z); // of the ground
    // How far a point lies outside the area where the game is played.
    double (*clearance)(GameVector point);
} Terrain;

// The height of gentle hills at a point, from 0 to 1.
double hill_height(double x, double z);
void landscape_add_ground(LowPolyModel *model, const Terrain *terrain, double cell_size);
// Scatters trees and rocks away from the play area, and tufts of grass along its edge.
void landscape_add_vegetation(LowPolyModel *model, const Terrain *terrain, int tree_count,
                              int tuft_count);
// Adds a plain, with mountains from about `radius` on, and clouds.
void landscape_add_horizon(LowPolyModel *model, GameVector centre, double radius);
void landscape_add_banner(LowPolyModel *model, GameVector position, double yaw, HexColor color);
