// The last seconds of a recording, kept in memory as packed chunks, for retake_save.
#pragma once

#include "take/catalog.h"
#include "take/writer.h"

typedef struct {
    size_t definition;
    Bytes content;
} RingAsset;

// Set `seconds`, and leave the rest zero. Only chunks are ever dropped: every definition and asset
// stays.
typedef struct {
    double seconds;
    Catalog catalog; // only its definitions are used
    ARRAY(RingAsset) assets;
    ARRAY(Chunk) chunks; // oldest first
} RingBuffer;

// These three return false when memory runs out.
bool rt_ring_define(RingBuffer *ring, DefinitionKind kind, const char *name, ByteCursor properties);
bool rt_ring_add_asset(RingBuffer *ring, size_t definition, ByteCursor content);
// Also drops the chunks that the new one makes too old.
bool rt_ring_adopt_chunk(RingBuffer *ring, Chunk chunk);

// Writes a take that ends with `open_chunk`, which holds the rows since the ring's newest chunk.
// The file appears only when it is whole.
bool rt_ring_save(const RingBuffer *ring, const Chunk *open_chunk, const char *path,
                  Report *report);
void rt_ring_free(RingBuffer *ring);
