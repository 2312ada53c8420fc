// The files that a shot or a preset names, and whether it may name them (io/allowed_paths.h).
#pragma once

#include "base/json.h"
#include "shot/shot.h"

// `reference` is a JSON string that holds a path. The visitor may change it.
typedef void FileReferenceVisitor(json_t *reference, const void *context);

// These two accept a layer that is not valid.

// Visits the files that a layer's settings name, and not its replays, presets or clips.
void file_references_visit_settings(json_t *layer, FileReferenceVisitor *visit,
                                    const void *context);
// Visits all the files that a layer names, including those in its clips.
void file_references_visit_all(json_t *layer, FileReferenceVisitor *visit, const void *context);

// Lists the files that a layer's settings name as inputs of the job (io/input_files.h). Their paths
// start from the working folder.
void file_references_add_inputs(json_t *layer);

// Checks a layer as it was read from `path`, valid or not, after turning the backslashes in its
// paths into slashes. A failure names the file and the reference.
bool file_references_check(json_t *layer, const char *path, Report *report);
// Allows any file to refer to what is in the folder of the shot that the user gave.
void file_references_allow_folder(const char *shot_path);
// Allows any file to refer to the files that this layer names. The layer's paths start from the
// working folder.
void file_references_allow(const json_t *layer);
// For a layer that Retake has written to `path` for the user: remembers the files that it names
// outside its folder, so that it opens again. It skips files that are allowed for this run only,
// and remembers none at all if allowed_paths_is_confined().
void file_references_remember(const json_t *layer, const char *path, Report *report);
