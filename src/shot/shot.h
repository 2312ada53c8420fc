// A shot says how to film a replay: its clips, cameras, timing and look. It is held as layers of
// settings, which are JSON objects, each checked as it is added.
//
// Later layers win, in this order: the base preset, the shot's presets, the shot's top level, the
// clip, added presets, overrides of single settings, and variations.
#pragma once

#include "base/embedded.h"
#include "base/string_list.h"
#include "shot/layer.h"

extern const EmbeddedFile preset_files[]; // the shipped presets, by name
#define BASE_PRESET_NAME "cinematic"

// A shot's relative paths start from the working folder.
typedef struct {
    char *path;                // of the shot file, or NULL
    StringList replay_paths;   // that its top level names
    bool is_replay_overridden; // the command line names the replay; set before shot_add_file
    StringList preset_paths;   // of the presets that were read from files

    ARRAY(json_t *) layers;    // all but the clips and the overrides
    size_t layers_below_clips; // how many of those a clip is laid over
    size_t variation_count;    // how many of those, at the end, are variations
    json_t *clips;             // an array inside one of the layers; NULL if there are no clips
    char *clips_path;          // of the file that has the clips
    json_t *overrides;         // single settings, for every clip
    json_t *clip_overrides;    // single settings for one clip each, keyed by its index
} Shot;

// A shot that has only the base preset.
Shot *shot_create(void);
void shot_destroy(Shot *shot);

// These two carry a shot to another process, with its layers as they are. Each makes a deep copy.
// shot_from_json checks nothing, so give it only what shot_to_json has returned.
json_t *shot_to_json(const Shot *shot);
Shot *shot_from_json(const json_t *json);

// Whether a file is a shot rather than a replay.
bool shot_recognise(const char *path);

// Call the next five in this order, as far as they are needed. A failure names the file and the
// key.

// Adds the shot's own file. Call it at most once.
bool shot_add_file(Shot *shot, const char *path, Report *report);
// In place of shot_add_file: a shot whose paths start from the working folder. It copies `json`,
// and trusts it, so pass one that came from a file through file_references_check first.
bool shot_add_json(Shot *shot, const json_t *json, Report *report);
bool shot_add_preset(Shot *shot, const char *name_or_path, Report *report);
// Overrides one setting. `value` is JSON, or else plain text. `key` may begin "clips.N.", counting
// from 0.
bool shot_set(Shot *shot, const char *key, const char *value, Report *report);
// Lays a preset, or one KEY=VALUE, over everything else, for the second film of a comparison.
bool shot_add_variation(Shot *shot, const char *variation, Report *report);

// Whether a variation is KEY=VALUE, and not a preset.
bool shot_variation_is_setting(const char *variation);
// Fails unless `name` is a shipped preset or looks like a file's name.
bool shot_check_preset_name(const char *name, Report *report);

// A shot without `clips` has one clip.
size_t shot_clip_count(const Shot *shot);
// All layers merged for one clip, or for none with SIZE_MAX. Release it with json_decref.
json_t *shot_merge_clip(const Shot *shot, size_t clip_index);
// The same with a replay's own layer, or NULL, which overrides the base preset and nothing else.
json_t *shot_merge_clip_over(const Shot *shot, size_t clip_index, json_t *recorded_layer);
// As shot_merge_clip without the variations, as the first film of a comparison has it.
json_t *shot_merge_clip_without_variations(const Shot *shot, size_t clip_index);
// The replays that a clip itself names, if any. Release them with string_list_free.
StringList shot_clip_replay_paths(const Shot *shot, size_t clip_index);
// The merged section `import`. Release it with json_decref.
json_t *shot_import_mapping(const Shot *shot);
