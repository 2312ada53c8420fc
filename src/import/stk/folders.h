// Finds where SuperTuxKart keeps its data and the user's add-ons, and the files in those folders.
#pragma once

#include "io/allowed_paths.h"

typedef struct {
    // Each may hold tracks/, karts/, library/, textures/, models/ and gfx/. Earlier ones win.
    StringList roots;
    PathSet allowed_paths; // where the game's files may be read from
} StkFolders;

// `user_folders` are searched first. That list ends with NULL, or is NULL. Fails if one of them is
// not a folder.
bool stk_folders_find(StkFolders *folders, const char *const *user_folders, const char *replay_path,
                      Report *report);
void stk_folders_free(StkFolders *folders);

// These two return the path of an existing file or folder, for free(), or else NULL. A `name` that
// would lead out of its folder is never found.
char *stk_find_in_folder(const char *folder, const char *name);
// Looks in the same subfolder of each root.
char *stk_find_in_roots(const StkFolders *folders, const char *subfolder, const char *name);
// The names of the folders in the same subfolder of each root, in order.
StringList stk_list_in_roots(const StkFolders *folders, const char *subfolder);
