// Text files that the build puts inside the program, such as shaders and presets.
#pragma once

// A list of these ends with one whose members are NULL.
typedef struct {
    const char *name, *text;
} EmbeddedFile;

// Returns the text of the file with this name, or NULL if the list has none.
const char *rt_embedded_find(const EmbeddedFile *files, const char *name);
