// Looping sounds, for the files that add what makes them.
#pragma once

#include "import/quake3/quake3.h"

// `name` is under sound/weapons/, and may be NULL for none.
void quake_add_weapon_loop(QuakeImport *import, int entity, const char *name, double start_time,
                           double end_time);
