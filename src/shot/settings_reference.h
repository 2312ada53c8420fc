// The table of settings, written out for people and for text editors.
#pragma once

#include "shot/settings.h"

void settings_write_markdown(FILE *stream); // Markdown
json_t *settings_json_schema(void);         // draft 7
// What holds where a shot says nothing, or NULL. Release it with json_decref.
json_t *setting_default_json(const Setting *field);
// The title of the section that a field begins, or NULL.
const char *setting_section_title(const Setting *field);
