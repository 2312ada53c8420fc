#include "base/place_list.h"

#include <string.h>

#include "base/file.h"

void rt_places_add(Places *places, const char *path) {
    char *real = realpath(path, NULL);
    if (real)
        PUSH(*places, real);
}

void rt_places_add_beside(Places *places, const char *file) {
    char *folder = rt_folder_of(file);
    rt_places_add(places, folder);
    free(folder);
}

void rt_places_add_lines(Places *places, const char *text) {
    while (text && *text) {
        const size_t length = strcspn(text, "\r\n");
        if (*text == '/')
            PUSH(*places, rt_format("%.*s", (int)length, text));
        text += length + (text[length] != '\0');
    }
}

void rt_places_free(Places *places) {
    EACH (place, *places)
        free(*place);
    free(places->items);
    *places = (Places){0};
}

// Hidden names are where keys and passwords are kept.
bool rt_places_contain(const Places *places, const char *real_path) {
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
