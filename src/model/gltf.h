// glTF 2.0 in and out.
//
// A take stores each model as a *packed* file: a .glb that needs no other file. Only packing opens
// side files, so playing a take never does.
#pragma once

#include "io/allowed_paths.h"
#include "model/model.h"

// Reads a .gltf or .glb and the files it names into one packed file. Only the folders of paths
// in it are dropped. The files may be in `places`, which can be NULL, as well as in the usual ones.
bool gltf_pack(const char *path, const PathSet *places, Bytes *packed, Report *report);
// Reads the default scene of a packed file, and its clips. On failure `model` is left empty.
bool gltf_read(ByteCursor packed, Model *model, Report *report);
// The same in much less memory, and it checks the pictures too. Primitives have their bounds and
// counts, but no vertices or indices.
bool gltf_read_metadata(ByteCursor packed, Model *model, Report *report);
// Names, in one warning, all that a packed file holds which is not drawn.
void gltf_warn_of_unsupported(ByteCursor packed, const char *name, Report *report);
// Packs a file and reads its outline. Warns if it has nothing to show. Free `model` even on
// failure.
bool gltf_pack_and_read_metadata(const char *path, const PathSet *places, Bytes *packed,
                                 Model *model, Report *report);
void gltf_write(const Model *model, Bytes *packed);
