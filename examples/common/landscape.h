// The landscape that the example games share: its light, its ground and what grows there.
#pragma once

#include "low_poly.h"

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
};

// A recording of `level.glb` in late afternoon light.
RetakeRecording afternoon_recording(const char *path, const RetakeShake *shake,
                                    const char *subject);

typedef struct {
    GameVector min, max;                  // its corners
    double (*height)(double x, double z); // of the ground
    double (*clearance)(GameVector at);   // metres outside the place where the game is played
} Terrain;

// Gentle hills, from 0 to 1.
double hill_height(double x, double z);
void landscape_add_ground(LowPolyModel *sculpt, Terrain land, double cell);
// Trees and rocks where there is room, and grass and flowers along the edge of play.
void landscape_add_vegetation(LowPolyModel *sculpt, Terrain land, int trees, int tufts);
// A plain, mountains and clouds.
void landscape_add_horizon(LowPolyModel *sculpt, GameVector centre, double radius);
void landscape_add_banner(LowPolyModel *sculpt, GameVector at, double yaw, HexColor color);
