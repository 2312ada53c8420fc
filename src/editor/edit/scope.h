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
void scope_set_speed(json_t *scope, double speed);
// Gives a setting of the top level to each clip instead, so that a new clip does not inherit it.
void scope_move_into_clips(json_t *shot, const Document *document, const char *key);

// ---- Moving a clip's edges (clip_timing.c and trim.c)

static const double MIN_CLIP_SECONDS = 1e-3; // in film time or in world time
// Just under half of the last digit that round_for_file keeps. Subtracting it rounds a time down.
static const double ROUND_DOWN_SECONDS = 4.99e-7;

// Writes out whatever the clip's length implies, so that it stays in place when an edge moves.
void scope_make_timing_explicit(json_t *shot, const Document *document, const Clip *clip);
// Adjusts everything that is timed from the clip's start, when that has moved later by `seconds`.
void scope_shift_clip_start(json_t *scope, const Clip *clip, double seconds);
void scope_set_duration(json_t *scope, double seconds);
bool check_cut_is_outside_bullet_time(const Document *document, const Clip *clip,
                                      double clip_seconds);

typedef enum { CLIP_CHANGE_START, CLIP_CHANGE_END, CLIP_CHANGE_SPEED } ClipChange;

// A step within a transaction. It moves an edge until the clip has that length, or as nearly as its
// replay allows, and later cuts move too.
bool resize_clip(Document *document, size_t index, ClipEdge edge, double length_seconds);
// A step within a transaction. If the document `keeps_later_cuts`, the clip that was `old_clip`, or
// its neighbour, compensates for that clip's change of length.
bool keep_later_cuts(Document *document, const Clip *old_clip, ClipChange change);
// A step within a transaction, which fails unless the clip can change by exactly that much.
bool compensate_length(Document *document, size_t clip_index, ClipEdge edge, double added_seconds);

// As document_adopt_change, for a change that may alter speeds or times (retiming.c). `edited_clip`
// is NULL for a change to the whole film.
bool adopt_retiming(Document *document, json_t *shot, const Clip *edited_clip, const char *label);

// ---- Cameras (camera.c and camera_keys.c)

// Gives the clip, or with NULL the film, a camera of this type with the settings in `camera`. A
// camera of another type keeps only its subject.
bool adopt_camera(Document *document, const Clip *clip, CameraType type, json_t *camera,
                  const char *undo_label);
// Returns a new reference to a list of one key, with no time.
json_t *create_first_camera_key(View view);

// ---- JSON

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

static inline json_t *create_rounded_array(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(round_for_file(values[i])));
    return array;
}

static inline json_t *create_position(Vec3 position) {
    return create_rounded_array((double[]){position.x, position.y, position.z}, 3);
}

// The index of this very object in an array, or the array's size if it is absent.
static inline size_t find_json_item(const json_t *array, const json_t *item) {
    size_t index = 0;
    while (index < json_array_size(array) && json_array_get(array, index) != item)
        index++;
    return index;
}
