// The changes that can be made to a shot. Each either adds one undo step, or fails and changes
// nothing, with the cause in the document's report. `clip_seconds` is film time since the start of
// the clip.
#pragma once

#include "editor/timeline_handles.h"

// Clips (clips.c).

typedef enum { CLIP_EDGE_START, CLIP_EDGE_END } ClipEdge;

bool edit_split_clip(Document *document, const Clip *clip, double clip_seconds);
// Moves an edge of a clip that is not frozen.
bool edit_trim_clip(Document *document, const Clip *clip, ClipEdge edge, double world_time);
// Moves an edge of a frozen clip later by `film_seconds`, or earlier if that is negative.
bool edit_trim_frozen_clip(Document *document, const Clip *clip, ClipEdge edge,
                           double film_seconds);
// Moves an edge of any clip to a time within the clip.
bool edit_trim_clip_at(Document *document, const Clip *clip, ClipEdge edge, double clip_seconds);
bool edit_move_clip(Document *document, const Clip *clip, size_t new_index);
bool edit_duplicate_clip(Document *document, const Clip *clip);
bool edit_delete_clip(Document *document, const Clip *clip);

// The director (direct.c).

// Replaces the clips with the director's. If the director made them, it uses the next seed.
bool edit_run_director(Document *document);

// Items at a world time, such as speed ramps and markers (timed_items.c). `list_index` receives
// the item's index in its list.

bool edit_add_timed_item(Document *document, const Clip *clip, TimelineItemKind kind,
                         double clip_seconds, size_t *list_index);
// With NAN for `speed`, the item keeps its speed.
bool edit_move_timed_item(Document *document, const TimelineHandle *handle, double world_time,
                          double speed, size_t *list_index);

// Cameras (camera.c).

// With LEVEL_BODY for `target_body`, the target is the shot's, or else the recording's.
bool edit_lock_on(Document *document, const Clip *clip, int target_body);
// Makes the clip's camera a path if it is not one. The key replaces any key at that time.
bool edit_add_camera_key(Document *document, const Clip *clip, double clip_seconds, View view,
                         size_t *list_index);
// The key stays within its clip, and a frame away from its neighbours.
bool edit_move_camera_key(Document *document, const TimelineHandle *handle, double clip_seconds);
// These two change the film's camera if `clip` is NULL. A type that needs a position takes it from
// `view`.
bool edit_set_camera_file(Document *document, const Clip *clip, const char *path);
bool edit_set_camera_type(Document *document, const Clip *clip, CameraType type, View view);
// The point is on `body` or, if that is LEVEL_BODY, at `position`.
bool edit_add_interest_point(Document *document, const Clip *clip, int body, Vec3 position);

// Any list of settings (lists.c). With NULL for `clip`, the list is the film's.

// What a new item starts from.
typedef struct {
    const Clip *clip; // under the playhead
    double clip_seconds;
    int selected_body; // or LEVEL_BODY
    Vec3 camera_focus; // the point that is being filmed
} NewItemContext;

// Adds a valid item at the playhead. For a camera key, call edit_add_camera_key instead.
bool edit_add_list_item(Document *document, const Clip *clip, const char *list_key,
                        NewItemContext context);
bool edit_delete_list_item(Document *document, const Clip *clip, const char *list_key,
                           size_t list_index);
bool edit_delete_handle(Document *document, const TimelineHandle *handle);

// Any setting (settings.c). With NULL for `clip`, these change the film's settings, which clips
// inherit. With NULL for `value`, they remove the key.

bool edit_set_setting(Document *document, const Clip *clip, const char *key, const json_t *value);
// Updates `list_index`, which can change when an inherited list is copied into the clip.
bool edit_set_item_setting(Document *document, const Clip *clip, const char *list_key,
                           size_t *list_index, const char *item_key, const json_t *value);
bool edit_toggle_preset(Document *document, const char *name);
// Merges a partial shot into one clip. With no clip, or if the layer has a key that is only for
// the whole film, it is merged into the film and into each clip that would override it.
bool edit_apply_layer(Document *document, const Clip *clip, const json_t *layer);
