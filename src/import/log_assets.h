// Loads the models, pictures and sounds that a log names into its take.
#pragma once

#include "import/take_builder.h"
#include "io/path_set.h"

typedef struct {
    const char *log_path;
    TakeBuilder *builder;
    Report *report;
    PathSet folders;         // where the files may be
    NameMap unusable_sounds; // the set of names that have been warned of
} LogAssets;

void log_assets_init(LogAssets *assets, const char *log_path, TakeBuilder *builder, Report *report);
void log_assets_free(LogAssets *assets);

// Loads the model or picture that the property `key` names, unless it is loaded already.
bool log_assets_load(LogAssets *assets, const char *key, const char *name);
// Fails only if the log may not name the file. One that is missing or is no sound gets a warning,
// and clears `*is_usable`.
bool log_assets_load_sound(LogAssets *assets, const char *name, bool *is_usable);
