// A game's pictures, models and scripts. Each is read once, when it is first asked for, and what is
// missing is noted.
#pragma once

#include "import/quake3/md3.h"
#include "import/quake3/shader_script.h"

// Start with `files` and `report` set, and the rest zero.
typedef struct {
    QuakeFiles *files; // owned
    Report *report;
    ShaderLibrary shaders;
    ARRAY(Bytes) images;
    NameMap image_indices;
    ARRAY(Md3 *) models;
    NameMap model_indices;
    StringList missing_names;
} QuakeArt;

void quake_art_free(QuakeArt *art);

// A PNG or JPEG file, which has no bytes if the picture is missing. The name's extension is only a
// hint.
ByteCursor quake_art_image(QuakeArt *art, const char *name);
// The picture of a shader's first stage, which is also copied to `stage`.
ByteCursor quake_art_first_stage(QuakeArt *art, const char *shader, Stage *stage);
bool quake_art_has_image(const QuakeArt *art, const char *name);
const Md3 *quake_art_model(QuakeArt *art, const char *name); // or NULL
// The same, for a model that need not exist.
const Md3 *quake_art_optional_model(QuakeArt *art, const char *name);

void quake_art_note_missing(QuakeArt *art, const char *name);
// Gives one warning for all that was missing.
void quake_art_warn_of_missing(const QuakeArt *art, const char *demo_path);
