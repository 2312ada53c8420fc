#include "base/names.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct NameSlot {
    char *name;
    int value;
};

static struct NameSlot *slot_for(const NameMap *names, const char *name) {
    uint32_t hash = 2166136261U;
    for (const char *c = name; *c; c++)
        hash = (hash ^ (uint8_t)*c) * 16777619U;
    size_t at = hash % names->capacity;
    while (names->slots[at].name && strcmp(names->slots[at].name, name) != 0)
        at = (at + 1) % names->capacity;
    return &names->slots[at];
}

int rt_name_map_find(const NameMap *names, const char *name) {
    const struct NameSlot *slot = names->count ? slot_for(names, name) : NULL;
    return slot && slot->name ? slot->value : -1;
}

bool rt_name_map_try_set(NameMap *names, const char *name, int value) {
    if (2 * names->count >= names->capacity) {
        NameMap larger = {.count = names->count, .capacity = 2 * names->capacity + 31};
        larger.slots = calloc(larger.capacity, sizeof *larger.slots);
        if (!larger.slots)
            return false;
        for (size_t i = 0; i < names->capacity; i++) {
            if (names->slots[i].name)
                *slot_for(&larger, names->slots[i].name) = names->slots[i];
        }
        free(names->slots);
        *names = larger;
    }
    struct NameSlot *slot = slot_for(names, name);
    if (!slot->name) {
        slot->name = strdup(name);
        names->count += slot->name != NULL;
    }
    slot->value = value;
    return slot->name != NULL;
}

void rt_name_map_free(NameMap *names) {
    for (size_t i = 0; i < names->capacity; i++)
        free(names->slots[i].name);
    free(names->slots);
    *names = (NameMap){0};
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Edits between the first letters of two names, ignoring case.
static size_t edit_distance(const char *a, const char *b) {
    enum { LETTERS = 64 };
    size_t a_length = least(strlen(a), LETTERS), b_length = least(strlen(b), LETTERS);
    size_t row[LETTERS + 1];
    for (size_t j = 0; j <= LETTERS; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            size_t replace = diagonal + (tolower((uint8_t)a[i]) != tolower((uint8_t)b[j]));
            diagonal = row[j + 1];
            row[j + 1] = least(replace, least(row[j], diagonal) + 1);
        }
    }
    return row[b_length];
}

void rt_suggestions_offer(NameSuggestions *nearest, const char *candidate) {
    size_t distance = 2 * edit_distance(nearest->query, candidate);
    // "position" means "pos", and "shutter" means "blur.shutter", however many letters differ.
    if (strlen(candidate) > 2 && strlen(nearest->query) > 2 &&
        (strstr(candidate, nearest->query) || strstr(nearest->query, candidate)))
        distance = least(distance, 5);
    const char **names[] = {&nearest->best, &nearest->runners_up[0], &nearest->runners_up[1]};
    for (size_t i = 0; candidate && i < COUNT_OF(names); i++) {
        if (*names[i] && distance >= nearest->distances[i])
            continue;
        const char *displaced = *names[i];
        size_t its_distance = nearest->distances[i];
        *names[i] = candidate;
        nearest->distances[i] = distance;
        candidate = displaced;
        distance = its_distance;
    }
}

bool rt_fail_unknown_name(const NameSuggestions *nearest, const char *noun, Report *report) {
    const char *const *others = nearest->runners_up;
    char names[512] = ", nor any other";
    if (others[1])
        snprintf(names, sizeof names, "; the nearest names are \"%s\", \"%s\" and \"%s\"",
                 nearest->best, others[0], others[1]);
    else if (others[0])
        snprintf(names, sizeof names, "; the nearest names are \"%s\" and \"%s\"", nearest->best,
                 others[0]);
    else if (nearest->best)
        snprintf(names, sizeof names, "; the nearest name is \"%s\"", nearest->best);
    return rt_fail(report, "the replay has no %s \"%s\"%s", noun, nearest->query, names);
}
