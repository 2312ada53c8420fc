// Low-poly models, made from code and handed to the recorder as .glb files.
#pragma once

#include "game.h"

typedef enum { MATT, GLOWING, GLASS, GLOSSY } Finish;
typedef uint32_t Color; // 0xrrggbb

typedef struct {
    Vec corners[3];
    Vec light; // its colour, linear
    Finish finish;
    int bone, number;
} Facet;

enum { MOST_BONES = 16, MOST_CLIPS = 12 };

typedef struct {
    const char *name;
    int parent; // an earlier bone, or -1
    Vec at;     // in the model's space
} Bone;

typedef struct {
    Vec angles[MOST_BONES]; // yaw, pitch and roll
    Vec shift;              // of the first bone
} Posture;

typedef struct {
    const char *name;
    double seconds;
    Posture (*posture)(double phase); // from 0 to 1
} Clip;

// All zeroes is an empty model.
typedef struct {
    // The next shapes are turned by `yaw`, enlarged by `growth` (0 is as they are), and put `at`.
    Vec at;
    double yaw, growth;
    Finish finish;
    int bone;

    Facet *facets;
    int facet_count, facet_room;
    const Bone *bones;
    int bone_count;
    const Clip *clips;
    int clip_count;
} Sculpt;

// Corners go anticlockwise. Each facet's shade varies a little.
void sculpt_triangle(Sculpt *sculpt, Vec a, Vec b, Vec c, Color color);
void sculpt_quad(Sculpt *sculpt, Vec a, Vec b, Vec c, Vec d, Color color);
void sculpt_box(Sculpt *sculpt, Vec centre, Vec size, Color color);
// Joins two upright rectangles that face along Z, given by their centres, widths and heights.
void sculpt_hull(Sculpt *sculpt, Vec back, RetakeVec2 back_size, Vec front, RetakeVec2 front_size,
                 Color color);
// A prism or a cone, with a radius at each end.
void sculpt_limb(Sculpt *sculpt, Vec from, Vec to, double from_radius, double to_radius, int sides,
                 Color color);
// A ball with `roughness` (0 to about 0.3) of its radius in dents.
void sculpt_blob(Sculpt *sculpt, Vec centre, Vec radii, double roughness, Color color);
// A flat ring that faces up.
void sculpt_ring(Sculpt *sculpt, Vec centre, double inner, double outer, int sides, Color color);

// Declares the model as an asset, and leaves `sculpt` empty.
void sculpt_declare(Sculpt *sculpt, RetakeRecorder *recorder, const char *name);
