// Low-poly models, made from code and handed to the recorder as .glb files.
#pragma once

#include "game.h"

typedef enum {
    MATERIAL_MATTE,
    MATERIAL_UNLIT,
    MATERIAL_TRANSPARENT,
    MATERIAL_GLOSSY
} LowPolyMaterial;
typedef uint32_t HexColor; // 0xrrggbb

typedef struct {
    GameVector corners[3];
    GameVector linear_color; // its colour, linear
    LowPolyMaterial material;
    int bone, index;
} LowPolyTriangle;

enum { MAX_BONES = 16, MOST_CLIPS = 12 };

typedef struct {
    const char *name;
    int parent;          // an earlier bone, or -1
    GameVector position; // in the model's space
} LowPolyBone;

typedef struct {
    GameVector angles[MAX_BONES]; // yaw, pitch and roll
    GameVector root_offset;       // of the first bone
} LowPolyPose;

typedef struct {
    const char *name;
    double seconds;
    LowPolyPose (*pose_at)(double phase); // from 0 to 1
} LowPolyAnimation;

// All zeroes is an empty model.
typedef struct {
    // The next shapes are turned by `yaw`, enlarged by `growth` (0 is as they are), and put `at`.
    GameVector origin;
    double yaw, extra_scale;
    LowPolyMaterial material;
    int bone;

    LowPolyTriangle *triangles;
    int triangle_count, triangle_capacity;
    const LowPolyBone *bones;
    int bone_count;
    const LowPolyAnimation *animations;
    int animation_count;
} LowPolyModel;

// Corners go anticlockwise. Each facet's shade varies a little.
void add_triangle(LowPolyModel *sculpt, GameVector a, GameVector b, GameVector c, HexColor color);
void add_quad(LowPolyModel *sculpt, GameVector a, GameVector b, GameVector c, GameVector d,
              HexColor color);
void add_box(LowPolyModel *sculpt, GameVector centre, GameVector size, HexColor color);
// Joins two upright rectangles that face along Z, given by their centres, widths and heights.
void add_tapered_box(LowPolyModel *sculpt, GameVector back, RetakeVec2 back_size, GameVector front,
                     RetakeVec2 front_size, HexColor color);
// A prism or a cone, with a radius at each end.
void add_cone(LowPolyModel *sculpt, GameVector from, GameVector to, double from_radius,
              double to_radius, int sides, HexColor color);
// A ball with `roughness` (0 to about 0.3) of its radius in dents.
void add_ellipsoid(LowPolyModel *sculpt, GameVector centre, GameVector radii, double roughness,
                   HexColor color);
// A flat ring that faces up.
void add_ring(LowPolyModel *sculpt, GameVector centre, double inner, double outer, int sides,
              HexColor color);

// Declares the model as an asset, and leaves `sculpt` empty.
void declare_model(LowPolyModel *sculpt, RetakeRecorder *recorder, const char *name);
