// For the tests of imported formats.
#pragma once

#include "puppet.h"
#include "support.h"

extern char told[]; // what the last import printed

// Each imports to "a.take" with the program. The take is valid until the next call.
Take *open_imported(const char *path, const char *options);
#define open_table(options) open_imported("a.csv", options)
Vec3 front_at(Take *take, const char *entity, double time);
double input_at(Take *take, const char *input, double time);
const char *prop_of(Take *take, const char *entity, const char *key);
