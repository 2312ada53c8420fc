// Lossless coding of one column of doubles. They become integers, then differences of those
// integers, and then packed bits.
#pragma once

#include "base/bytes.h"

// In both functions, value i is values[i * stride]. `count` is at least 1.
void rt_column_encode(Bytes *out, const double *values, size_t count, size_t stride);
bool rt_column_decode(ByteCursor *in, double *values, size_t count, size_t stride);
