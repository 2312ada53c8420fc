// The names of an enum's values, as files and the command line spell them.
//
// The names are an array that is indexed by the enum and ends with NULL. Designated initialisers
// tie each name to its value:
//
//     const char *const ground_names[] = {[GROUND_GRID] = "grid", [GROUND_SEA] = "sea", NULL};
#pragma once

// The value of a choice that is absent, or whose name is unknown.
enum { NO_CHOICE = -1 };

// The enum value called `name`, or NO_CHOICE. `name` may be NULL.
int rt_choices_find(const char *const *names, const char *name);
int rt_choices_count(const char *const *names);

typedef struct {
    char text[256];
} JoinedChoices;

// All the names as "off|fast|max", for a message.
JoinedChoices rt_choices_join(const char *const *names);
