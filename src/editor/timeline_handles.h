// What the timeline shows on its clips. A handle stands for an item of a list of settings, such as
// a speed ramp, a marker or a camera key, and can be selected and dragged. Recorded events are
// only shown.
#pragma once

#include "editor/document.h"
#include "editor/film_time.h"

// Whether the item has a speed, which dragging it up or down changes.
static inline bool timeline_item_has_speed(TimelineItemKind kind) {
    return kind == TIMELINE_ITEM_RAMP || kind == TIMELINE_ITEM_SLOW_MOTION;
}

// Whether the item holds world time for a stretch of film time.
static inline bool timeline_item_is_stop(TimelineItemKind kind) {
    return kind == TIMELINE_ITEM_HIT_STOP || kind == TIMELINE_ITEM_BULLET_TIME;
}

// Whether the item changes how film time maps to world time.
static inline bool timeline_item_is_time_effect(TimelineItemKind kind) {
    return timeline_item_has_speed(kind) || timeline_item_is_stop(kind);
}

// Finds a handle again after the document has changed.
typedef struct {
    TimelineItemKind kind;
    size_t clip_index;
    size_t list_index; // of the item, in the clip's list of that kind
} TimelineHandleId;

static inline bool timeline_handle_id_equals(TimelineHandleId a, TimelineHandleId b) {
    return a.kind == b.kind && a.clip_index == b.clip_index && a.list_index == b.list_index;
}

typedef struct {
    TimelineHandleId id;
    double film_time;
    double end_film_time; // of a stop's hold; otherwise the same as film_time
    TimedItem item;       // zeroed for a camera key
} TimelineHandle;

typedef ARRAY(TimelineHandle) TimelineHandles;

// Replaces the array's contents. The handles borrow from the document's current snapshot.
void timeline_handles_rebuild(TimelineHandles *handles, const Document *document);
// Returns NULL if there is no such handle.
const TimelineHandle *timeline_handles_find(const TimelineHandles *handles, TimelineHandleId id);

// A recorded event, at a film time that shows it.
typedef struct {
    double film_time;
    const Event *event;
} TimelineEvent;

typedef ARRAY(TimelineEvent) TimelineEvents;

// Replaces the array's contents, in order of film time.
void timeline_events_rebuild(TimelineEvents *events, const Timeline *timeline);
