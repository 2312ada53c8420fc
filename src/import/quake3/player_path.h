// Where a player or a corpse is at each snapshot, including those from which it is missing for a
// moment.
#pragma once

#include "import/quake3/quake3.h"

typedef struct {
    const QuakeEntityState *state; // the nearest that the demo holds; NULL where nothing is shown
    Vec3 origin, velocity, angles;
    double opacity;
    bool is_known; // the snapshot holds it
    bool is_teleport;
} PlayerFrame;

// Fills a frame for each of the segment's snapshots. Returns false if the entity is never a player
// or a corpse.
bool player_path_build(const QuakeImport *import, int entity, PlayerFrame *frames);

// The angles `weight` of the way between two, the short way round.
Vec3 quake_blend_angles(Vec3 from, Vec3 to, double weight);
