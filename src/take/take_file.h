// A take on disk: finds its records, checks them, and recovers what it can from a damaged one.
#pragma once

#include <stdio.h>

#include "base/report.h"
#include "take/catalog.h"

typedef struct {
    FILE *stream;
    char *name; // for messages
    uint64_t size;
    Catalog catalog;
    bool is_damaged;       // as far as has been read
    bool is_fully_checked; // every byte has been
    Report *report;        // hears about damage
} TakeFile;

// Takes over `stream`, even on failure. `report` must outlive the store.
bool rt_take_file_adopt_stream(TakeFile *store, FILE *stream, const char *name, Report *report);
// Reads every byte against its checksum, and warns of what is lost.
void rt_take_file_check(TakeFile *store);
// Replaces `payload` with a chunk's. If it is damaged, warns the first time and fails.
bool rt_take_file_read_chunk(TakeFile *store, size_t chunk, Bytes *payload);
// For a chunk whose checksum holds but whose content makes no sense.
void rt_take_file_mark_chunk_lost(TakeFile *store, size_t chunk);
bool rt_take_file_read_asset(TakeFile *store, size_t definition, Bytes *content);
void rt_take_file_free(TakeFile *store);
