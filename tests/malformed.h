// Builds files that no honest writer would make, and checks that Retake refuses them.
#pragma once

#include "support.h"
#include "take/catalog.h"

// The starts of valid files, written as for write_text.
#define LOG_HEADER "{'retake_log':1}\n"
#define ONE_ENTITY_LOG                                                                             \
    LOG_HEADER "{'entity':'a','size':1}\n{'t':0,'entity':'a'}\n{'t':1,'entity':'a'}\n"
#define GLTF_START "{'asset':{'version':'2.0'},"
#define STK_REPLAY                                                                                 \
    "version: 3\nkart: bee\ntrack: t\nsize: 1\n0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0\n"

// Runs Retake with 1 GB of memory. It must exit with status 1, and its last line must hold `cause`.
void check_fails_in_limited_memory(const char *arguments, const char *cause);
void write_and_free_bytes(const char *path, Bytes *bytes);
// Writes a PNG of one pixel, whose header claims this size.
void write_png_with_false_size(const char *path, uint32_t width, uint32_t height);

// A take of one chunk, put together record by record. Its checksums are valid, but nothing checks
// its content.
typedef struct {
    Catalog catalog;
    Bytes blocks;      // the chunk's payload
    double start, end; // the chunk's times
    ByteCursor asset;  // the content of definition 1, or empty
} RawTake;

// A take that has only its header.
RawTake raw_take_start(void);
// Adds a definition. It has one text property, unless `key` is NULL.
void raw_take_define(RawTake *take, DefinitionKind kind, const char *name, const char *key,
                     const char *value);
// Adds a block of rows whose times and flags are 0. It has the same small size for any count.
void raw_take_add_rows(RawTake *take, size_t track, size_t row_count);
// Writes the take, and frees it.
void raw_take_write(RawTake *take, const char *path);
