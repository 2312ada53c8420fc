// Decompresses gzip and zstd streams, with a limit on the size of the result.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/report.h"

// The most that a compressed file of this size may unpack to, in bytes.
uint64_t unpacked_size_limit(uint64_t packed_size);
bool fail_unpacks_too_large(uint64_t packed_size, Report *report);

// Of a truncated file, as a crashed game leaves it, a decompressor writes all that it can and sets
// `*is_truncated`. Damage, which the checksum finds, is a failure.
typedef bool Decompressor(FILE *packed, uint64_t packed_size, FILE *output, bool *is_truncated,
                          Report *report);
// Chooses by the file's first bytes. NULL if the file is not compressed.
Decompressor *decompressor_for(const char *start, size_t size);
