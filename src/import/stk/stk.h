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
// In the next four, `scene_xml` is the root of the track's scene.xml.
// Stores the track's light, fog, weather and sky, and the game's tone curve.
void stk_add_look(TakeBuilder *take, StkModelBuilder *builder, const XmlElement *scene_xml);
void stk_add_ambient_light(Bytes *header, StkModelBuilder *builder, const XmlElement *scene_xml);
// Stores the track's sky box, or else its background colour.
void stk_add_sky(TakeBuilder *take, StkModelBuilder *builder, const XmlElement *scene_xml);
// Adds nitro, bananas and gift boxes to a model that has the track's ground already.
// The sounds of their being taken go to `take`.
void stk_add_items(TakeBuilder *take, StkModelBuilder *builder, const StkRace *race,
                   const XmlElement *scene_xml);
// The position of an element of scene.xml, in the game's axes.
Vec3 stk_read_position(const XmlElement *element);
// Gives a node the effect of a <particle-emitter>. Returns false if that emits nothing by itself.
bool stk_read_emitter(StkModelBuilder *builder, const char *folder, const XmlElement *emitter,
                      Node *node);

void stk_put_color(Bytes *properties, const char *key, Vec3 linear);
Vec3 stk_read_light_color(const XmlElement *element, const char *attribute, Vec3 fallback);
// "Energy" is the game's measure of a lamp's strength. The range is in metres.
Light stk_lamp(Vec3 color, double energy, double range);

// What all the karts of a race are loaded with.
typedef struct {
    const StkFolders *folders;
    bool is_night;
    int difficulty;       // as in StkRace
    const json_t *models; // ImportMapping's, which may name another kart for one; or NULL
    Report *report;
} KartOptions;

// Adds a kart, its wheels and its effects as entities, and its loops. Returns the kart's entity.
int stk_add_kart(TakeBuilder *take, const StkKart *kart, const KartOptions *options);
// Adds the driver's inputs, and the events, sounds and trauma (camera shake) that the kart's states
// imply.
void stk_add_inputs_and_events(TakeBuilder *take, const StkKart *kart, int kart_entity,
                               const KartOptions *options);

enum { KART_SIDE_RIGHT, KART_SIDE_LEFT, KART_SIDE_COUNT };

// Also stores the model, as an asset named after the entity.
int stk_declare_model_entity(TakeBuilder *take, const char *name, const Model *model);

// Where a kart's effects start, in the kart's space.
typedef struct {
    Vec3 exhausts[KART_SIDE_COUNT];
    Vec3 rear_tyres[KART_SIDE_COUNT]; // where they touch the road
} KartEffectOrigins;

// Adds flames, sparks, smoke, skid marks and lamps, as entities that exist while the kart shows
// them.
void stk_add_effects(TakeBuilder *take, const StkKart *kart, const KartEffectOrigins *origins);
