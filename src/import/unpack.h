// Finds the replay inside whatever a user gives: a recorder's folder, a zip, or a file compressed
// with gzip or zstd. It unpacks only to temporary files that have no names, so nothing can be left
// behind or land elsewhere.
#pragma once

#include "base/report.h"

typedef struct UnpackedFile UnpackedFile;

// Until the result is destroyed, io/read.h reads the unpacked content under names such as
// "x.csv.gz" and "x.zip/replay.jsonl". A thread may have one open at a time. A plain file is its
// own replay. NULL on failure.
UnpackedFile *unpacked_file_open(const char *path, Report *report);
void unpacked_file_destroy(UnpackedFile *unpacked);
const char *unpacked_file_replay_path(const UnpackedFile *unpacked);
// Whether other programs can read the replay at its path.
bool unpacked_file_is_on_disk(const UnpackedFile *unpacked);

// Whether the path has this extension, once any .gz or .zst is removed.
bool unpacked_name_has_extension(const char *path, const char *extension);
