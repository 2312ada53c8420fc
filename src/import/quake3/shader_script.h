// The game's shader scripts, each of which describes a material as stages.
#pragma once

#include "base/names.h"
#include "import/quake3/game_files.h"
#include "model/stages.h"

// Every script's text, by the name of its shader. All zeroes is empty.
typedef struct {
    ARRAY(Bytes) files;
    ARRAY(const char *) bodies; // each starts after its opening brace
    NameMap body_indices;
} ShaderLibrary;

void shader_library_init(ShaderLibrary *library, QuakeFiles *files, Report *report);
// Adds the shaders of one file, unless the library has their names already.
void shader_library_adopt_text(ShaderLibrary *library, Bytes text);
void shader_library_free(ShaderLibrary *library);

enum { QUAKE_NAME_SIZE = 128 };

#define LIGHTMAP_IMAGE_NAME "$lightmap"

// What a script says of a stage that a Stage does not hold.
typedef struct {
    char image_names[MAX_STAGE_FRAMES][QUAKE_NAME_SIZE];
    bool is_clamped, writes_depth, needs_equal_depth;
} ScriptStage;

// A script in Retake's axes and units. Its images are not yet loaded.
typedef struct {
    StagedShading shading;
    ScriptStage stages[MAX_STAGES];
    char sky_box_name[QUAKE_NAME_SIZE]; // or ""
    bool is_double_sided, shows_back_side;
    bool is_decal;       // it is drawn over a surface in the same plane
    bool is_portal;      // a mirror, or a view of another place
    Vec3 fog_color;      // sRGB
    double fog_distance; // metres; 0 if it is no fog
} ShaderScript;

// Returns false if the library has no shader of that name. Any extension on the name is ignored.
bool shader_library_parse(const ShaderLibrary *library, const char *name, ShaderScript *script);
// A name in its usual form and without its extension, for free().
char *quake_name_stem(const char *name);
