// How the stand-in models are described: as tables of lofted parts. A loft is a surface through a
// row of cross-sections. Lengths are in metres, and +X is to the left.
#pragma once

#include "model/loft.h"
#include "model/stand_ins.h"

typedef enum {
    PAINT,
    PALE,
    GREY,
    METAL,
    DARK,
    GLASS,
    FIRE,
    STAND_IN_MATERIAL_COUNT
} StandInMaterial;

typedef struct {
    StandInMaterial material;
    bool is_mirrored; // it has a second copy, reflected in X
    Loft loft;
    NodeDrive drive;
    Vec3 pivot; // about which the drive turns or shrinks it
} StandInPart;

typedef struct {
    EffectKind kind;
    MotionCue cue;
    Vec3 position; // it has a second copy, reflected in X, unless it is on the centre line
    double size, seconds;
} StandInEffect;

enum { MAX_STAND_IN_EFFECTS = 3 };

typedef struct {
    const StandInPart *parts;
    size_t part_count;
    StandInEffect effects[MAX_STAND_IN_EFFECTS]; // one with no size ends the list
} StandInDesign;

// A part's material, axis and profile, and then its sections: x, y, z, half width and half height.
// clang-format off
#define LOFT(mirrored, part_material, loft_axis, loft_profile, ...) \
    .material = (part_material), .is_mirrored = (mirrored), \
    .loft = {.axis = LOFT_##loft_axis, .profile = LOFT_##loft_profile, .sections = {__VA_ARGS__}}
#define SINGLE(...) {LOFT(false, __VA_ARGS__)}
#define PAIR(...) {LOFT(true, __VA_ARGS__)}
#define PARTS(part_array) .parts = (part_array), .part_count = COUNT_OF(part_array)
// clang-format on

// Each of these has no parts for a kind that the other describes.
StandInDesign aircraft_design(StandIn kind, JetForm jet_form);
StandInDesign surface_design(StandIn kind);
