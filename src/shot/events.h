// World times by name: NAME[@ENTITY][#N|#last][+S|-S], as in "hit@boss#2-1.5".
#pragma once

#include "base/names.h"
#include "shot/settings.h"
#include "take/take.h"

typedef struct {
    double time;
    const char *name, *entity; // the entity may be NULL
} Event;

typedef ARRAY(double) EventTimes;

typedef struct {
    double start, end; // world times
} TimeRange;

// Set `take`, and leave the rest zero. Its events are read when one is first named.
typedef struct {
    Take *take;
    bool is_loaded;
    ARRAY(Event) events;
    NameMap kind_indices; // each NAME and NAME@ENTITY, to its place in `times`
    ARRAY(EventTimes) times_by_kind;
} EventIndex;

void event_index_load(EventIndex *events); // fills `all`, unless that is done
void event_index_free(EventIndex *events);
// Fails on a time that is outside the replay, giving its range. An offset from an event stops at
// the replay's ends.
bool event_index_resolve_time(EventIndex *events, TimeReference when, double *time, Report *report);

typedef ARRAY(TimedItem) TimedItems;

typedef struct {
    const char *key;           // for messages
    bool is_from_other_replay; // the list was written for another replay, so what this one lacks is
                               // passed over
    bool is_time_optional;
    // Unless NULL, `every` gives only the beats that reach into this range with their `before` and
    // `after`, and the nearest one on each side.
    const TimeRange *range;
} TimedItemOptions;

// Appends a list's beats, one for each time that they name, and sorts them all. Each `at` is then
// in seconds, and one that was left out is NAN, and first. A failure names the key and the item.
bool event_index_resolve_items(EventIndex *events, SettingList list, TimedItemOptions rules,
                               TimedItems *beats, Report *report);
