// Which files a job has read, so that no output replaces one, and so that a film's fingerprint
// covers them all. Every file that base/file.h opens joins the current list.
#pragma once

#include "base/names.h"

// All zeroes is empty.
typedef struct {
    ARRAY(char *) paths; // in the order in which they were first read
    NameMap path_index;
} InputFiles;

// Makes `files` the current list of the process, and returns the list that was. NULL is no list.
InputFiles *input_files_set_current(InputFiles *files);
// These two are for the current list, if there is one. Any thread may call them.
void input_files_add_to_current(const char *path);
bool input_files_current_contains(const char *path);

bool input_files_contain(const InputFiles *files, const char *path); // under any name
void input_files_free(InputFiles *files);
