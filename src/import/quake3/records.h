// Reading the fixed-size records of the game's models and maps.
#pragma once

#include <string.h>

#include "base/bytes.h"
#include "base/vector.h"

enum { STORED_NAME_BYTES = 64 };

// The `count` records at an offset in a file. The result has failed if they are not all there.
static inline ByteCursor quake_records_at(ByteCursor file, uint64_t offset, uint64_t count,
                                          size_t record_size) {
    rt_cursor_read(&file, count ? offset : 0);
    return rt_cursor_read(&file, count * record_size);
}

// Reading a record that is not there gives zeroes.
static inline ByteCursor quake_record(ByteCursor records, uint64_t index, size_t record_size) {
    return quake_records_at(records, index * record_size, 1, record_size);
}

static inline uint32_t quake_read_word(ByteCursor *cursor) {
    return (uint32_t)rt_cursor_read_uint(cursor, 4);
}

// A float that is not finite, or is absurdly large, is 0.
static inline float quake_read_float(ByteCursor *cursor) {
    const float max_value = 1e7F;
    const float value = rt_cursor_read_float(cursor);
    return fabsf(value) <= max_value ? value : 0;
}

static inline Vec3 quake_read_vector(ByteCursor *cursor) {
    double values[3];
    for (int i = 0; i < 3; i++)
        values[i] = quake_read_float(cursor);
    return vec_load(values);
}

static inline void quake_read_name(ByteCursor *cursor, char name[STORED_NAME_BYTES + 1]) {
    const ByteCursor stored = rt_cursor_read(cursor, STORED_NAME_BYTES);
    memset(name, 0, STORED_NAME_BYTES + 1);
    if (!stored.has_failed)
        memcpy(name, stored.data, STORED_NAME_BYTES);
}
