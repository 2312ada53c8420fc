// The replays that a film is cut from, each opened once.
#pragma once

#include "base/inputs.h"
#include "import/import.h"
#include "scene/solids.h"
#include "shot/events.h"
#include "shot/memo.h"
#include "shot/shot.h"

typedef struct {
    Paths paths;       // that play together
    InputFiles inputs; // those, and every model and picture that they led to
    json_t *mapping;   // by which they were imported
    Take *take;
    Scene *scene;
    Solids *solids;
    Events events;
    Memo *memo; // for what depends on the replay alone
} Reel;

// Set the first three, and leave the rest zero. They can serve one shot after another.
typedef struct {
    ImportOptions import;
    Report *report; // hears of failures, and of damage for as long as they are open
    Paths usual;    // for clips that name no replay
    ARRAY(Reel *) open;
    json_t *mapping;
} Reels;

// Replays are from now on opened by these valid keys of `import`. Takes the caller's reference.
void reels_map(Reels *reels, json_t *mapping);

// With no paths, the usual one. NULL on failure.
Reel *reels_open(Reels *reels, const Paths *paths);
// The same, when they have been imported already, as the take at `imported`.
Reel *reels_open_imported(Reels *reels, const Paths *paths, const char *imported);
void reels_free(Reels *reels);
