// The changes that can be made to a shot. Each is one step of its history, or fails and changes
// nothing. `seconds` is film time into a clip.
#pragma once

#include "editor/timeline_handles.h"

// clips.c
bool edit_split(Document *document, const Clip *clip, double seconds);
// Moves an end to a world time; or, of a freeze, by that many film seconds.
bool edit_trim(Document *document, const Clip *clip, bool is_end, double world_time);
bool edit_trim_at(Document *document, const Clip *clip, bool is_end, double seconds);
bool edit_move_clip(Document *document, const Clip *clip, size_t place);
bool edit_duplicate_clip(Document *document, const Clip *clip);
bool edit_delete_clip(Document *document, const Clip *clip);

// direct.c. Replaces the clips with the director's. If they are its already, it tries another seed.
bool edit_direct(Document *document);

// beats.c. These set `item` to the beat's place in its list.
bool edit_add_beat(Document *document, const Clip *clip, HandleKind kind, double seconds,
                   size_t *item);
// A `speed` of NAN leaves that alone.
bool edit_move_beat(Document *document, const TimelineHandle *handle, double world_time,
                    double speed, size_t *item);
bool edit_delete_handle(Document *document, const TimelineHandle *handle);

// camera.c. An entity is a body, or LEVEL_BODY for none.
bool edit_lock_on(Document *document, const Clip *clip, int target);
bool edit_add_key(Document *document, const Clip *clip, double seconds, View view, size_t *item);
bool edit_move_key(Document *document, const TimelineHandle *handle, double seconds);
// A type that cannot do without a place starts from `view`.
bool edit_camera_file(Document *document, const Clip *clip, const char *path);
bool edit_camera_type(Document *document, const Clip *clip, CameraType type, View view);
bool edit_add_point(Document *document, const Clip *clip, int entity, Vec3 place);

// items.c. With no clip, the list is the film's own.
typedef struct {
    const Clip *clip; // under the playhead
    double seconds;
    int entity; // that is selected
    Vec3 place; // that is being filmed
} Standpoint;

// The new item is valid as it stands, and is at the playhead. Camera keys have a function of their
// own.
bool edit_add_item(Document *document, const Clip *clip, const char *list, Standpoint here);
bool edit_delete_item(Document *document, const Clip *clip, const char *list, size_t item);

// settings.c. With no clip, they change the film's own settings, which clips build on. Each takes
// over `value`, and NULL removes the key.
bool edit_set(Document *document, const Clip *clip, const char *path, json_t *value);
// `item` is updated if the list had to be copied into the clip.
bool edit_set_item(Document *document, const Clip *clip, const char *list, size_t *item,
                   const char *key, json_t *value);
bool edit_toggle_preset(Document *document, const char *name);
// Lays a partial shot over one clip or, with none or if it has a key that no clip may, over the
// film and each clip that would hide it.
bool edit_apply_layer(Document *document, const Clip *clip, const json_t *layer);
