// The files that a shot or a preset names, and whether it may.
#pragma once

#include "base/json.h"
#include "shot/shot.h"

typedef void ReferenceVisitor(json_t *name, const void *user); // which may change the name

// Those that a layer's settings give; not its replays, presets or clips.
void references_in_settings(json_t *layer, ReferenceVisitor *visit, const void *user);
void references_visit(json_t *layer, ReferenceVisitor *visit, const void *user); // all of them

// Lists those of its settings as inputs of the job (base/inputs.h). The paths are from the working
// folder.
void references_add_inputs(json_t *layer);

// For a layer as it was read from `path`, valid or not. A failure names the file and the reference.
bool references_check(const json_t *layer, const char *path, Report *report);
// Lets any file name what is in the folder of the shot that the user gave.
void references_allow_folder(const char *shot_path);
// Lets any file name those that this layer does. Its paths are from the working folder.
void references_allow(const json_t *layer);
// For a layer that Retake has written to `path` for the user: remembers the files that it names
// outside its folder, so that it opens again. Not those that only --allow let it name, and none
// when confined.
void references_remember(const json_t *layer, const char *path, Report *report);
