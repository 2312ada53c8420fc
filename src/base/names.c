// A hash map with linear probing, and suggestions by edit distance.
#include "base/names.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MIN_MAP_CAPACITY = 31 };

struct NameSlot {
    char *name; // NULL in a free slot
    int value;
};

static uint32_t fnv1a_hash(const char *text) {
    const uint32_t offset_basis = 2166136261U, prime = 16777619U;
    uint32_t hash = offset_basis;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * prime;
    return hash;
}

// Returns the slot that holds `name`, or else the free slot where it belongs.
static struct NameSlot *find_slot(const NameMap *map, const char *name) {
    size_t index = fnv1a_hash(name) % map->capacity;
    while (map->slots[index].name && strcmp(map->slots[index].name, name) != 0)
        index = (index + 1) % map->capacity;
    return &map->slots[index];
}

int rt_name_map_find(const NameMap *map, const char *name) {
    if (map->count == 0)
        return -1;
    const struct NameSlot *slot = find_slot(map, name);
    return slot->name ? slot->value : -1;
}

static bool grow_map(NameMap *map) {
    NameMap larger_map = {.count = map->count, .capacity = 2 * map->capacity + MIN_MAP_CAPACITY};
    larger_map.slots = calloc(larger_map.capacity, sizeof *larger_map.slots);
    if (!larger_map.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].name)
            *find_slot(&larger_map, map->slots[i].name) = map->slots[i];
    }
    free(map->slots);
    *map = larger_map;
    return true;
}

bool rt_name_map_try_set(NameMap *map, const char *name, int value) {
    const bool is_half_full = 2 * map->count >= map->capacity;
    if (is_half_full && !grow_map(map))
        return false;
    struct NameSlot *slot = find_slot(map, name);
    if (!slot->name) {
        slot->name = rt_try_copy_text(name);
        if (!slot->name)
            return false;
        map->count++;
    }
    slot->value = value;
    return true;
}

void rt_name_map_free(NameMap *map) {
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].name);
    free(map->slots);
    *map = (NameMap){0};
}

static size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

// The Levenshtein distance between the first letters of two names, ignoring case.
static size_t edit_distance(const char *a, const char *b) {
    enum { MAX_LETTERS = 64 };
    const size_t a_length = min_size(strlen(a), MAX_LETTERS);
    const size_t b_length = min_size(strlen(b), MAX_LETTERS);
    size_t row[MAX_LETTERS + 1];
    for (size_t j = 0; j <= MAX_LETTERS; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0];
        row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            const bool is_same_letter = tolower((uint8_t)a[i]) == tolower((uint8_t)b[j]);
            const size_t by_replacing = is_same_letter ? diagonal : diagonal + 1;
            diagonal = row[j + 1];
            row[j + 1] = min_size(by_replacing, min_size(row[j], diagonal) + 1);
        }
    }
    return row[b_length];
}

// "position" means "pos", and "shutter" means "blur.shutter", however many letters differ. So a
// name that contains the other ranks between those that are two and three edits away.
static size_t suggestion_distance(const char *query, const char *candidate) {
    enum { EDIT_COST = 2, SUBSTRING_DISTANCE = 5, MIN_SUBSTRING_LENGTH = 3 };
    const size_t distance = EDIT_COST * edit_distance(query, candidate);
    const bool is_substring = strlen(candidate) >= MIN_SUBSTRING_LENGTH &&
                              strlen(query) >= MIN_SUBSTRING_LENGTH &&
                              (strstr(candidate, query) || strstr(query, candidate));
    return is_substring ? min_size(distance, SUBSTRING_DISTANCE) : distance;
}

void rt_suggestions_offer(NameSuggestions *suggestions, const char *candidate) {
    size_t distance = suggestion_distance(suggestions->query, candidate);
    const char **ranking[] = {&suggestions->best, &suggestions->runners_up[0],
                              &suggestions->runners_up[1]};
    // A name that the candidate displaces becomes the candidate for the lower ranks.
    for (size_t rank = 0; candidate && rank < COUNT_OF(ranking); rank++) {
        if (*ranking[rank] && distance >= suggestions->distances[rank])
            continue;
        const char *displaced_name = *ranking[rank];
        const size_t displaced_distance = suggestions->distances[rank];
        *ranking[rank] = candidate;
        suggestions->distances[rank] = distance;
        candidate = displaced_name;
        distance = displaced_distance;
    }
}

bool rt_fail_unknown_name(const NameSuggestions *suggestions, const char *noun, Report *report) {
    const char *const *runners_up = suggestions->runners_up;
    char advice[512] = ", nor any other"; // for when no name was offered
    if (runners_up[1])
        snprintf(advice, sizeof advice, "; the nearest names are \"%s\", \"%s\" and \"%s\"",
                 suggestions->best, runners_up[0], runners_up[1]);
    else if (runners_up[0])
        snprintf(advice, sizeof advice, "; the nearest names are \"%s\" and \"%s\"",
                 suggestions->best, runners_up[0]);
    else if (suggestions->best)
        snprintf(advice, sizeof advice, "; the nearest name is \"%s\"", suggestions->best);
    return rt_fail(report, "the replay has no %s \"%s\"%s", noun, suggestions->query, advice);
}
