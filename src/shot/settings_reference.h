// The table of settings, written out for people and for text editors.
#pragma once

#include "shot/settings.h"

// Writes docs/settings.md.
void settings_write_markdown(FILE *stream);
// A JSON Schema (draft 7) for shots. Release it with json_decref.
json_t *settings_json_schema(void);
// What holds where a shot says nothing, or NULL if nothing does. Release it with json_decref.
json_t *setting_default_json(const Setting *setting);
// The title of the section that begins with this setting, or NULL.
const char *setting_section_title(const Setting *setting);
