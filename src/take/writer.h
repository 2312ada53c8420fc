// Writes a take from front to back. What has been written at any moment is a playable take.
//
// It never ends the process: every failure, memory included, comes back as false. After one, only
// rt_writer_destroy may be called.
#pragma once

#include <stdio.h>

#include "base/bytes.h"
#include "base/report.h"
#include "take/kinds.h"

#define CHUNK_MAX_SECONDS 2.0

typedef struct TakeWriter TakeWriter;

// The caller keeps `stream`, and closes it afterwards.
TakeWriter *rt_writer_create(FILE *stream, Report *report);
// Definitions are numbered from 0 in the order of these calls. The first is the header.
bool rt_writer_define(TakeWriter *writer, Kind kind, const char *name, Cursor props,
                      Report *report);
bool rt_writer_asset(TakeWriter *writer, size_t definition, Cursor content, Report *report);
// Adds a row to the open chunk. A track's times never decrease.
bool rt_writer_row(TakeWriter *writer, size_t track, const double *row, Report *report);
// Stores the open chunk. Its rows must span at most CHUNK_MAX_SECONDS, and all be later than those
// of the chunk before.
bool rt_writer_end_chunk(TakeWriter *writer, Report *report);
// Stores what is left, and the index.
bool rt_writer_finish(TakeWriter *writer, Report *report);
void rt_writer_destroy(TakeWriter *writer);
