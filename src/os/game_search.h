// Finding a game's folders among those of other installed programs. For os/data_folders.h.
#pragma once

#include "base/string_list.h"

// Appends the folders in `parent` whose names start with `name`, in any letter case. A name often
// ends in a version, so the highest comes first.
void game_search_in_folder(StringList *folders, const char *parent, const char *name);
// The same, in each library of the Steam that is installed in `steam_folder`.
void game_search_in_steam(StringList *folders, const char *steam_folder, const char *name);
