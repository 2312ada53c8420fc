// A shot as layers of settings, each checked as it is added. Later layers win:
// the preset `cinematic`, the shot's presets, the shot, its clips, added presets, single settings.
#pragma once

#include "base/embedded.h"
#include "base/memory.h"
#include "shot/settings.h"

extern const Embedded preset_files[];

typedef struct {
    char *path;            // of the shot file, or NULL
    ARRAY(char *) replays; // that it names, as paths from the working folder
    ARRAY(json_t *) layers;
    size_t layers_under_clips;
    json_t *clips;          // NULL if no layer has any
    json_t *overrides;      // single settings, for every clip
    json_t *clip_overrides; // and for one, by its number
} Shot;

Shot *shot_create(void);
void shot_destroy(Shot *shot);

// Whether a file is a shot rather than a replay.
bool shot_recognise(const char *path);
// Call these in this order. A failure names the file and the key.
bool shot_load(Shot *shot, const char *path, Report *report);
bool shot_add_preset(Shot *shot, const char *name_or_path, Report *report);
// `value` is JSON, or else plain text. `key` may begin "clips.N.", counting from 0.
bool shot_set(Shot *shot, const char *key, const char *value, Report *report);

// Whether `name` is a shipped preset or looks like a file's name.
bool shot_check_preset_name(const char *name, Report *report);
size_t shot_clip_count(const Shot *shot);
// All layers merged for one clip. Release it with json_decref.
json_t *shot_merge_clip(const Shot *shot, size_t clip);
