#include "base/embedded.h"

#include <string.h>

const char *rt_embedded_find(const EmbeddedFile *files, const char *name) {
    while (files->name && strcmp(files->name, name) != 0)
        files++;
    return files->text;
}
