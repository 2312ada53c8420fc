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
    Beat beat;        // of all but keys
} Handle;

typedef ARRAY(Handle) Handles;

// They last as long as the document's clips.
void handles_list(Handles *handles, const Document *document);
const Handle *handles_find(const Handles *handles, HandleKind kind, size_t clip, size_t item);

// A recorded event, where the film shows it.
typedef struct {
    double time;
    const Event *event;
} Happening;

typedef ARRAY(Happening) Happenings;

void happenings_list(Happenings *happenings, const Timeline *timeline); // in order

static inline bool clip_plays(const Clip *clip, double world_time) {
    return world_time >= fmin(clip->pace.from, clip->pace.to) &&
           world_time <= fmax(clip->pace.from, clip->pace.to);
}

static inline double clip_film_time(const Clip *clip, double world_time) {
    return clip->film_start + pace_seconds_at(&clip->pace, world_time);
}

// World seconds per film second, negative if it plays backwards.
double clip_speed_at(const Clip *clip, double seconds);
// The same as its settings give it, before ramps and stops.
double clip_usual_speed(const Clip *clip);
