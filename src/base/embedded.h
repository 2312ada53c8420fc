// Text files that the build puts inside the program.
#pragma once

typedef struct {
    const char *name, *text; // a NULL name ends a list
} Embedded;

const char *rt_embedded_find(const Embedded *files, const char *name); // NULL if absent
