// The landscape that the example games share: its light, its ground and what grows there.
#pragma once

#include "sculpt.h"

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
RetakeRecording afternoon(const char *path, const RetakeShake *shake, const char *subject);

typedef struct {
    Vec low, high;                        // its corners
    double (*height)(double x, double z); // of the ground
    double (*clearance)(Vec at);          // metres outside the place where the game is played
} Land;

// Gentle hills, from 0 to 1.
double hills(double x, double z);
void sculpt_ground(Sculpt *sculpt, Land land, double cell);
// Trees and rocks where there is room, and grass and flowers along the edge of play.
void sculpt_growth(Sculpt *sculpt, Land land, int trees, int tufts);
// A plain, mountains and clouds.
void sculpt_horizon(Sculpt *sculpt, Vec centre, double radius);
void sculpt_banner(Sculpt *sculpt, Vec at, double yaw, Color color);
