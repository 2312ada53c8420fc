// Where in a shot's JSON an edit goes.
#pragma once

#include "editor/edit/edits.h"

// The clip's own object. With no clip, or if the shot lists none, the top level.
json_t *scope_of(json_t *shot, const Clip *clip);
// Whether no clip may have this key, or the section that it is in.
bool is_for_whole_film(const char *key);
// Gives the shot a list of clips, if it has none.
json_t *scope_clips(json_t *shot);
// The scope's own list, which starts as a copy of the one that it inherits.
json_t *scope_list(json_t *shot, const Document *document, const Clip *clip, const char *path);
// An item of that list, or NULL. The copy may be shorter than what was inherited, so `item` is
// updated.
json_t *scope_item(json_t *shot, const Document *document, const Clip *clip, const char *path,
                   size_t *item);
// A clip may not have beats of its own outside it. This drops those, and keeps their effect on its
// speed. One at `from` itself stays unless `is_sequel`.
void scope_fit_beats(json_t *scope, const Clip *clip, double from, double to, bool is_sequel);
// Replaces a `duration` with the speed that it gives, so that the clip's ends can move.
void scope_keep_speed(json_t *scope, const Clip *clip);
// Gives every key of a path its time, so that none moves when another does.
json_t *scope_timed_keys(json_t *shot, const Document *document, const Clip *clip);

json_t *usual_beat(const Clip *clip, HandleKind kind, double seconds); // beats.c

// Numbers as people would write them.
static inline double tidy(double value) {
    return round(value * 1e6) / 1e6 + 0.0;
}

static inline void put_number(json_t *object, const char *key, double value) {
    json_object_set_new(object, key, json_real(value));
}

static inline size_t place_in(const json_t *list, const json_t *item) {
    size_t place = 0;
    while (place < json_array_size(list) && json_array_get(list, place) != item)
        place++;
    return place;
}

static inline const Clip *clip_of(const Document *document, const TimelineHandle *handle) {
    return &document_timeline(document)->clips.items[handle->clip];
}

// The nearest tidy time that the clip plays.
static inline double tidy_within(const Clip *clip, double world_time) {
    return clamp(tidy(world_time), fmin(clip->time_map.from, clip->time_map.to),
                 fmax(clip->time_map.from, clip->time_map.to));
}
