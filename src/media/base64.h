// Bytes as text, for a page's pictures.
#pragma once

#include <stddef.h>
#include <stdint.h>

char *base64_encode(const uint8_t *bytes, size_t size); // for free()
