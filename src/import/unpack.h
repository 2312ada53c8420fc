// The replay inside whatever a user gives: a recorder's folder, a zip, or a file compressed with
// gzip or zstd. Nothing is unpacked under a name, so nothing can be left behind or land elsewhere.
#pragma once

#include "base/report.h"

typedef struct Unpacked Unpacked;

// Until it is closed, base/file.h reads the plain content under the names "x.csv.gz" and
// "x.zip/replay.jsonl". One may be open at a time on a thread. A plain file is its own replay.
Unpacked *unpack_open(const char *path, Report *report);
const char *unpacked_path(const Unpacked *unpacked); // of the replay
bool unpacked_is_on_disk(const Unpacked *unpacked);  // where other programs can read it
void unpack_close(Unpacked *unpacked);               // accepts NULL

// Whether a name, less any .gz or .zst, ends in this.
bool has_unpacked_extension(const char *path, const char *extension);
