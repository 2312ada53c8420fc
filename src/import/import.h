// Every format that Retake reads, as a take.
#pragma once

#include "base/string_list.h"
#include "import/game_folders.h"
#include "import/mapping.h"
#include "take/take.h"

typedef struct {
    ImportMapping mapping;
    json_t *resolved_mapping; // gets the keys of a mapping by which a table was read; or NULL
    GameFolders game_folders;
    bool may_lack_level; // nothing will be drawn or stored, so a game's missing level is only a
                         // warning
} ImportOptions;

// Writes the sources, the later ones as ghosts of the first, as one self-contained take.
bool import_write_take(const char *const *paths, size_t count, const ImportOptions *options,
                       FILE *take, Report *report);
// Opens the sources as one take. A lone take is opened in place; anything else is imported to a
// temporary file first. `report` must outlive the take.
Take *import_open_take(const char *const *paths, size_t count, const ImportOptions *options,
                       Report *report);

// The names of the installed game's models that `import.models` may give to a replay's entities, in
// order. Most formats have none.
StringList import_game_model_names(const char *replay_path, const ImportOptions *options);
