// A take's table of contents. The writer stores it as the index; the reader loads that, or builds
// it again from the records.
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "take/track_layout.h"

enum { MAX_DEFINITIONS = 1 << 20 };

static inline bool rt_catalog_check_definition_count(size_t count, Report *report) {
    return count <= MAX_DEFINITIONS ||
           rt_fail(report, "a take holds at most %d entities and names", MAX_DEFINITIONS);
}

typedef struct {
    size_t first, count;
} ChunkRun;

typedef struct {
    DefinitionKind kind;
    char *name;
    Bytes properties;
    uint64_t asset_offset; // of an asset's record, or 0
    uint64_t row_count;
    ARRAY(ChunkRun) chunk_runs; // the chunks that hold this track's rows, in order
} Definition;

typedef struct {
    uint64_t offset;
    double start, end;
    bool is_lost; // never stored: the reader found it damaged or missing
} ChunkEntry;

typedef struct {
    ARRAY(Definition) definitions;
    ARRAY(ChunkEntry) chunks;
} Catalog;

// Those that return bool fail when memory runs out, or on data that makes no sense.

// Numbers skipped on the way to `number` become KIND_UNKNOWN. One defined already stays as it is.
bool rt_catalog_define(Catalog *catalog, size_t number, DefinitionKind kind, const char *name,
                       ByteCursor props);
// Lists a chunk, and the rows that its blocks add to each track.
bool rt_catalog_add_chunk(Catalog *catalog, ChunkEntry chunk, ByteCursor blocks);
void rt_catalog_put_definitions(const Catalog *catalog, size_t first, Bytes *out);
bool rt_catalog_get_definitions(Catalog *catalog, ByteCursor *in);
void rt_catalog_put_index(const Catalog *catalog, Bytes *out);
bool rt_catalog_get_index(Catalog *catalog, ByteCursor in);
// Whether a chunk with these times may come next.
bool rt_catalog_accepts_chunk(const Catalog *catalog, double start, double end);
void rt_catalog_free(Catalog *catalog);
