// Low-poly models, which are built from simple shapes and given to the recorder as .glb files.
#pragma once

#include "game.h"

typedef enum {
    MATERIAL_MATTE,
    MATERIAL_UNLIT,
    MATERIAL_TRANSPARENT,
    MATERIAL_GLOSSY
} LowPolyMaterial;

typedef uint32_t HexColor; // sRGB, as 0xrrggbb

typedef struct {
    GameVector corners[3];
    GameVector linear_color; // red, green and blue
    LowPolyMaterial material;
    int bone;
    int index; // in the order of adding, which keeps a sort stable
} LowPolyTriangle;

enum { MAX_BONES = 16, NO_PARENT_BONE = -1, MAX_CONE_SIDES = 32 };

typedef struct {
    const char *name;
    int parent;          // an earlier bone, or NO_PARENT_BONE
    GameVector position; // in the model's space
} LowPolyBone;

// A bone's rotation from its rest pose, in degrees.
typedef struct {
    double yaw, pitch, roll;
} BoneAngles;

typedef struct {
    BoneAngles bones[MAX_BONES];
    GameVector root_offset; // moves the first bone
} LowPolyPose;

typedef struct {
    const char *name;
    double seconds;
    LowPolyPose (*pose_at)(double phase); // the phase goes from 0 to 1
} LowPolyAnimation;

// A model that is being built. All zeroes is an empty one.
typedef struct {
    // Each new shape is scaled by 1 + `extra_scale`, turned by `yaw` and moved to `origin`. It gets
    // this material, and follows this bone.
    GameVector origin;
    double yaw, extra_scale;
    LowPolyMaterial material;
    int bone;

    LowPolyTriangle *triangles;
    int triangle_count, triangle_capacity;
    const LowPolyBone *bones; // borrowed
    int bone_count;
    const LowPolyAnimation *animations; // borrowed
    int animation_count;
} LowPolyModel;

// Sets the origin, the yaw and the extra scale back to zero.
void reset_placement(LowPolyModel *model);

// Corners go anticlockwise. The shade of matte faces varies a little.
void add_triangle(LowPolyModel *model, GameVector a, GameVector b, GameVector c, HexColor color);
void add_quad(LowPolyModel *model, GameVector a, GameVector b, GameVector c, GameVector d,
              HexColor color);
void add_box(LowPolyModel *model, GameVector centre, GameVector size, HexColor color);
// Joins two upright rectangles that face along Z, given by their centres, widths and heights.
void add_tapered_box(LowPolyModel *model, GameVector back, RetakeVec2 back_size, GameVector front,
                     RetakeVec2 front_size, HexColor color);
// A cone or a prism, with a radius at each end, and at most MAX_CONE_SIDES sides.
void add_cone(LowPolyModel *model, GameVector from, GameVector to, double from_radius,
              double to_radius, int side_count, HexColor color);
// Each vertex is moved in or out at random, by up to `roughness` (0 to about 0.3) of the radius.
void add_ellipsoid(LowPolyModel *model, GameVector centre, GameVector radii, double roughness,
                   HexColor color);
// A flat ring that faces up.
void add_ring(LowPolyModel *model, GameVector centre, double inner_radius, double outer_radius,
              int side_count, HexColor color);

// Declares the model as an asset, and leaves `model` empty.
void declare_model(LowPolyModel *model, RetakeRecorder *recorder, const char *name);
