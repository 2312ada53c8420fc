// Finds the text inside .glb, PNG, JPEG and WebP files, and cuts the folders out of the paths in
// it.
#include "take/asset_scrub.h"

#include <stddef.h>
#include <string.h>

#include "take/framing.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define JPEG_SIGNATURE "\xff\xd8\xff"
#define JPEG_END_MARKER "\xff\xd9"
#define GLB_SIGNATURE "glTF"

enum { PNG_FIELD_SIZE = 4 }; // of a chunk's length, its type and its checksum
enum { JPEG_FIELD_SIZE = 2, JPEG_MARKER_PREFIX = 0xff }; // a field is a marker or a length
enum { RIFF_FIELD_SIZE = 4 };                            // of a chunk's type and its size
enum { GLB_HEADER_SIZE = 12, GLB_FIELD_SIZE = 4, GLB_ALIGNMENT = 4 };

// An asset that is copied on write.
typedef struct {
    ByteCursor original;
    Bytes *copy; // empty until the first change
} CopyOnWriteAsset;

// Some of the original asset's bytes.
typedef struct {
    const uint8_t *start, *end;
    bool is_json; // the text is a JSON string's content, with its escapes
} TextRange;

static bool starts_with(const uint8_t *at, const uint8_t *end, const char *prefix) {
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

static bool cursor_starts_with(ByteCursor cursor, const char *prefix) {
    return cursor.remaining >= strlen(prefix) && memcmp(cursor.data, prefix, strlen(prefix)) == 0;
}

static bool is_one_of(uint8_t byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}

static bool is_letter(uint8_t byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

// The byte of the copy that corresponds to `at` in the original. NULL if memory has run out.
static uint8_t *address_in_copy(const CopyOnWriteAsset *asset, const uint8_t *at) {
    if (!asset->copy->count)
        rt_bytes_put(asset->copy, asset->original.data, asset->original.remaining);
    return asset->copy->has_failed ? NULL : asset->copy->items + (at - asset->original.data);
}

// ---- Paths in text

// The size of the character at `at`. The first two bytes of a JSON escape count as one character.
static size_t character_size(const TextRange *text, const uint8_t *at) {
    return text->is_json && *at == '\\' && at + 1 < text->end ? 2 : 1;
}

static bool is_separator(const TextRange *text, const uint8_t *at) {
    return at < text->end && is_one_of(at[character_size(text, at) - 1], "/\\");
}

// Whether a JSON escape for a line break, a tab or a quotation mark is at `at`.
static bool is_escaped_delimiter(const TextRange *text, const uint8_t *at) {
    return character_size(text, at) == 2 && is_one_of(at[1], "nrt\"");
}

static bool starts_path(const TextRange *text, const uint8_t *at) {
    if (text->end - at < 3)
        return false;
    const bool has_drive = is_letter(at[0]) && at[1] == ':' && is_separator(text, at + 2);
    return has_drive || (starts_with(at, text->end, "file:") && is_separator(text, at + 5)) ||
           (is_separator(text, at) && at[character_size(text, at)] != ' ') ||
           (*at == '~' && is_separator(text, at + 1)) ||
           (starts_with(at, text->end, "..") && is_separator(text, at + 2));
}

// Folders may have spaces in their names, so a path goes on to the end of its clause.
static bool ends_path(const TextRange *text, const uint8_t *at) {
    return at >= text->end || is_one_of(*at, "\"<>|") || is_escaped_delimiter(text, at) ||
           starts_with(at, text->end, ", ") || starts_with(at, text->end, " http");
}

static bool starts_with_three_letters(const TextRange *text, const uint8_t *at) {
    return text->end - at >= 3 && is_letter(at[0]) && is_letter(at[1]) && is_letter(at[2]);
}

// The size of the folders of a path that starts at `at`, or 0 if none starts there.
static size_t folders_size(const TextRange *text, const uint8_t *at) {
    if (!starts_path(text, at))
        return 0;
    const uint8_t *last_part = at;
    // Binary fields among metadata hold slashes by chance, but seldom with a word between them.
    bool looks_like_path = text->is_json || at[1] == ':';
    bool follows_word = false;
    for (const uint8_t *next = at; !ends_path(text, next); next += character_size(text, next)) {
        if (!is_separator(text, next))
            continue;
        last_part = next + character_size(text, next);
        looks_like_path |= follows_word;
        follows_word = starts_with_three_letters(text, last_part);
    }
    const bool has_only_leading_slash = last_part == at + character_size(text, at);
    return looks_like_path && !has_only_leading_slash ? (size_t)(last_part - at) : 0;
}

// Whether a path may start just after the character at `at`. The rest of a URL is no path.
static bool can_precede_path(const TextRange *text, const uint8_t *at) {
    if (starts_with(at, text->end, "://") || starts_with(at, text->end, ":\\/\\/"))
        return false;
    return is_one_of(*at, " \"'=>(|[{:;") || is_escaped_delimiter(text, at);
}

// Moves the rest of the text, and the `suffix_size` bytes after it, over each path's folders, and
// fills the gap with spaces. Returns whether anything changed.
static bool scrub_text(const CopyOnWriteAsset *asset, TextRange text, size_t suffix_size) {
    uint8_t *out = NULL; // until the first path is found
    bool may_start_path = true;
    const uint8_t *at = text.start;
    while (at < text.end) {
        const size_t removed_size = may_start_path ? folders_size(&text, at) : 0;
        if (removed_size) {
            if (!out)
                out = address_in_copy(asset, at);
            if (!out)
                return false;
            may_start_path = false;
            at += removed_size;
            continue;
        }
        const size_t size = character_size(&text, at);
        if (out) {
            memcpy(out, at, size);
            out += size;
        }
        may_start_path = can_precede_path(&text, at);
        at += size;
    }
    if (!out)
        return false;
    memcpy(out, text.end, suffix_size);
    memset(out + suffix_size, ' ', (size_t)(address_in_copy(asset, text.end) - out));
    return true;
}

// ---- Images

// Returns `end` if the bytes are not there.
static const uint8_t *find_bytes(const uint8_t *at, const uint8_t *end, const char *bytes) {
    while (at < end && !starts_with(at, end, bytes))
        at++;
    return at;
}

// Metadata is runs of text between binary fields. A thumbnail among them is skipped. Returns
// whether anything changed.
static bool scrub_metadata(const CopyOnWriteAsset *asset, ByteCursor metadata) {
    const uint8_t *at = metadata.data;
    const uint8_t *end = at + metadata.remaining;
    bool is_changed = false;
    while (at < end) {
        TextRange run = {.start = at};
        while (at < end && *at >= ' ' && *at != JPEG_MARKER_PREFIX)
            at++;
        run.end = at;
        is_changed |= scrub_text(asset, run, 0);
        if (starts_with(at, end, JPEG_SIGNATURE))
            at = find_bytes(at, end, JPEG_END_MARKER);
        else if (at < end)
            at++;
    }
    return is_changed;
}

static uint32_t read_big_endian(ByteCursor *in, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | (uint32_t)rt_cursor_read_uint(in, 1);
    return value;
}

// Turns the chunk into zeroes of a private type, which decoders skip.
static bool blank_png_chunk(const CopyOnWriteAsset *asset, ByteCursor chunk) {
    static const uint8_t private_type[PNG_FIELD_SIZE] = {'f', 'r', 'E', 'e'};
    uint8_t *copy = address_in_copy(asset, chunk.data);
    if (!copy)
        return false;
    memset(copy, 0, chunk.remaining);
    memcpy(copy, private_type, sizeof private_type);
    return true;
}

// In an iTXt chunk's data, a flag for compression follows the keyword.
static bool is_itxt_compressed(ByteCursor data) {
    rt_cursor_read_text(&data);
    return rt_cursor_read_uint(&data, 1) != 0;
}

// `chunk` is a chunk's type and data. Returns whether anything changed.
static bool scrub_png_chunk(const CopyOnWriteAsset *asset, ByteCursor chunk) {
    ByteCursor data = chunk;
    rt_cursor_read(&data, PNG_FIELD_SIZE);
    const bool is_itxt = cursor_starts_with(chunk, "iTXt");
    // libretake has no zlib with which to read compressed text.
    if (cursor_starts_with(chunk, "zTXt") || (is_itxt && is_itxt_compressed(data)))
        return blank_png_chunk(asset, chunk);
    if (is_itxt || cursor_starts_with(chunk, "tEXt") || cursor_starts_with(chunk, "eXIf"))
        return scrub_metadata(asset, data);
    return false;
}

static void update_png_checksum(const CopyOnWriteAsset *asset, ByteCursor chunk) {
    uint8_t *copy = address_in_copy(asset, chunk.data);
    const uint32_t crc = rt_crc32(copy, chunk.remaining);
    for (size_t i = 0; i < PNG_FIELD_SIZE; i++)
        copy[chunk.remaining + i] = (uint8_t)(crc >> (24 - 8 * i));
}

// `in` starts with the image, and is left after what was read of it.
static void scrub_png(const CopyOnWriteAsset *asset, ByteCursor *in) {
    rt_cursor_read(in, strlen(PNG_SIGNATURE));
    bool has_ended = false;
    while (!has_ended) {
        const uint64_t data_size = read_big_endian(in, PNG_FIELD_SIZE);
        const ByteCursor chunk = rt_cursor_read(in, PNG_FIELD_SIZE + data_size);
        const ByteCursor checksum = rt_cursor_read(in, PNG_FIELD_SIZE);
        if (checksum.has_failed)
            return;
        has_ended = cursor_starts_with(chunk, "IEND");
        if (scrub_png_chunk(asset, chunk))
            update_png_checksum(asset, chunk);
    }
}

// `in` starts with the image, and is left after what was read of it.
static void scrub_jpeg(const CopyOnWriteAsset *asset, ByteCursor *in) {
    enum { APP0 = 0xffe0, EXIF_OR_XMP = 0xffe1, PHOTOSHOP = 0xffed, COMMENT = 0xfffe };
    rt_cursor_read(in, JPEG_FIELD_SIZE);
    while (true) {
        // Metadata comes first. Insisting on that keeps a chance match among a mesh's bytes short.
        const uint32_t marker = read_big_endian(in, JPEG_FIELD_SIZE);
        if (marker < APP0)
            return;
        const uint64_t length = read_big_endian(in, JPEG_FIELD_SIZE); // which counts itself
        const ByteCursor segment = rt_cursor_read(in, length - JPEG_FIELD_SIZE);
        if (segment.has_failed)
            return;
        const bool has_label = cursor_starts_with(segment, "Exif") ||
                               cursor_starts_with(segment, "http:") ||
                               cursor_starts_with(segment, "Photoshop");
        const bool precedes_marker = in->remaining && *in->data == JPEG_MARKER_PREFIX;
        if (((marker == EXIF_OR_XMP || marker == PHOTOSHOP) && has_label) ||
            (marker == COMMENT && precedes_marker))
            scrub_metadata(asset, segment);
    }
}

static bool starts_with_riff(ByteCursor in, const char *form) {
    const bool is_riff = cursor_starts_with(in, "RIFF");
    rt_cursor_read(&in, 2 * (size_t)RIFF_FIELD_SIZE);
    return is_riff && cursor_starts_with(in, form);
}

// Of a WebP, and of a WAV.
static bool is_riff_metadata(ByteCursor type) {
    static const char *const types[] = {"EXIF", "XMP ", "LIST", "bext", "iXML", "_PMX", "id3 "};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (cursor_starts_with(type, types[i]))
            return true;
    }
    return false;
}

// `in` starts with the file, and is left after it.
static void scrub_riff(const CopyOnWriteAsset *asset, ByteCursor *in) {
    rt_cursor_read(in, RIFF_FIELD_SIZE);
    ByteCursor chunks = rt_cursor_read(in, rt_cursor_read_uint(in, RIFF_FIELD_SIZE));
    rt_cursor_read(&chunks, RIFF_FIELD_SIZE);
    while (chunks.remaining && !chunks.has_failed) {
        const ByteCursor type = rt_cursor_read(&chunks, RIFF_FIELD_SIZE);
        const uint64_t size = rt_cursor_read_uint(&chunks, RIFF_FIELD_SIZE);
        const ByteCursor data = rt_cursor_read(&chunks, size);
        if (!data.has_failed && is_riff_metadata(type))
            scrub_metadata(asset, data);
        rt_cursor_read(&chunks, size % 2);
    }
}

// Scrubs every image in `data`, which is one image or the binary part of a .glb.
static void scrub_images(const CopyOnWriteAsset *asset, ByteCursor data) {
    for (size_t offset = 0; offset + strlen(PNG_SIGNATURE) <= data.remaining;
         offset += GLB_ALIGNMENT) {
        ByteCursor in = {.data = data.data + offset, .remaining = data.remaining - offset};
        if (memcmp(in.data, PNG_SIGNATURE, strlen(PNG_SIGNATURE)) == 0)
            scrub_png(asset, &in);
        else if (memcmp(in.data, JPEG_SIGNATURE, strlen(JPEG_SIGNATURE)) == 0)
            scrub_jpeg(asset, &in);
        else if (*in.data == 'R' && starts_with_riff(in, "WEBP"))
            scrub_riff(asset, &in);
        else
            continue;
        // Go on from the first aligned offset after what was read.
        const size_t last_read = data.remaining - in.remaining - 1;
        offset = last_read / GLB_ALIGNMENT * GLB_ALIGNMENT;
    }
}

// ---- A glTF's JSON

// Where a string lies in the JSON.
typedef struct {
    TextRange top_level_key; // such as "nodes"
    TextRange key;           // the string's own, if it is deeper; empty for an item of an array
    int depth;               // of the objects and arrays around it
} JsonLocation;

static bool text_equals(TextRange text, const char *word) {
    return (size_t)(text.end - text.start) == strlen(word) &&
           starts_with(text.start, text.end, word);
}

static bool has_file_extension(TextRange text) {
    enum { MIN_LENGTH = 2, MAX_LENGTH = 5 };
    const uint8_t *extension = text.end;
    while (extension > text.start &&
           (is_letter(extension[-1]) || is_one_of(extension[-1], "0123456789")))
        extension--;
    const ptrdiff_t length = text.end - extension;
    return extension > text.start && extension[-1] == '.' && length >= MIN_LENGTH &&
           length <= MAX_LENGTH && is_letter(extension[1]);
}

// Whether a string is left as it is. Recordings find nodes and clips by name, and a name such as
// "/World/Car/Wheel" is no file's. Nor is a JSON pointer, or a credit such as "by /u/someone".
static bool is_exempt(const JsonLocation *location, TextRange value) {
    enum { ITEM_MEMBER_DEPTH = 3 }; // in the root, one of its arrays, and an item of that array
    if (text_equals(location->key, "pointer") || text_equals(location->key, "copyright"))
        return true;
    return location->depth == ITEM_MEMBER_DEPTH && text_equals(location->key, "name") &&
           (text_equals(location->top_level_key, "nodes") ||
            text_equals(location->top_level_key, "animations")) &&
           !has_file_extension(value);
}

// The content of the string that opens at `quote`. It ends at `end` if it is never closed.
static TextRange string_content(const uint8_t *quote, const uint8_t *end) {
    TextRange string = {.start = quote + 1, .end = end, .is_json = true};
    const uint8_t *at = string.start;
    while (at < end && *at != '"')
        at += character_size(&string, at);
    string.end = at;
    return string;
}

static void scrub_json(const CopyOnWriteAsset *asset, ByteCursor json) {
    const uint8_t *end = json.data + json.remaining;
    const TextRange empty = {.start = json.data, .end = json.data};
    TextRange last_string = empty;
    JsonLocation location = {.top_level_key = empty, .key = empty};
    for (const uint8_t *at = json.data; at < end; at++) {
        if (*at == '"') {
            last_string = string_content(at, end);
            at = last_string.end;
            if (at == end)
                return;
            if (!is_exempt(&location, last_string))
                scrub_text(asset, last_string, strlen("\""));
        } else if (*at == ':' && location.depth == 1) {
            location.top_level_key = last_string;
        } else if (*at == ':') {
            location.key = last_string;
        } else if (is_one_of(*at, ",[]{}")) {
            location.depth += is_one_of(*at, "[{") - is_one_of(*at, "]}");
            location.key = empty;
        }
    }
}

void rt_scrub_asset(ByteCursor content, Bytes *scrubbed) {
    const CopyOnWriteAsset asset = {.original = content, .copy = scrubbed};
    if (starts_with_riff(content, "WAVE")) {
        scrub_riff(&asset, &content);
        return;
    }
    if (cursor_starts_with(content, GLB_SIGNATURE)) {
        rt_cursor_read(&content, GLB_HEADER_SIZE);
        const uint64_t json_size = rt_cursor_read_uint(&content, GLB_FIELD_SIZE);
        rt_cursor_read(&content, GLB_FIELD_SIZE); // the chunk's type
        const ByteCursor json = rt_cursor_read(&content, json_size);
        if (json.has_failed)
            return;
        scrub_json(&asset, json);
    }
    scrub_images(&asset, content);
}
