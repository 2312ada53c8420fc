// Reading and writing glTF 2.0.
//
// A take (Retake's recording of a game) stores each model as a *packed* file: a .glb that needs no
// other file. Only packing opens the files that a glTF refers to, so playing a take never does.
#pragma once

#include "io/allowed_paths.h"
#include "model/model.h"

// Reads a .gltf or .glb and the files that it refers to, and fills `packed`, which must be empty.
// Nothing is lost, except that a path in it which could reveal the user's folders is cut to its
// last part. The other files must be beside the model, in a path that the user has allowed
// (io/allowed_paths.h), or in `allowed_paths`, which may be NULL.
bool gltf_pack(const char *path, const PathSet *allowed_paths, Bytes *packed, Report *report);
// Reads the default scene of a packed file, and its animations.
bool gltf_read(ByteCursor packed, Model *model, Report *report);
// As gltf_read, but in much less memory: primitives have their bounds and counts, and no vertices
// or indices. It also checks that the images decode.
bool gltf_read_metadata(ByteCursor packed, Model *model, Report *report);
// Calls gltf_pack and then gltf_read_metadata. Warns if the model has nothing to draw.
bool gltf_pack_and_read_metadata(const char *path, const PathSet *allowed_paths, Bytes *packed,
                                 Model *model, Report *report);
// Lists, in one warning, the features of a packed file that Retake does not draw.
void gltf_warn_of_unsupported(ByteCursor packed, const char *model_name, Report *report);
// Appends the model to `packed` as a .glb.
void gltf_write(const Model *model, Bytes *packed);
