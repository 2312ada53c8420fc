// Files as a stranger might make them, and how Retake must refuse one.
#pragma once

#include "support.h"
#include "take/catalog.h"

#define HEADER "{'retake_log':1}\n"
#define HERO HEADER "{'entity':'a','size':1}\n{'t':0,'entity':'a'}\n{'t':1,'entity':'a'}\n"
#define ASSET "{'asset':{'version':'2.0'},"
#define RACE "version: 3\nkart: bee\ntrack: t\nsize: 1\n0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0\n"

// It must fail in 1 GB of memory, and end with an error that holds `cause`.
void check_stopped(const char *arguments, const char *cause);
void write_bytes(const char *path, Bytes *bytes);
// One pixel, under a header that says otherwise.
void write_png(const char *path, uint32_t width, uint32_t height);

// A take that no writer would make: put together record by record, with sound checksums.
typedef struct {
    Catalog catalog;
    Bytes blocks;
    double start, end;
    Cursor asset; // of definition 1
} Forgery;

void define(Forgery *forgery, Kind kind, const char *name, const char *key, const char *value);
Forgery forgery_start(void);
// Two constant columns stand for any number of rows.
void add_rows(Forgery *forgery, size_t track, size_t rows);
void forge(Forgery *forgery, const char *path);
