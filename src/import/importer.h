// What each format's module provides to the table in import.c.
#pragma once

#include "import/draft.h"
#include "import/import.h"

typedef struct {
    const char *path;
    const ImportOptions *options;
    const char *loaded_level; // brought by an earlier source, so not worth loading again; or NULL
} Source;

// `start` is the file's first bytes, with a zero after them.
typedef bool Recogniser(const char *start, size_t size);
// Fills an empty draft. A failure names the file.
typedef bool Importer(const Source *source, Draft *draft, Report *report);

Recogniser log_recognise, stk_recognise, gltf_recognise, acmi_recognise, table_recognise;
Importer log_import, stk_import, gltf_import, acmi_import, table_import;

#define NOT_A_REPLAY                                                                               \
    "not a replay; expected a take, a log (JSON lines in UTF-8), a glTF scene, a table of "        \
    "positions, a Tacview flight, a camera file or a SuperTuxKart replay"
