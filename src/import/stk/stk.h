// The parts of a SuperTuxKart import.
#pragma once

#include "import/stk/model_builder.h"
#include "import/stk/race.h"
#include "import/take_builder.h"

// Stores the track as the model `level`, and its light and sky in the header.
bool stk_add_track(TakeBuilder *draft, const StkFolders *folders, const StkRace *race,
                   const char *level, Report *report);
void stk_add_sky(TakeBuilder *draft, StkModelBuilder *art, const XmlElement *scene);
void stk_add_items(StkModelBuilder *art, const StkRace *race, const XmlElement *scene);
Vec3 stk_position(const XmlElement *element); // in the game's axes
bool stk_is_night(const StkFolders *folders, const StkRace *race, Report *report);

// Places on a kart, in its own space.
typedef struct {
    Vec3 exhausts[2];
    Vec3 rear_tyres[2]; // where they touch the road
} KartPlaces;

// Adds flames, sparks, smoke and skid marks, as entities that exist while the recorded flags hold.
void stk_add_effects(TakeBuilder *draft, const StkKart *kart, const KartPlaces *places);
// Adds a kart and its wheels as entities, and returns the kart's.
int stk_add_kart(TakeBuilder *draft, const StkFolders *folders, const StkKart *kart,
                 bool has_headlight, Report *report);
// Adds the driver's inputs, and the events and trauma that the kart's motion implies.
void stk_add_driving(TakeBuilder *draft, const StkKart *kart, int entity);
// Whether the kart was put back on the track between two states.
bool stk_was_rescued(const KartState *before, const KartState *after);
