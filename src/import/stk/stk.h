// The parts of a SuperTuxKart import.
#pragma once

#include "import/draft.h"
#include "import/stk/art.h"
#include "import/stk/race.h"

// Stores the track as the model `level`, and its light and sky in the header.
bool stk_add_track(Draft *draft, const StkFolders *folders, const Race *race, const char *level,
                   Report *report);
void stk_add_sky(Draft *draft, Art *art, const Xml *scene);
void stk_add_items(Art *art, const Race *race, const Xml *scene);
Vec3 stk_position(const Xml *element); // in the game's axes
bool stk_is_night(const StkFolders *folders, const Race *race, Report *report);

// Places on a kart, in its own space.
typedef struct {
    Vec3 exhausts[2];
    Vec3 rear_tyres[2]; // where they touch the road
} KartPlaces;

// Adds flames, sparks, smoke and skid marks, as entities that exist while the recorded flags hold.
void stk_add_effects(Draft *draft, const Kart *kart, const KartPlaces *places);
// Adds a kart and its wheels as entities, and returns the kart's.
int stk_add_kart(Draft *draft, const StkFolders *folders, const Kart *kart, bool has_headlight,
                 Report *report);
// Adds the driver's inputs, and the events and trauma that the kart's motion implies.
void stk_add_driving(Draft *draft, const Kart *kart, int entity);
// Whether the kart was put back on the track between two states.
bool stk_was_rescued(const KartState *before, const KartState *after);
