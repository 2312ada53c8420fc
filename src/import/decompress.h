// One compressed stream to a plain one.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/report.h"

// The most that a compressed file of this size may unpack to, in bytes.
uint64_t unpacked_size_limit(uint64_t packed_size);
bool fail_unpacks_too_large(uint64_t packed_size, Report *report);

// Each gives all that it can of a file that is cut short, as a crashed game leaves it, and then
// sets `*is_cut_short`. Damage, which the checksum finds, is a failure.
typedef bool Decompressor(FILE *packed, uint64_t packed_size, FILE *plain, bool *is_cut_short,
                          Report *report);
Decompressor *decompressor_for(const char *start, size_t size); // NULL if it is not compressed
