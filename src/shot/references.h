// The files that a shot or a preset names, and whether it may.
#pragma once

#include "base/json.h"
#include "shot/shot.h"

// `extensions` suit the key, as "glb|gltf". Says whether to go on.
typedef bool ReferenceVisitor(json_t *name, const char *extensions, const void *user);

// Those that a layer's settings give; not its replays, presets or clips.
bool references_in_settings(json_t *layer, ReferenceVisitor *visit, const void *user);
// For a layer as it was read from `path`, valid or not. A failure names the file and the reference.
bool references_check(json_t *layer, const char *path, Report *report);
// Lets any file name the user's `replays` (or NULL), and what is in the folder of their `shot`.
void references_allow_given(const char *shot, const Paths *replays);
// Lets any file name those that this layer does. Its paths are from the working folder.
void references_allow(const json_t *layer);
