// Reading a file that holds one JSON object.
#pragma once

#include "base/json.h"

// Parses the file as rt_json_parse does, after any byte order mark. Returns a new reference, or
// NULL on failure, which names the file.
json_t *json_file_load(const char *path, Report *report);
