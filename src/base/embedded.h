// Text files that the build puts inside the program.
#pragma once

typedef struct {
    const char *name, *text; // a NULL name ends a list
} EmbeddedFile;

const char *rt_embedded_find(const EmbeddedFile *files, const char *name); // NULL if absent
