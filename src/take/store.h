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
    bool damaged;   // as far as has been read
    bool checked;   // every byte has been
    Report *report; // hears about damage
} Store;

// Takes over `stream`, even on failure. `report` must outlive the store.
bool rt_store_open(Store *store, FILE *stream, const char *name, Report *report);
// Reads every byte against its checksum, and warns of what is lost.
void rt_store_check(Store *store);
// Replaces `payload` with a chunk's. If it is damaged, warns the first time and fails.
bool rt_store_chunk(Store *store, size_t chunk, Bytes *payload);
// For a chunk whose checksum holds but whose content makes no sense.
void rt_store_lose_chunk(Store *store, size_t chunk);
bool rt_store_asset(Store *store, size_t definition, Bytes *content);
void rt_store_close(Store *store);
