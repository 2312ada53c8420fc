// A zip archive that holds one replay, and perhaps its models and pictures.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/report.h"

#define RECORDER_LOG "replay.jsonl" // as the engines' recorders name it

typedef struct ZipArchive ZipArchive;

bool zip_recognise(const char *start, size_t size);
// Takes over `stream`. Failures do not name the archive.
ZipArchive *zip_archive_open(FILE *stream, uint64_t size, Report *report);
void zip_archive_close(ZipArchive *archive); // accepts NULL
// The name of the entry that is the replay. Valid while the archive is open.
const char *zip_archive_replay(const ZipArchive *archive, Report *report);
size_t zip_archive_size(const ZipArchive *archive, const char *name); // 0 if there is none
bool zip_archive_extract(const ZipArchive *archive, const char *name, FILE *plain, Report *report);
