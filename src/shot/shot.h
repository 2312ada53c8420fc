// A shot as layers of settings, each checked as it is added. Later layers win:
// the preset `cinematic`, the shot's presets, the shot, its clips, added presets, single settings,
// variations.
#pragma once

#include "base/embedded.h"
#include "base/memory.h"
#include "base/string_list.h"
#include "shot/settings.h"

extern const EmbeddedFile preset_files[];

typedef struct {
    char *path;                // of the shot file, or NULL
    StringList replay_paths;   // that its top level names
    bool is_replay_overridden; // set it before loading, if the command line replaces those
    StringList preset_paths;   // of the presets that were read from files
    ARRAY(json_t *) layers;
    size_t layers_below_clips, variation_count; // the second counts the last layers
    json_t *clips;                              // NULL if no layer has any
    char *clips_path;                           // of the file that has them
    json_t *overrides;                          // single settings, for every clip
    json_t *clip_overrides;                     // and for one, by its number
} Shot;

Shot *shot_create(void);
void shot_destroy(Shot *shot);

// Whether a file is a shot rather than a replay.
bool shot_recognise(const char *path);
// Call these in this order. A failure names the file and the key.
bool shot_load(Shot *shot, const char *path, Report *report);
// In place of that: a shot whose paths start from the working folder. It copies `json`, and
// trusts it: pass one that came from a file through file_references_check first.
bool shot_load_json(Shot *shot, const json_t *json, Report *report);
bool shot_add_preset(Shot *shot, const char *name_or_path, Report *report);
// `value` is JSON, or else plain text. `key` may begin "clips.N.", counting from 0.
bool shot_set(Shot *shot, const char *key, const char *value, Report *report);

// Lays a preset, or one KEY=VALUE, over all of those.
bool shot_add_variation(Shot *shot, const char *change, Report *report);
bool shot_variation_is_setting(const char *change); // and no preset

// Whether `name` is a shipped preset or looks like a file's name.
bool shot_check_preset_name(const char *name, Report *report);
size_t shot_clip_count(const Shot *shot);
// Lays one object over another, as layers are. `owner` is the key that holds them, or its list; for
// a whole layer or a clip, SHOT_TOP. The layer must be valid.
#define SHOT_TOP "clips"
void shot_merge(const char *owner, json_t *merged, json_t *layer);
// All layers merged for one clip, or for none with SIZE_MAX. Release it with json_decref.
json_t *shot_merge_clip(const Shot *shot, size_t clip);
// The replays that a clip itself names, if any.
StringList shot_clip_replay_paths(const Shot *shot, size_t clip);
// Its merged `import`. Release it with json_decref.
json_t *shot_import_mapping(const Shot *shot);
