// Where SuperTuxKart keeps its data and the user's add-ons.
#pragma once

#include "io/allowed_paths.h"

typedef struct {
    ARRAY(char *) roots; // each may hold tracks/, karts/, library/ and textures/. Earlier ones win
    PathSet places;      // in which their files must lie
} StkFolders;

// `given` is NULL-ended, or NULL. Fails if one of those is not a folder.
bool stk_folders_find(StkFolders *folders, const char *const *given, const char *replay_path,
                      Report *report);
void stk_folders_free(StkFolders *folders);
// "<folder>/<inside>/<name>" in the first folder where that exists. For free(); NULL if in none.
char *stk_locate(const StkFolders *folders, const char *inside, const char *name);
// "<folder>/<name>" if that exists, and `name` stays within the folder. For free(); else NULL.
char *stk_locate_in(const char *folder, const char *name);
