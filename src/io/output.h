// Writing output files. An output appears under its name only when it is whole. It never replaces
// an input of the job (io/input_files.h) or a read-only file, and a file that it does replace keeps
// its permissions and its links. Each failure names the file.
#pragma once

#include <stdio.h>

#include "base/report.h"

typedef struct {
    FILE *stream;         // write the content here
    char *path;           // as the caller spelt it
    char *target_path;    // the file that is replaced: `path`, or where its symbolic links lead
    char *temporary_path; // the hidden file that `stream` writes (io/partial_file.h)
    bool keeps_links;     // whether the new content reaches the file's other names too
    // Set this after opening, to keep a replaced file with other content as PATH.1.bak, PATH.2.bak
    // and so on.
    bool keeps_backup;
} OutputFile;

// Fails unless a file could be put at `path`.
bool output_check_path(const char *path, Report *report);
// Fails if `path` is one of the job's inputs.
bool output_check_not_input(const char *path, Report *report);

// Starts an output. A failure leaves `output` zeroed.
bool output_open(OutputFile *output, const char *path, Report *report);
// Ends an output, and returns whether the file now has its name. It gets the name if `should_keep`
// and every write succeeded, and is otherwise removed. Accepts a zeroed output.
bool output_close(OutputFile *output, bool should_keep, Report *report);

bool output_write_file(const char *path, const void *data, size_t size, Report *report);
// Like output_write_file, for a name that the user did not spell out, such as that of one picture
// in a sequence. A link with that name is replaced and not written through, since a stranger or a
// de-duplicating tool may have made it.
bool output_write_derived_file(const char *path, const void *data, size_t size, Report *report);
