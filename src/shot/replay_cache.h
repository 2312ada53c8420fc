// The replays that a film is cut from, each opened once.
#pragma once

#include "import/import.h"
#include "io/input_files.h"
#include "scene/collision.h"
#include "shot/events.h"
#include "shot/presence.h"
#include "shot/result_cache.h"
#include "shot/shot.h"

// An open replay, with all that is derived from it alone.
typedef struct {
    StringList paths;       // of the recordings that play together
    InputFiles input_files; // those, and every model and image that they name
    json_t *mapping;        // the settings under `import` by which they were imported
    Take *take;
    Scene *scene;
    CollisionWorld *collision_world;
    EventIndex events;
    Presence presence;
    ResultCache *result_cache; // for results that depend on no clip's settings
} Replay;

// Whether both name the same files, in the same order.
bool replay_paths_equal(const StringList *a, const StringList *b);

// Set the first three members, and leave the rest zero. One cache can serve one shot after another.
typedef struct {
    ImportOptions import_options;
    Report *report;           // receives failures, and warnings of damage while a replay is open
    StringList default_paths; // for clips that name no replay; the cache owns them
    ARRAY(Replay *) replays;
    json_t *mapping;         // for the replays that are opened next; or NULL
    ResultCache *file_cache; // see replay_cache_files
} ReplayCache;

// A mapping is a shot's section `import`, which says how to read other programs' files. This sets
// the one by which later replays are opened. It must be valid, and the cache takes the caller's
// reference.
void replay_cache_adopt_mapping(ReplayCache *cache, json_t *mapping);

// The replay at `paths`, or at the default paths if `paths` is NULL or empty. The cache owns it.
// NULL on failure.
Replay *replay_cache_open(ReplayCache *cache, const StringList *paths);

// A take that another process has imported and opened.
typedef struct {
    const char *path;
    uint64_t size; // as rt_take_size gave it there
} ImportedTake;

// Like replay_cache_open, but opens `take` in place of the recordings.
Replay *replay_cache_open_imported(ReplayCache *cache, const StringList *paths,
                                   const ImportedTake *take);
// Holds what is read from the other files that shots name, such as music, from one shot to the
// next.
ResultCache *replay_cache_files(ReplayCache *cache);
void replay_cache_free(ReplayCache *cache);
