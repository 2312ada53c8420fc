// What the tests of imported formats share: importing a file, and asking about the result.
#pragma once

#include "skinned_model.h"
#include "support.h"

// At 60 degrees north or south, a thousandth of a degree is this many metres north, and east.
#define MILLIDEGREE_NORTH 111.412
#define MILLIDEGREE_EAST 55.8

extern char import_messages[]; // what the last import printed
bool import_had_warning(void); // in the last import

// These two import to "a.take" with the program. The take is valid until the next call of either.
Take *import_and_open(const char *path, const char *options);
#define import_table(options) import_and_open("a.csv", options)

Vec3 entity_forward_at(Take *take, const char *entity, double time);
Vec3 entity_left_at(Take *take, const char *entity, double time);
double input_value_at(Take *take, const char *input, double time);
const char *entity_text_property(Take *take, const char *entity, const char *key); // or NULL
