#include "io/path_set.h"

#include <string.h>

#include "io/read.h"

void path_set_add(PathSet *places, const char *path) {
    char *real = realpath(path, NULL);
    if (real)
        PUSH(*places, real);
}

void path_set_add_folder_of(PathSet *places, const char *file) {
    char *folder = os_path_folder(file);
    path_set_add(places, folder);
    free(folder);
}

void path_set_add_lines(PathSet *places, const char *text) {
    while (text && *text) {
        const size_t length = strcspn(text, "\r\n");
        if (*text == '/')
            PUSH(*places, rt_format("%.*s", (int)length, text));
        text += length + (text[length] != '\0');
    }
}

void path_set_free(PathSet *places) {
    EACH (place, *places)
        free(*place);
    free(places->items);
    *places = (PathSet){0};
}

// Hidden names are where keys and passwords are kept.
bool path_set_contains(const PathSet *places, const char *real_path) {
    for (size_t i = 0; places && i < places->count; i++) {
        const char *place = places->items[i];
        size_t length = strlen(place);
        length -= place[length - 1] == '/';
        if (strncmp(real_path, place, length) == 0 &&
            (real_path[length] == '/' || !real_path[length]) && !strstr(real_path + length, "/."))
            return true;
    }
    return false;
}
