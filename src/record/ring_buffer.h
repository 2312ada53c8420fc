// The last seconds of a recording, packed, in memory.
#pragma once

#include "take/catalog.h"
#include "take/writer.h"

typedef struct {
    size_t definition;
    Bytes content;
} RingAsset;

// Set `seconds`, and leave the rest zero. Those that return bool fail when memory runs out.
typedef struct {
    double seconds;
    Catalog catalog; // only its definitions
    ARRAY(RingAsset) assets;
    ARRAY(Chunk) chunks;
} RingBuffer;

bool rt_ring_define(RingBuffer *ring, DefinitionKind kind, const char *name, ByteCursor props);
bool rt_ring_asset(RingBuffer *ring, size_t definition, ByteCursor content);
bool rt_ring_chunk(RingBuffer *ring, Chunk chunk); // takes over its payload, even on failure
// Writes a take that ends with `open`, the chunk that is still being filled. The file appears only
// when it is whole.
bool rt_ring_save(const RingBuffer *ring, const Chunk *open, const char *path, Report *report);
void rt_ring_free(RingBuffer *ring);
