// Mutations that leave a text well formed, and so get past its parser's syntax checks.
#pragma once

#include "base/json.h"
#include "harness.h"

typedef void JsonChange(json_t *document, unsigned *seed);

// Changes, drops or copies one value, at any depth.
JsonChange mutate_value;
// These fall back on libFuzzer's own mutations at random, and when the input does not suit them.
size_t mutate_json(uint8_t *data, size_t size, size_t max_size, unsigned seed, JsonChange *change);
size_t mutate_json_lines(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t mutate_number(uint8_t *data, size_t size, size_t max_size, unsigned seed); // in any text
