// The replay inside whatever a user gives: a recorder's folder, a zip, or a file compressed with
// gzip or zstd. Nothing is unpacked under a name, so nothing can be left behind or land elsewhere.
#pragma once

#include "base/report.h"

typedef struct UnpackedFile UnpackedFile;

// Until it is closed, base/file.h reads the plain content under the names "x.csv.gz" and
// "x.zip/replay.jsonl". One may be open at a time on a thread. A plain file is its own replay.
UnpackedFile *unpacked_file_open(const char *path, Report *report);
const char *unpacked_file_replay_path(const UnpackedFile *unpacked); // of the replay
bool unpacked_file_is_on_disk(const UnpackedFile *unpacked); // where other programs can read it
void unpacked_file_destroy(UnpackedFile *unpacked);          // accepts NULL

// Whether a name, less any .gz or .zst, ends in this.
bool unpacked_name_has_extension(const char *path, const char *extension);
