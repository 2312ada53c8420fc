// Lists of names written as "off|fast|max", whose places are the values of an enum.
#pragma once

#include <stdio.h>
#include <string.h>

// -1 if `name` is NULL or not in the list.
static inline int rt_word_list_find(const char *choices, const char *name) {
    for (int place = 0; name && *choices; place++) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(name) && strncmp(choices, name, length) == 0)
            return place;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

static inline int rt_word_list_count(const char *choices) {
    int count = 1;
    for (; *choices; choices++)
        count += *choices == '|';
    return count;
}

static inline void rt_word_list_get(const char *choices, int place, char *name, size_t size) {
    for (; place > 0 && strchr(choices, '|'); place--)
        choices = strchr(choices, '|') + 1;
    size_t length = strcspn(choices, "|");
    length = length < size ? length : size - 1;
    memcpy(name, choices, length);
    name[length] = '\0';
}
