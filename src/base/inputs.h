// Which files a job has read, so that no output replaces one, and so that a film's fingerprint
// covers them all. Every file that base/file.h opens joins the current list.
#pragma once

#include "base/names.h"

// All zeroes is empty.
typedef struct {
    ARRAY(char *) paths; // in the order in which they were first read
    Names known;
} InputFiles;

// Makes `files` the current list of the process, and returns the list that was. NULL is no list.
InputFiles *rt_inputs_use(InputFiles *files);
// These two are for the current list, if there is one. Any thread may call them.
void rt_inputs_add(const char *path);
bool rt_is_input(const char *path);

bool rt_inputs_contain(const InputFiles *files, const char *path); // under any name
void rt_inputs_free(InputFiles *files);
