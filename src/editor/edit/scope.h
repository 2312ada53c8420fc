// What the edits share. A shot is the JSON that describes a whole film, with its clips. An edit's
// scope is the JSON object that it changes: a clip's own object, or the top level of the shot.
// `shot` is always a copy of the document's JSON, and each JSON value that is returned is borrowed
// from it unless a comment says otherwise.
#pragma once

#include "editor/edit/edits.h"

// The clip's own object; or the top level, if `clip` is NULL or the shot has no list of clips.
json_t *scope_for_clip(json_t *shot, const Clip *clip);
// The clip in which an edit of this key belongs: `clip`, or NULL if the key, or the section that
// it is in, is only for the whole film.
const Clip *scope_clip_for_key(const Clip *clip, const char *key);
// Returns the shot's list of clips, after making the whole film its first clip if it has none.
json_t *scope_ensure_clips(json_t *shot);
// Returns the scope's own list, after copying the inherited list into the scope if need be.
json_t *scope_ensure_list(json_t *shot, const Document *document, const Clip *clip,
                          const char *list_key);
// Returns an item of the scope's own list, or NULL. A clip's copy of a list lacks the items that
// are outside the clip, so `list_index` is updated.
json_t *scope_ensure_list_item(json_t *shot, const Document *document, const Clip *clip,
                               const char *list_key, size_t *list_index);
// Returns the keyframes of the clip's path camera, or NULL if it has none. Each is given an
// explicit time, so that moving one does not move the others.
json_t *scope_ensure_timed_camera_keyframes(json_t *shot, const Document *document,
                                            const Clip *clip);

// What a clip plays, in world time. `to` is before `from` if it plays backwards.
typedef struct {
    double from, to;
    // The clip is the second half of a split one, so a freeze exactly at `from` stays with the
    // first.
    bool follows_split;
} PlayedRange;

// Time effects are speed ramps, slow motion and stops (hit-stops and bullet time). A clip may not
// have any outside its range, so this removes those, and adjusts the clip so that its speed
// within the range stays as it was.
void scope_fit_time_effects(json_t *scope, const Clip *clip, PlayedRange range);
// The same, for the range that the clip plays now.
void scope_fit_time_effects_to_clip(json_t *scope, const Clip *clip);
// Replaces a `duration` with the speed that it implies, so that the clip's edges can move.
void scope_replace_duration_with_speed(json_t *scope, const Clip *clip);

// Returns a new reference to an item of this kind with its default values (timed_items.c).
json_t *create_timed_item(const Clip *clip, TimelineItemKind kind, double clip_seconds);

// Rounds to six decimals, so that shot files stay readable. Adding 0.0 turns -0 into 0.
static inline double round_for_file(double value) {
    return round(value * 1e6) / 1e6 + 0.0;
}

// Rounds a world time as round_for_file does, and keeps it within what the clip plays.
static inline double round_within_clip(const Clip *clip, double world_time) {
    const TimeRange range = clip_world_range(clip);
    return clamp(round_for_file(world_time), range.start, range.end);
}

static inline void set_json_number(json_t *object, const char *key, double value) {
    json_object_set_new(object, key, json_real(value));
}

// The index of this very object in an array, or the array's size if it is absent.
static inline size_t find_json_item(const json_t *array, const json_t *item) {
    size_t index = 0;
    while (index < json_array_size(array) && json_array_get(array, index) != item)
        index++;
    return index;
}
