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

#define WHOLE_FILM_INDEX SIZE_MAX

// Finds a handle again after the document has changed.
typedef struct {
    TimelineItemKind kind;
    size_t clip_index; // WHOLE_FILM_INDEX for one of the film's own titles
    size_t list_index; // of the item, in the clip's list of that kind
} TimelineHandleId;

static inline bool timeline_handle_id_equals(TimelineHandleId a, TimelineHandleId b) {
    return a.kind == b.kind && a.clip_index == b.clip_index && a.list_index == b.list_index;
}

// NULL for one of the film's own titles.
static inline const Clip *timeline_handle_clip(const Document *document, TimelineHandleId id) {
    return id.clip_index == WHOLE_FILM_INDEX ? NULL : document_clip(document, id.clip_index);
}

// Where a path's key is in the world, at its own time.
static inline View camera_key_view(Camera *camera, size_t key_index) {
    return camera_path_view(camera, camera_path_spline(camera)->waypoints[key_index].clip_seconds);
}

enum { MAX_TITLE_ROWS = 3 };

typedef struct {
    TimelineHandleId id;
    double film_time;
    double end_film_time;      // of a stop's hold or a title; otherwise the same as film_time
    double slow_film_times[2]; // where slow motion starts and ends, within its clip
    TimedItem item;            // zeroed for a camera key or a title
    Title title;               // zeroed for anything else
    int title_row;             // which keeps it clear of other titles, if there is room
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

// Replaces the array's contents, in order of film time. It also loads each replay's `presence`.
void timeline_events_rebuild(TimelineEvents *events, const Timeline *timeline);
// Of the events that the clip shows; or NULL.
const TimelineEvent *timeline_events_find_nearest(const TimelineEvents *events, const Clip *clip,
                                                  double film_time);
