// The list of files that a job, such as rendering a film, has read. No output may replace one of
// them, and a film's fingerprint, the hash of what it is made from, covers them all. Every file
// that io/read.h opens joins the current list.
#pragma once

#include "base/names.h"
#include "base/string_list.h"

// All zeroes is an empty list.
typedef struct {
    StringList paths;   // in the order in which they were first read
    NameMap path_index; // the same paths as a set, whose values mean nothing
} InputFiles;

// Whether the file at `path` is in the list, under any of its names.
bool input_files_contain(const InputFiles *files, const char *path);
void input_files_free(InputFiles *files);

// The process has one current list, or none. Any thread may call the functions below.

// Makes `files`, which may be NULL, the current list. Returns the list that was current before.
InputFiles *input_files_set_current(InputFiles *files);
void input_files_add_to_current(const char *path);
bool input_files_current_contains(const char *path);
// Between these two calls there is no current list, so reading a file does not make it an input.
// They do not nest.
void input_files_pause(void);
void input_files_resume(void);
