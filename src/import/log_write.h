// Writes a take as a log, which imports to the same take.
#pragma once

#include "take/take.h"

// Models and images keep the names that they had when they were imported.
void log_write(Take *take, FILE *stream);
// Writes a log that stands alone: its models and images go in the folder `path`.files.
bool log_write_file(Take *take, const char *path, Report *report);
