// A game's files, which are in .pk3 archives. docs/quake3.md gives the places and their order.
#pragma once

#include "base/bytes.h"
#include "base/string_list.h"

typedef struct QuakeFiles QuakeFiles;

typedef struct {
    const char *const *user_folders; // ends with NULL, or is NULL
    const char *demo_path;
    const char *mod;        // the folder that the server ran; or ""
    bool prefers_openarena; // over Quake III, where both have the map
    const char *map_path;   // within the archives
} QuakeFileSearch;

// Opens the archives of the game that has the map, or else of any that is installed. Fails only if
// a user's folder is not one. `report` must outlive the result, and is warned of damaged archives.
QuakeFiles *quake_files_open(const QuakeFileSearch *search, Report *report);
void quake_files_destroy(QuakeFiles *files);
bool quake_files_are_empty(const QuakeFiles *files);
bool quake_files_are_openarena(const QuakeFiles *files);
// The places that were searched, for a message and for free().
char *quake_files_describe_search(const QuakeFiles *files);

// In a name, letter case does not count, and "\" is "/". This gives its usual form, for free().
char *quake_normalise_name(const char *name);
bool quake_files_contain(const QuakeFiles *files, const char *name);
// Fills `content`, which must be empty, and puts an uncounted zero after it. Returns false if the
// file is absent or, after a warning, unreadable.
bool quake_files_read(QuakeFiles *files, const char *name, Bytes *content);
// The names with that prefix and suffix, from the strongest archive to the weakest.
StringList quake_files_list(const QuakeFiles *files, const char *prefix, const char *suffix);
