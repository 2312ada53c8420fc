// The changes that can be made to a shot. Each either adds one undo step, or fails and changes
// nothing, with the cause in the document's report. `clip_seconds` is film time since the start of
// the clip.
#pragma once

#include "editor/timeline_handles.h"
#include "shot/beats.h"

// Clips (clips.c and new_clip.c).

bool edit_split_clip(Document *document, const Clip *clip, double clip_seconds);
bool edit_move_clip(Document *document, const Clip *clip, size_t new_index);
bool edit_duplicate_clip(Document *document, const Clip *clip);
bool edit_delete_clip(Document *document, const Clip *clip);
bool edit_reverse_clip(Document *document, const Clip *clip);
// Changes the cut at the clip's start to a dissolve, or any transition there to a cut.
bool edit_toggle_transition(Document *document, const Clip *clip);
// Inserts a range of world time at `clip_index`. If the film is just the whole of that replay, it
// is trimmed to the range instead, and `clip_index` becomes 0.
bool edit_add_clip(Document *document, const Replay *replay, TimeRange range, size_t *clip_index);
// Returns a new reference to a shot of the whole replay, at normal speed, as a new clip would look.
json_t *create_source_shot(const Document *document, const Replay *replay);

// Their edges (trim.c). An edge stops at its replay's end.

typedef enum { CLIP_EDGE_START, CLIP_EDGE_END } ClipEdge;

// Moves an edge to a time within the clip.
bool edit_trim_clip_at(Document *document, const Clip *clip, ClipEdge edge, double clip_seconds);
// Moves an edge until the clip has that length.
bool edit_resize_clip(Document *document, const Clip *clip, ClipEdge edge, double length_seconds);
// Moves the cut at the clip's start later, and no other cut.
bool edit_roll_cut(Document *document, const Clip *clip, double film_seconds);
// Moves the clip's action later in the film, and neither of its cuts.
bool edit_slip_clip(Document *document, const Clip *clip, double film_seconds);

// Music (music.c).

bool edit_set_music(Document *document, const char *path);
// With NAN and NULL, the beats are those that are found with no help.
bool edit_set_beats(Document *document, double bpm_hint, const BeatTimes *music_times);
bool edit_end_clip_on_beat(Document *document, const Clip *clip, const BeatGrid *grid);
// `missed_count` receives the number of clips that could not end on a beat.
bool edit_snap_cuts_to_beats(Document *document, const BeatGrid *grid, size_t *missed_count);
// Moves the clip's action so that a world time falls on a beat.
bool edit_land_on_beat(Document *document, const Clip *clip, double world_time,
                       const BeatGrid *grid);

// Titles (titles.c). `id` receives the handle of a new one.

bool edit_add_title(Document *document, const Clip *clip, double film_time, TimelineHandleId *id);
bool edit_add_picture(Document *document, const Clip *clip, const char *path, TimelineHandleId *id);
// In these two, a value that is NAN or is not set stays as it was.
bool edit_time_title(Document *document, TimelineHandleId id, double start_film_time,
                     double end_film_time);
bool edit_place_title(Document *document, TimelineHandleId id, ScreenPoint centre, double size);

// The director (direct.c).

// Replaces the clips with the director's, from the same replays. If the director made them, it uses
// the next seed.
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
// These two change the film's camera if `clip` is NULL. A type that needs a position takes it from
// `view`.
bool edit_set_camera_file(Document *document, const Clip *clip, const char *path);
bool edit_set_camera_type(Document *document, const Clip *clip, CameraType type, View view);
// The point is on `body` or, if that is LEVEL_BODY, at `position`.
bool edit_add_interest_point(Document *document, const Clip *clip, int body, Vec3 position);

// The keys of a path camera (camera_keys.c).

// Makes the clip's camera a path if it is not one. Any key at that time gets the new view.
bool edit_add_camera_key(Document *document, const Clip *clip, double clip_seconds, View view,
                         size_t *list_index);
// The key stays within its clip, and a frame away from its neighbours.
bool edit_move_camera_key(Document *document, const TimelineHandle *handle, double clip_seconds);

typedef enum { KEY_PART_POSITION = 1, KEY_PART_ROTATION = 2, KEY_PART_FOV = 4 } KeyPart;

// Gives a key some parts, as KeyPart bits, of a view that is in the keys' own space.
bool edit_pose_camera_key(Document *document, TimelineHandleId id, View key_view, unsigned parts);
// Adds to a key's "roll" or "exposure".
bool edit_add_to_camera_key(Document *document, TimelineHandleId id, const char *name,
                            double change);
// Sets `camera.relative_to`, or removes it with NULL. At its own time, each key stays where it is.
bool edit_set_path_parent(Document *document, const Clip *clip, const json_t *entity);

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
// Chooses what an entity is drawn as: a file, a stand-in, or with NULL what its replay says.
bool edit_set_model(Document *document, const char *entity, const char *model);
bool edit_toggle_preset(Document *document, const char *name);
// Merges a partial shot into one clip. With no clip, or if the layer has a key that is only for
// the whole film, it is merged into the film and into each clip that would override it.
bool edit_apply_layer(Document *document, const Clip *clip, const json_t *layer);
