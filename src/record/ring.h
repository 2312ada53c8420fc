// The last seconds of a recording, packed, in memory.
#pragma once

#include "take/catalog.h"
#include "take/writer.h"

typedef struct {
    size_t definition;
    Bytes content;
} KeptAsset;

// Set `seconds`, and leave the rest zero. Those that return bool fail when memory runs out.
typedef struct {
    double seconds;
    Catalog catalog; // only its definitions
    ARRAY(KeptAsset) assets;
    ARRAY(Chunk) chunks;
} Ring;

bool rt_ring_define(Ring *ring, Kind kind, const char *name, Cursor props);
bool rt_ring_asset(Ring *ring, size_t definition, Cursor content);
bool rt_ring_chunk(Ring *ring, Chunk chunk); // takes over its payload, even on failure
// Writes a take that ends with `open`, the chunk that is still being filled. The file appears only
// when it is whole.
bool rt_ring_save(const Ring *ring, const Chunk *open, const char *path, Report *report);
void rt_ring_free(Ring *ring);
