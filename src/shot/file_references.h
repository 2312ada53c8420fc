// The files that a shot or a preset names, and whether it may.
#pragma once

#include "base/json.h"
#include "shot/shot.h"

typedef void FileReferenceVisitor(json_t *name, const void *user); // which may change the name

// Those that a layer's settings give; not its replays, presets or clips.
void file_references_visit_settings(json_t *layer, FileReferenceVisitor *visit, const void *user);
void file_references_visit_all(json_t *layer, FileReferenceVisitor *visit,
                               const void *user); // all of them

// Lists those of its settings as inputs of the job (base/inputs.h). The paths are from the working
// folder.
void file_references_add_inputs(json_t *layer);

// For a layer as it was read from `path`, valid or not. A failure names the file and the reference.
bool file_references_check(const json_t *layer, const char *path, Report *report);
// Lets any file name what is in the folder of the shot that the user gave.
void file_references_allow_folder(const char *shot_path);
// Lets any file name those that this layer does. Its paths are from the working folder.
void file_references_allow(const json_t *layer);
// For a layer that Retake has written to `path` for the user: remembers the files that it names
// outside its folder, so that it opens again. Not those that only --allow let it name, and none
// when confined.
void file_references_remember(const json_t *layer, const char *path, Report *report);
