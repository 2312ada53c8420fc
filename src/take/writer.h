// Writes a take (a recording's file) from front to back. What has been written at any moment is a
// playable take.
//
// Paths lose their folders on the way in (take/path_scrub.h, take/asset_scrub.h).
//
// The writer never ends the process: every failure, even a lack of memory, comes back as false.
// After one, only rt_writer_destroy may be called.
#pragma once

#include <stdio.h>

#include "base/report.h"
#include "take/chunker.h"

typedef struct TakeWriter TakeWriter;

// The caller keeps `stream`, and closes it afterwards.
TakeWriter *rt_writer_create(FILE *stream, Report *report);
// Definitions are numbered from 0 in the order of these calls. The first is the header.
bool rt_writer_define(TakeWriter *writer, DefinitionKind kind, const char *name,
                      ByteCursor properties, Report *report);
bool rt_writer_add_asset(TakeWriter *writer, size_t definition, ByteCursor content, Report *report);
// The chunk must be later than the previous one. A chunk with no rows is skipped.
bool rt_writer_add_chunk(TakeWriter *writer, const Chunk *chunk, Report *report);
// Stores the index.
bool rt_writer_finish(TakeWriter *writer, Report *report);
void rt_writer_destroy(TakeWriter *writer);
