// A figure: the entities that show one character on one player or corpse.
#pragma once

#include "import/quake3/character.h"
#include "import/quake3/posture.h"

// The animation that a part is playing.
typedef struct {
    int value;      // as the state has it
    double seconds; // since it began
} PartPlayback;

// A weapon's muzzle flash, on a figure or in the view. All zeroes has shown none.
typedef struct {
    int parent;
    int entities[WEAPON_COUNT];
    bool gives_light;
} MuzzleFlashes;

struct Figure {
    Character *character;
    int root, parts[ANIMATED_PART_COUNT], head, weapon, shadow, flag, quad_light;
    int head_assets[SHELL_COUNT]; // -1 until it is asked for
    MuzzleFlashes flashes;
    // These are as of its latest frame.
    Posture posture;
    PartPlayback playbacks[ANIMATED_PART_COUNT];
};

// The figure of a client's character on an entity, which is added if it is new. NULL if there is no
// character.
Figure *figure_find(QuakeImport *import, int root, int client, int snapshot);

typedef struct {
    int snapshot;
    const PlayerFrame *frame;
    const PlayerFrame *previous; // NULL if the figure appears in this frame, or teleports to it
    bool is_near_fade;           // this frame or one beside it is not opaque
    double pain_roll_degrees;
} FigureFrame;

// Returns where its muzzle is, or zero if it holds no weapon.
Vec3 figure_add_frame(QuakeImport *import, Figure *figure, const FigureFrame *input);
void figure_end(QuakeImport *import, Figure *figure, double time);

// Shows the flashes of a client's shots at a snapshot. Later calls are for later snapshots.
void muzzle_flashes_add(QuakeImport *import, MuzzleFlashes *flashes, int client, int snapshot);
