// A zip archive: one that holds a replay, and perhaps its models and images, or a game's files.
//
// An entry's name starts with "/", and has no "." or ".." parts. Failures do not name the archive.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/bytes.h"
#include "base/report.h"

#define RECORDER_LOG_NAME "replay.jsonl" // as the engines' recorders name their log

typedef struct ZipArchive ZipArchive;

bool zip_recognise(const char *start, size_t size);
// The entry's name that a path from the archive's root stands for, for free(). On every system only
// "/" separates its parts, and ".." stops at the root.
char *zip_normalise_path(const char *path);
// Opens the archive in `stream`, which has `size` bytes. On failure it closes the stream, and
// returns NULL.
ZipArchive *zip_archive_adopt_stream(FILE *stream, uint64_t size, Report *report);
void zip_archive_destroy(ZipArchive *archive);
// The name of the entry that is the replay, or NULL on failure. The archive owns the name.
const char *zip_archive_find_replay(const ZipArchive *archive, Report *report);
size_t zip_archive_entry_size(const ZipArchive *archive, const char *name); // 0 if there is none
bool zip_archive_extract(const ZipArchive *archive, const char *name, FILE *output, Report *report);

size_t zip_archive_entry_count(const ZipArchive *archive);
const char *zip_archive_entry_name(const ZipArchive *archive,
                                   size_t entry); // NULL for a folder or a hidden file
// Fills `content`, which must be empty, and puts an uncounted zero after it.
bool zip_archive_read_entry(const ZipArchive *archive, size_t entry, size_t max_mib, Bytes *content,
                            Report *report);
