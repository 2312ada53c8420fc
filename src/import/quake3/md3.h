// MD3 models: meshes that have every vertex in each frame, and named *tags* to which other models
// attach.
#pragma once

#include "import/quake3/records.h"
#include "model/model.h"

typedef struct {
    char name[STORED_NAME_BYTES + 1]; // as a skin names it
    char shader[STORED_NAME_BYTES + 1];
    size_t vertex_count, triangle_count;
    ByteCursor triangles, uvs, vertices; // whose sizes and indices have been checked
} Md3Surface;

// It owns its file.
typedef struct {
    Bytes file;
    int frame_count; // at least 1
    size_t tag_count;
    ByteCursor tags;
    ARRAY(Md3Surface) surfaces;
} Md3;

// Takes the file, even on failure.
Md3 *md3_adopt_file(Bytes file, Report *report);
void md3_destroy(Md3 *md3);

// These are in Retake's axes and units. A frame that the model lacks is its first.
Vertex md3_vertex(const Md3 *md3, const Md3Surface *surface, int frame, size_t vertex);
uint32_t md3_index(const Md3Surface *surface, size_t corner);
// The identity if the model is NULL, or has no such tag.
Transform md3_tag(const Md3 *md3, const char *name, int frame);
