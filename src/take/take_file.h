// A take on disk: finds its records, checks them, and recovers what it can from a damaged one.
#pragma once

#include <stdio.h>

#include "base/report.h"
#include "take/catalog.h"

typedef struct {
    FILE *stream;
    char *name;    // for messages
    uint64_t size; // in bytes
    Catalog catalog;
    bool is_damaged;       // as far as it has been read
    bool is_fully_checked; // every byte has been compared with its checksum
    Report *report;        // receives warnings about damage
} TakeFile;

// Opens the take in `stream`, and owns the stream even on failure. `report` must outlive `file`.
// A failure leaves `file` zeroed but for `is_damaged`.
// Whatever follows the first `max_size` bytes is ignored.
bool rt_take_file_adopt_stream(TakeFile *file, FILE *stream, uint64_t max_size, const char *name,
                               Report *report);
// Compares every byte with its checksum, and warns of what is lost.
void rt_take_file_check(TakeFile *file);
// Replaces `payload` with a chunk's. If it is damaged, warns the first time and fails.
bool rt_take_file_read_chunk(TakeFile *file, size_t chunk, Bytes *payload);
// Marks a chunk as unreadable, and warns the first time. Call it for a chunk whose checksum holds
// but whose content is invalid.
void rt_take_file_mark_chunk_lost(TakeFile *file, size_t chunk);
// Replaces `content` with an asset's. Fails, with no warning, if it is absent or damaged.
bool rt_take_file_read_asset(TakeFile *file, size_t definition, Bytes *content);
void rt_take_file_free(TakeFile *file);
