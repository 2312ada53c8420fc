// What each format's module provides to the table in import.c.
#pragma once

#include "import/import.h"
#include "import/take_builder.h"

typedef struct {
    const char *path;
    const ImportOptions *options;
    // The level that an earlier source brought, which is not worth loading again; or NULL.
    const char *loaded_level;
} ImportSource;

// `start` is the file's first bytes, with a zero after them.
typedef bool FormatRecogniser(const char *start, size_t size);
// Fills an empty builder, which the caller frees even after a failure. A failure names the file.
typedef bool Importer(const ImportSource *source, TakeBuilder *builder, Report *report);

FormatRecogniser log_recognise, stk_recognise, quake3_recognise, gltf_recognise, acmi_recognise,
    table_recognise;
Importer log_import, stk_import, quake3_import, gltf_import, acmi_import, table_import;

// A demo that is damaged, or of another version, is known by its name, so that the message can say
// that.
bool quake3_has_extension(const char *path);
// A .chan is bare numbers, so only its name tells it from a table.
bool camera_file_recognise(const char *path, const char *start);
// The builder may hold other recordings. The file becomes their camera, from their start.
Importer camera_file_import;

#define NOT_A_REPLAY_MESSAGE                                                                       \
    "not a replay; expected a take, a log (JSON lines in UTF-8), a glTF scene, a table of "        \
    "positions, a Tacview flight, a camera file, a SuperTuxKart replay or a Quake III demo"
