// The game's sounds, from its own files: a kart's engine and skids, and a track's emitters.
//
// A sound whose file cannot be read is left out with a warning. Data with no sfx folder is silent.
#pragma once

#include "import/stk/stk.h"

typedef struct {
    TakeBuilder *take;
    const StkFolders *folders;
    Report *report;
} StkSounds;

// The game gives a sound `volume / (1 + rolloff * (distance - 1))`.
typedef struct {
    const char *file_name; // in the game's sfx folder
    double volume, rolloff;
} StkSound;

// With HEADER_ITEM for the entity, it is heard everywhere.
void stk_add_one_shot(const StkSounds *sounds, double time, StkSound sound, int entity);

typedef struct {
    bool is_small;
    double top_speed_factor; // of the kart's class of weight
} KartEngine;

KartEngine stk_read_engine(const XmlElement *kart_xml);
// Adds the engine, the skids and the nitro.
void stk_add_kart_loops(const StkSounds *sounds, const StkKart *kart, int entity, KartEngine engine,
                        int difficulty);
// Adds an object of the type "sfx-emitter". `folder` is the one that is searched first.
void stk_add_sound_emitter(const StkSounds *sounds, const StkRace *race, const char *folder,
                           const XmlElement *emitter, Vec3 position);
// Adds the starting signal, and the rain if the take's header has any.
void stk_add_race_sounds(const StkSounds *sounds, const StkRace *race);
