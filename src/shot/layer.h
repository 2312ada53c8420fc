// A layer is a JSON object of settings: a preset, a shot's top level, a clip, or the options of a
// command. This checks one, and merges it over others.
#pragma once

#include "shot/settings.h"

// A failure names the key. Checking a top level does not check its clips.
bool shot_check_layer(json_t *layer, Report *report);
bool shot_check_clip(json_t *clip, Report *report);

// Lays a valid layer, which may be NULL, over `merged`. Objects merge, and other values replace. A
// key displaces one that it excludes or cancels, and a camera of another type replaces the old one.
void shot_merge_layer(json_t *merged, json_t *layer);
// The same for two items of the list that `list` declares.
void shot_merge_list_item(const Setting *list, json_t *merged, json_t *item);
// As shot_merge_layer, for a layer that holds one command-line option. A change of camera type
// drops none of the earlier options' keys. `merged` shares the layer's values afterwards.
void shot_merge_override(json_t *merged, json_t *layer);
