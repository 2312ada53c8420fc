// What a timeline shows on its clips, to be selected and dragged: beats, markers and camera keys;
// and the recording's events.
#pragma once

#include "editor/document.h"

typedef enum {
    HANDLE_RAMP,
    HANDLE_SLOW_MOTION,
    HANDLE_HIT_STOP,
    HANDLE_BULLET_TIME,
    HANDLE_MARKER,
    HANDLE_TRAUMA,
    HANDLE_TARGET,
    HANDLE_KEY,
    HANDLE_KINDS
} HandleKind;

// The list that each kind is an item of, and what people call one.
extern const struct HandleList { const char *path, *noun; } handle_lists[HANDLE_KINDS];

typedef struct {
    HandleKind kind;
    size_t clip, item;
    double time, end; // film time; the second, of a hold
    TimedItem beat;   // of all but keys
} TimelineHandle;

typedef ARRAY(TimelineHandle) TimelineHandles;

// They last as long as the document's clips.
void handles_list(TimelineHandles *handles, const Document *document);
const TimelineHandle *handles_find(const TimelineHandles *handles, HandleKind kind, size_t clip,
                                   size_t item);

// A recorded event, where the film shows it.
typedef struct {
    double time;
    const Event *event;
} TimelineEvent;

typedef ARRAY(TimelineEvent) TimelineEvents;

void happenings_list(TimelineEvents *happenings, const Timeline *timeline); // in order

static inline bool clip_plays(const Clip *clip, double world_time) {
    return world_time >= fmin(clip->time_map.from, clip->time_map.to) &&
           world_time <= fmax(clip->time_map.from, clip->time_map.to);
}

static inline double clip_film_time(const Clip *clip, double world_time) {
    return clip->film_start + time_map_clip_seconds(&clip->time_map, world_time);
}

// World seconds per film second, negative if it plays backwards.
double clip_speed_at(const Clip *clip, double seconds);
// The same as its settings give it, before ramps and stops.
double clip_usual_speed(const Clip *clip);
