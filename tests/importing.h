// For the tests of imported formats.
#pragma once

#include "skinned_model.h"
#include "support.h"

extern char import_messages[]; // what the last import printed

// Each imports to "a.take" with the program. The take is valid until the next call.
Take *import_and_open(const char *path, const char *options);
#define import_table(options) import_and_open("a.csv", options)
Vec3 entity_forward_at(Take *take, const char *entity, double time);
double input_value_at(Take *take, const char *input, double time);
const char *entity_text_prop(Take *take, const char *entity, const char *key);
