// Finding a file that the build has put inside the program.
#include "base/embedded.h"

#include <string.h>

const char *rt_embedded_find(const EmbeddedFile *files, const char *name) {
    for (const EmbeddedFile *file = files; file->name; file++) {
        if (strcmp(file->name, name) == 0)
            return file->text;
    }
    return NULL;
}
