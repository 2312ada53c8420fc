// The replays that a film is cut from, each opened once.
#pragma once

#include "import/import.h"
#include "io/input_files.h"
#include "scene/collision.h"
#include "shot/events.h"
#include "shot/result_cache.h"
#include "shot/shot.h"

typedef struct {
    StringList paths;       // that play together
    InputFiles input_files; // those, and every model and picture that they led to
    json_t *mapping;        // by which they were imported
    Take *take;
    Scene *scene;
    CollisionWorld *solids;
    EventIndex events;
    ResultCache *result_cache; // for what depends on the replay alone
} Replay;

// Set the first three, and leave the rest zero. They can serve one shot after another.
typedef struct {
    ImportOptions import_options;
    Report *report;           // hears of failures, and of damage for as long as they are open
    StringList default_paths; // for clips that name no replay
    ARRAY(Replay *) replays;
    json_t *mapping;
} ReplayCache;

// Replays are from now on opened by these valid keys of `import`. Takes the caller's reference.
void replay_cache_adopt_mapping(ReplayCache *reels, json_t *mapping);

// With no paths, the usual one. NULL on failure.
Replay *replay_cache_open(ReplayCache *reels, const StringList *paths);
// The same, when they have been imported already, as the take at `imported`.
Replay *replay_cache_open_imported(ReplayCache *reels, const StringList *paths,
                                   const char *imported);
void replay_cache_free(ReplayCache *reels);
