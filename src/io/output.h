// Writing files. An output appears under its name only when it is whole. It never replaces an input
// of the job (base/inputs.h) or a read-only file, and a file that it does replace keeps its mode
// and its links. Failures name the file.
#pragma once

#include <stdio.h>

#include "base/report.h"

typedef struct {
    FILE *stream;
    char *path;        // as it was given
    char *target_path; // where that leads, if it is a symbolic link
    char *temporary_path;
    bool keeps_links;
    bool keeps_backup; // set it to keep a file with other content as PATH.1.bak, PATH.2.bak...
} OutputFile;

// Whether a file could be put at `path`.
bool output_check_path(const char *path, Report *report);
// Only the part of that about inputs.
bool output_check_not_input(const char *path, Report *report);
// It also removes the temporary files that killed runs have left in the folder.
bool output_open(OutputFile *output, const char *path, Report *report);
// Closes the file. Gives it its name if `keep` and every write succeeded, and otherwise removes it.
// Returns whether it now has its name. Accepts an output that failed to open.
bool output_close(OutputFile *output, bool keep, Report *report);
bool output_write_file(const char *path, const void *data, size_t size, Report *report);
// The same, for a name that the user did not spell out, such as one picture's of a sequence. A link
// there is replaced and not written through, as it may be a stranger's, or a de-duplicator's.
bool output_write_derived_file(const char *path, const void *data, size_t size, Report *report);
