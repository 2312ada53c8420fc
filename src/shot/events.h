// A replay's events, and world times that are named by them: NAME[@ENTITY][#N|#last][+S|-S], as in
// "hit@boss#2-1.5".
#pragma once

#include "base/names.h"
#include "shot/settings.h"
#include "take/take.h"

// Its text belongs to the take.
typedef struct {
    double time;
    const char *name;
    const char *entity, *target, *text; // each may be NULL
} Event;

// `kind` is NAME or NAME@ENTITY.
bool event_is_of_kind(const Event *event, const char *kind);

typedef ARRAY(double) EventTimes;

typedef struct {
    double start, end; // world times
} TimeRange;

// Set `take`, and leave the rest zero. The events are read when one is first named.
typedef struct {
    Take *take;
    bool is_loaded;
    ARRAY(Event) events;
    // A kind of event is NAME or NAME@ENTITY.
    NameMap kind_indices; // into `times_by_kind`
    ARRAY(EventTimes) times_by_kind;
} EventIndex;

// Reads the take's events, unless they have been read.
void event_index_load(EventIndex *index);
void event_index_free(EventIndex *index);
// Fails, with the nearest names, unless the replay has an event of this kind.
bool event_index_require_kind(EventIndex *index, const char *kind, Report *report);
// Fails on seconds that are outside the replay, giving its range. An offset from an event stops at
// the replay's ends.
bool event_index_resolve_time(EventIndex *index, TimeReference reference, double *time,
                              Report *report);

// The time of the event that a reference names, without its offset; or NAN.
double event_index_event_time(EventIndex *index, TimeReference reference);

typedef ARRAY(TimedItem) TimedItems;

typedef struct {
    const char *key; // of the list, for messages
    // The list was written for another replay, so an item whose time this one lacks is skipped.
    bool is_from_other_replay;
    bool is_time_optional;
    // Unless this is NULL, `every` gives only the items that reach into the range with their
    // `before` and `after`, and the nearest item on each side.
    const TimeRange *range;
} TimedItemOptions;

// Appends a list's items, once for each time that they name, and sorts all of `items` by time. Each
// `at` is then in seconds. An `at` that was left out is NAN, and sorts first. A failure names the
// key and the item, and `items` keeps what was appended before it.
bool event_index_resolve_items(EventIndex *index, SettingList list, TimedItemOptions options,
                               TimedItems *items, Report *report);
