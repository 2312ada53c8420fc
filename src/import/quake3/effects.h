// What the files that add effects share.
#pragma once

#include <retake/feel.h>

#include "import/quake3/quake3.h"

// A black picture whose alpha darkens a surface as the mark's shader does; or NO_ITEM (marks.c).
int quake_mark_asset(QuakeImport *import, const char *shader);
// `size` is in the game's units and axes.
void quake_put_decal(QuakeImport *import, int entity, int image, Vec3 size);
// Leaves the weapon's mark on a surface.
void quake_add_mark(QuakeImport *import, const QuakeWeapon *weapon, double time, Vec3 point,
                    Vec3 normal);

// Throws out the pieces of a body (gibs.c).
void quake_add_gibs(QuakeImport *import, double time, Vec3 origin, Vec3 velocity);
// As 0xRRGGBB. `key` is "c1" for the core and the flash, or "c2" for the spiral (beams.c).
double quake_rail_color(const QuakeImport *import, int client, int snapshot, const char *key);
// A rail's core and spiral (beams.c).
void quake_add_rail(QuakeImport *import, const DemoEvent *event);

// Shows a model from `time`, with its shaders' clock started afresh, and returns its entity.
// `is_new` is as for quake_pooled_entity. The caller ends it.
int quake_start_effect(QuakeImport *import, const char *name, int model, double time,
                       Transform pose, bool *is_new);

// From -1 to 1. The same arguments give the same number, so every import is alike.
static inline double quake_random(double time, Vec3 place, uint32_t index) {
    return retake_random(index, floor(1000 * time + vec_dot(place, (Vec3){7, 131, 1009})));
}

// The rotation that turns the game's X along a direction, with a roll that depends on the place.
static inline Quat quake_rotation_along(Vec3 direction, Vec3 place) {
    return quake_rotation(
        vec_add(quake_angles_along(direction), (Vec3){0, 0, 180 * quake_random(0, place, 0)}));
}
