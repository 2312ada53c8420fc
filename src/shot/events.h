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
    bool are_read;
    ARRAY(Event) all;
    Names kinds; // each NAME and NAME@ENTITY, to its place in `times`
    ARRAY(EventTimes) times;
} Events;

void events_read(Events *events); // fills `all`, unless that is done
void events_free(Events *events);
// Fails on a time that is outside the replay, giving its range. An offset from an event stops at
// the replay's ends.
bool events_time(Events *events, When when, double *time, Report *report);

typedef ARRAY(Beat) Beats;

typedef struct {
    const char *key;  // for messages
    bool is_borrowed; // the list was written for another replay, so what this one lacks is passed
                      // over
    bool may_lack_time;
    // Unless NULL, `every` gives only the beats that reach into this range with their `before` and
    // `after`, and the nearest one on each side.
    const TimeRange *range;
} BeatRules;

// Appends a list's beats, one for each time that they name, and sorts them all. Each `at` is then
// in seconds, and one that was left out is NAN, and first. A failure names the key and the item.
bool events_beats(Events *events, List list, BeatRules rules, Beats *beats, Report *report);
