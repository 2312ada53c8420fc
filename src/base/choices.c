// Looks up and lists the names of an enum's values.
#include "base/choices.h"

#include <stdio.h>
#include <string.h>

int rt_choices_find(const char *const *names, const char *name) {
    if (!name)
        return NO_CHOICE;
    for (int value = 0; names[value]; value++) {
        if (strcmp(names[value], name) == 0)
            return value;
    }
    return NO_CHOICE;
}

int rt_choices_count(const char *const *names) {
    int count = 0;
    while (names[count])
        count++;
    return count;
}

JoinedChoices rt_choices_join(const char *const *names) {
    JoinedChoices joined = {0};
    for (int value = 0; names[value]; value++) {
        size_t length = strlen(joined.text);
        snprintf(joined.text + length, sizeof joined.text - length, "%s%s", value > 0 ? "|" : "",
                 names[value]);
    }
    return joined;
}
