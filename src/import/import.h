// Every format that Retake reads, as a take.
#pragma once

#include "base/places.h"
#include "import/mapping.h"
#include "take/take.h"

typedef struct {
    const char *const *stk_folders; // searched first for SuperTuxKart's data; NULL-ended, or NULL
    Mapping mapping;
    json_t *understood; // gets the keys of a mapping by which a table was read; or NULL
} ImportOptions;

// Where a file, and those that it names, may name others: beside it, and in SuperTuxKart's data.
// `stk_folders` is as in the options.
Places import_places(const char *path, const char *const *stk_folders);

// Writes the sources, the later ones as ghosts of the first, as one self-contained take.
bool import_write(const char *const *paths, size_t count, const ImportOptions *options, FILE *take,
                  Report *report);
// Opens the sources as one take. A lone take is opened in place; anything else is imported to a
// temporary file first. `report` must outlive the take.
Take *import_open(const char *const *paths, size_t count, const ImportOptions *options,
                  Report *report);
