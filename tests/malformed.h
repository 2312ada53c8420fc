// Files as a stranger might make them, and how Retake must refuse one.
#pragma once

#include "support.h"
#include "take/catalog.h"

#define LOG_HEADER "{'retake_log':1}\n"
#define ONE_ENTITY_LOG                                                                             \
    LOG_HEADER "{'entity':'a','size':1}\n{'t':0,'entity':'a'}\n{'t':1,'entity':'a'}\n"
#define GLTF_START "{'asset':{'version':'2.0'},"
#define STK_REPLAY                                                                                 \
    "version: 3\nkart: bee\ntrack: t\nsize: 1\n0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0\n"

// It must fail in 1 GB of memory, and end with an error that holds `cause`.
void check_fails_in_limited_memory(const char *arguments, const char *cause);
void write_and_free_bytes(const char *path, Bytes *bytes);
// One pixel, under a header that says otherwise.
void write_png_with_false_size(const char *path, uint32_t width, uint32_t height);

// A take that no writer would make: put together record by record, with sound checksums.
typedef struct {
    Catalog catalog;
    Bytes blocks;
    double start, end;
    ByteCursor asset; // of definition 1
} RawTake;

void raw_take_define(RawTake *forgery, DefinitionKind kind, const char *name, const char *key,
                     const char *value);
RawTake raw_take_start(void);
// Two constant columns stand for any number of rows.
void raw_take_add_rows(RawTake *forgery, size_t track, size_t rows);
void raw_take_write(RawTake *forgery, const char *path);
