// A take as a log, which imports to the same take.
#pragma once

#include "take/take.h"

// Models and pictures are named as they were when imported.
void log_write(Take *take, FILE *stream);
// Writes a log that stands alone: its models and pictures go in a folder beside it.
bool log_write_file(Take *take, const char *path, Report *report);
