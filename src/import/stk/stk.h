// The steps of importing a SuperTuxKart race. stk.c calls them.
#pragma once

#include "import/stk/axes.h"
#include "import/stk/model_builder.h"
#include "import/stk/race.h"
#include "import/take_builder.h"

// Stores the race's track as a model named `level_name`, and its light and sky in the header.
bool stk_add_track(TakeBuilder *take, const StkFolders *folders, const StkRace *race,
                   const char *level_name, Report *report);
bool stk_track_is_at_night(const StkFolders *folders, const StkRace *race, Report *report);
// In the next two, `scene_xml` is the root of the track's scene.xml.
// Stores the track's sky box, or else its background colour.
void stk_add_sky(TakeBuilder *take, StkModelBuilder *builder, const XmlElement *scene_xml);
// Adds nitro, bananas and gift boxes to a model that has the track's ground already.
void stk_add_items(StkModelBuilder *builder, const StkRace *race, const XmlElement *scene_xml);
// The position of an element of scene.xml, in the game's axes.
Vec3 stk_read_position(const XmlElement *element);

// Adds a kart, its wheels and its effects as entities, and returns the kart's entity.
int stk_add_kart(TakeBuilder *take, const StkFolders *folders, const StkKart *kart,
                 bool has_headlight, Report *report);
// Adds the driver's inputs, and the events and the trauma (camera shake) that the kart's states
// imply.
void stk_add_inputs_and_events(TakeBuilder *take, const StkKart *kart, int kart_entity);

enum { KART_SIDE_RIGHT, KART_SIDE_LEFT, KART_SIDE_COUNT };

// Where a kart's effects start, in the kart's space.
typedef struct {
    Vec3 exhausts[KART_SIDE_COUNT];
    Vec3 rear_tyres[KART_SIDE_COUNT]; // where they touch the road
} KartEffectOrigins;

// Adds flames, sparks, smoke and skid marks, as entities that exist while the kart shows them.
void stk_add_effects(TakeBuilder *take, const StkKart *kart, const KartEffectOrigins *origins);
