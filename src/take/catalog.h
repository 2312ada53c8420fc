// A take's table of contents. The writer stores it as the index. The reader loads that index, or
// rebuilds the catalog from the other records.
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "take/track_layout.h"

enum { MAX_DEFINITIONS = 1 << 20 };

static inline bool rt_catalog_check_definition_count(size_t count, Report *report) {
    return count <= MAX_DEFINITIONS ||
           rt_fail(report, "a take holds at most %d entities and names", MAX_DEFINITIONS);
}

// Consecutive chunks, by their indices.
typedef struct {
    size_t first, count;
} ChunkRun;

// The header, an asset, a word or a track (take/track_layout.h).
typedef struct {
    DefinitionKind kind;
    char *name;
    Bytes properties;
    uint64_t asset_offset; // of an asset's record in the file, or 0
    uint64_t row_count;
    ARRAY(ChunkRun) chunk_runs; // the chunks that add rows to this track, in order
} Definition;

typedef struct {
    uint64_t offset;   // of its record in the file
    double start, end; // the world times of its first and last rows
    bool is_lost;      // never stored: the reader found it damaged or missing
} ChunkEntry;

// All zeroes is empty.
typedef struct {
    ARRAY(Definition) definitions;
    ARRAY(ChunkEntry) chunks; // in time order
} Catalog;

// The functions that add to a catalog fail when memory runs out, or on invalid data. The catalog
// then keeps what was added before the failure.

// Numbers skipped on the way to `number` become KIND_UNKNOWN. A number that is defined already
// stays as it is.
bool rt_catalog_define(Catalog *catalog, size_t number, DefinitionKind kind, const char *name,
                       ByteCursor properties);
// Lists a chunk, and the rows that its blocks add to each track.
bool rt_catalog_add_chunk(Catalog *catalog, ChunkEntry chunk, ByteCursor blocks);

// Appends the definitions from number `first` on, as the payload of a DEFS record.
void rt_catalog_encode_definitions(const Catalog *catalog, size_t first, Bytes *out);
// Reads such a payload into the catalog.
bool rt_catalog_decode_definitions(Catalog *catalog, ByteCursor *in);
// Appends the whole catalog, as the payload of an INDX record.
void rt_catalog_encode_index(const Catalog *catalog, Bytes *out);
// Reads such a payload into an empty catalog.
bool rt_catalog_decode_index(Catalog *catalog, ByteCursor in);

// Whether a chunk with these times may come next.
bool rt_catalog_accepts_chunk(const Catalog *catalog, double start, double end);
// The last chunk that starts at or before `time`, or else the first chunk.
size_t rt_catalog_chunk_at(const Catalog *catalog, double time);
// How many of the track's runs lie wholly before `chunk`.
size_t rt_track_runs_before(const Definition *track, size_t chunk);
// The first chunk from `chunk` on that adds rows to the track, or SIZE_MAX.
size_t rt_track_next_chunk(const Definition *track, size_t chunk);

void rt_catalog_free(Catalog *catalog);
