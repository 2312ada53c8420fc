// Recognising the encoding of text.
#include "base/encoding.h"

#include <string.h>

enum { UTF16_UNIT_SIZE = 2, UTF32_UNIT_SIZE = 4 };

const char *rt_skip_bom(const char *text) {
    static const char bom[] = "\xef\xbb\xbf";
    return strncmp(text, bom, strlen(bom)) == 0 ? text + strlen(bom) : text;
}

static bool starts_with(const char *text, size_t size, const char *prefix, size_t prefix_size) {
    return size >= prefix_size && memcmp(text, prefix, prefix_size) == 0;
}

static bool is_ascii_text_byte(char byte) {
    // Bytes above 127 are negative here, and no text has the control characters below a tab.
    return (signed char)byte >= '\t';
}

// Every format starts with ASCII characters, so without a byte order mark the zero bytes that pad
// them show the size of a code unit.
static bool starts_with_padded_ascii(const char *start, size_t size, size_t unit_size) {
    enum { CHARACTERS_CHECKED = 4 };
    if (size < CHARACTERS_CHECKED * unit_size)
        return false;
    const bool is_big_endian = start[0] == 0;
    const size_t ascii_offset = is_big_endian ? unit_size - 1 : 0;
    for (size_t i = 0; i < CHARACTERS_CHECKED * unit_size; i++) {
        const bool is_expected =
            i % unit_size == ascii_offset ? is_ascii_text_byte(start[i]) : start[i] == 0;
        if (!is_expected)
            return false;
    }
    return true;
}

// Returns NULL for text that is neither UTF-16 nor UTF-32.
static const char *wide_encoding_name(const char *start, size_t size) {
    if (starts_with(start, size, "\xff\xfe\0\0", UTF32_UNIT_SIZE) ||
        starts_with(start, size, "\0\0\xfe\xff", UTF32_UNIT_SIZE) ||
        starts_with_padded_ascii(start, size, UTF32_UNIT_SIZE))
        return "UTF-32";
    if (starts_with(start, size, "\xff\xfe", UTF16_UNIT_SIZE) ||
        starts_with(start, size, "\xfe\xff", UTF16_UNIT_SIZE) ||
        starts_with_padded_ascii(start, size, UTF16_UNIT_SIZE))
        return "UTF-16";
    return NULL;
}

bool rt_is_wide_text(const char *start, size_t size) {
    return wide_encoding_name(start, size) != NULL;
}

bool rt_fail_not_utf8(const char *text, size_t size, Report *report) {
    const char *name = wide_encoding_name(text, size);
    return rt_fail(report, "the text is not UTF-8 but %s; save it as UTF-8",
                   name ? name : "a legacy encoding, such as Windows-1252 or Shift JIS");
}

int utf8_prefix_length(const char *text, int max_size) {
    int length = 0;
    while (length < max_size && text[length])
        length++;
    while (length > 0 && (text[length] & 0xC0) == 0x80) // the next byte continues a letter
        length--;
    return length;
}
