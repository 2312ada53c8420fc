// The table of settings, written out for people and for text editors.
#pragma once

#include "shot/settings.h"

void describe_as_page(FILE *stream); // Markdown
json_t *describe_as_schema(void);    // draft 7
// What holds where a shot says nothing, or NULL. Release it with json_decref.
json_t *describe_default(const Field *field);
// The title of the section that a field begins, or NULL.
const char *describe_section(const Field *field);
