#include "take/asset_scrub.h"

#include <string.h>

#include "take/framing.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define JPEG_SIGNATURE "\xff\xd8\xff"
#define JPEG_END "\xff\xd9"

typedef struct {
    ByteCursor original;
    Bytes *copy; // made at the first change
} Asset;

typedef struct {
    const uint8_t *at, *end;
    bool is_json; // it is a string's content, with its escapes
} Text;

static bool starts_with(const uint8_t *at, const uint8_t *end, const char *start) {
    return (size_t)(end - at) >= strlen(start) && memcmp(at, start, strlen(start)) == 0;
}

static bool is_one_of(uint8_t byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}

static bool is_letter(uint8_t byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

// Where `at` lies in the copy. NULL if memory has run out.
static uint8_t *writable(const Asset *asset, const uint8_t *at) {
    if (!asset->copy->count)
        rt_bytes_put(asset->copy, asset->original.data, asset->original.remaining);
    return asset->copy->has_failed ? NULL : asset->copy->items + (at - asset->original.data);
}

// The bytes of the character at `at`, counting a JSON escape's first two as one.
static size_t step_at(const Text *text, const uint8_t *at) {
    return text->is_json && *at == '\\' && at + 1 < text->end ? 2 : 1;
}

static bool is_separator(const Text *text, const uint8_t *at) {
    return at < text->end && is_one_of(at[step_at(text, at) - 1], "/\\");
}

static bool ends_line(const Text *text, const uint8_t *at) {
    return step_at(text, at) == 2 && is_one_of(at[1], "nrt\"");
}

static bool starts_path(const Text *text, const uint8_t *at) {
    if (text->end - at < 3)
        return false;
    bool has_drive = is_letter(at[0]) && at[1] == ':' && is_separator(text, at + 2);
    return has_drive || (starts_with(at, text->end, "file:") && is_separator(text, at + 5)) ||
           (is_separator(text, at) && at[step_at(text, at)] != ' ') ||
           (*at == '~' && is_separator(text, at + 1)) ||
           (starts_with(at, text->end, "..") && is_separator(text, at + 2));
}

// The bytes of folders at `at`, or 0 if no path starts there. Folders may have spaces in their
// names, so a path goes on to the end of its clause.
static size_t folders_at(const Text *text, const uint8_t *at) {
    if (!starts_path(text, at))
        return 0;
    const uint8_t *last_part = at;
    // Binary fields among metadata hold slashes by chance, but seldom with a word between them.
    bool looks_like_path = text->is_json || at[1] == ':', follows_word = false;
    for (const uint8_t *next = at;
         next < text->end && !is_one_of(*next, "\"<>|") && !ends_line(text, next) &&
         !starts_with(next, text->end, ", ") && !starts_with(next, text->end, " http");
         next += step_at(text, next)) {
        if (!is_separator(text, next))
            continue;
        last_part = next + step_at(text, next);
        looks_like_path |= follows_word;
        follows_word = text->end - last_part >= 3 && is_letter(last_part[0]) &&
                       is_letter(last_part[1]) && is_letter(last_part[2]);
    }
    // One leading slash alone is no folder.
    return !looks_like_path || last_part == at + step_at(text, at) ? 0 : (size_t)(last_part - at);
}

// Moves the rest of the text, and `tail` bytes after it, over each path's folders, and fills what
// is left with spaces. Returns whether it found any.
static bool scrub_text(const Asset *asset, Text text, size_t tail) {
    uint8_t *out = NULL;
    bool starts_word = true;
    for (const uint8_t *at = text.at; at < text.end;) {
        size_t folders = starts_word ? folders_at(&text, at) : 0;
        if (folders && !out && !(out = writable(asset, at)))
            return false;
        size_t step = folders ? folders : step_at(&text, at);
        if (out && !folders) {
            memcpy(out, at, step);
            out += step;
        }
        const bool is_url =
            starts_with(at, text.end, "://") || starts_with(at, text.end, ":\\/\\/");
        starts_word =
            !folders && !is_url && (is_one_of(*at, " \"'=>(|[{:;") || ends_line(&text, at));
        at += step;
    }
    if (!out)
        return false;
    memcpy(out, text.end, tail);
    memset(out + tail, ' ', (size_t)(writable(asset, text.end) - out));
    return true;
}

static const uint8_t *find_bytes(const uint8_t *at, const uint8_t *end, const char *bytes) {
    while (at < end && !starts_with(at, end, bytes))
        at++;
    return at;
}

// Metadata is runs of text between binary fields. A thumbnail among it is passed over.
static bool scrub_metadata(const Asset *asset, ByteCursor data) {
    bool found = false;
    for (const uint8_t *at = data.data, *end = at + data.remaining; at < end;) {
        Text run = {.at = at};
        while (at < end && *at >= ' ' && *at != 0xff)
            at++;
        run.end = at;
        found |= scrub_text(asset, run, 0);
        if (starts_with(at, end, JPEG_SIGNATURE))
            at = find_bytes(at, end, JPEG_END);
        else if (at < end)
            at++;
    }
    return found;
}

static uint32_t get_big_endian(ByteCursor *in, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | (uint32_t)rt_cursor_read_uint(in, 1);
    return value;
}

typedef enum { CHUNK_OTHER, CHUNK_TEXT, CHUNK_COMPRESSED_TEXT } PngChunkKind;

// `chunk` starts with its type. An iTXt's keyword is followed by a flag for compression.
static PngChunkKind png_chunk_kind(ByteCursor chunk) {
    const uint8_t *type = rt_cursor_read(&chunk, 4).data;
    if (memcmp(type, "iTXt", 4) == 0) {
        rt_cursor_read_text(&chunk);
        return rt_cursor_read_uint(&chunk, 1) == 0 ? CHUNK_TEXT : CHUNK_COMPRESSED_TEXT;
    }
    if (memcmp(type, "zTXt", 4) == 0)
        return CHUNK_COMPRESSED_TEXT;
    return memcmp(type, "tEXt", 4) == 0 || memcmp(type, "eXIf", 4) == 0 ? CHUNK_TEXT : CHUNK_OTHER;
}

// Makes it zeroes of a private type, which decoders skip. libretake has no zlib to read it with.
static bool blank_png_chunk(const Asset *asset, ByteCursor chunk) {
    static const uint8_t type[] = {'f', 'r', 'E', 'e'};
    uint8_t *copy = writable(asset, chunk.data);
    if (copy) {
        memset(copy, 0, chunk.remaining);
        memcpy(copy, type, sizeof type);
    }
    return copy != NULL;
}

// For these two, `in` starts with the picture, and is left after what was read of it.
static void scrub_png(const Asset *asset, ByteCursor *in) {
    rt_cursor_read(in, strlen(PNG_SIGNATURE));
    for (bool ended = false; !ended;) {
        uint64_t size = get_big_endian(in, 4);
        ByteCursor chunk = rt_cursor_read(in, 4 + size), checksum = rt_cursor_read(in, 4);
        if (checksum.has_failed)
            return;
        ended = memcmp(chunk.data, "IEND", 4) == 0;
        const PngChunkKind kind = png_chunk_kind(chunk);
        const bool is_changed =
            kind == CHUNK_COMPRESSED_TEXT
                ? blank_png_chunk(asset, chunk)
                : kind == CHUNK_TEXT && scrub_metadata(asset, (ByteCursor){.data = chunk.data + 4,
                                                                           .remaining = size});
        if (!is_changed)
            continue;
        uint32_t crc = rt_crc32(writable(asset, chunk.data), chunk.remaining);
        for (int i = 0; i < 4; i++)
            writable(asset, checksum.data)[i] = (uint8_t)(crc >> (24 - 8 * i));
    }
}

static void scrub_jpeg(const Asset *asset, ByteCursor *in) {
    enum { APP0 = 0xffe0, EXIF_OR_XMP = 0xffe1, PHOTOSHOP = 0xffed, COMMENT = 0xfffe };
    rt_cursor_read(in, 2);
    // Metadata comes first. Insisting on that keeps a chance match among a mesh's bytes short.
    for (uint32_t marker; (marker = get_big_endian(in, 2)) >= APP0;) {
        ByteCursor segment = rt_cursor_read(in, (uint64_t)get_big_endian(in, 2) - 2);
        if (segment.has_failed)
            return;
        bool is_labelled = starts_with(segment.data, segment.data + segment.remaining, "Exif") ||
                           starts_with(segment.data, segment.data + segment.remaining, "http:") ||
                           starts_with(segment.data, segment.data + segment.remaining, "Photoshop");
        bool precedes_marker = in->remaining && *in->data == 0xff;
        if (((marker == EXIF_OR_XMP || marker == PHOTOSHOP) && is_labelled) ||
            (marker == COMMENT && precedes_marker))
            scrub_metadata(asset, segment);
    }
}

// Pictures start on multiples of four bytes in a .glb.
static void scrub_pictures(const Asset *asset, ByteCursor data) {
    for (size_t offset = 0; offset + 8 <= data.remaining; offset += 4) {
        ByteCursor in = {.data = data.data + offset, .remaining = data.remaining - offset};
        if (memcmp(in.data, PNG_SIGNATURE, 8) == 0)
            scrub_png(asset, &in);
        else if (memcmp(in.data, JPEG_SIGNATURE, 3) == 0)
            scrub_jpeg(asset, &in);
        else
            continue;
        offset = (data.remaining - in.remaining - 1) / 4 * 4;
    }
}

static bool text_is(Text text, const char *word) {
    return (size_t)(text.end - text.at) == strlen(word) && starts_with(text.at, text.end, word);
}

static bool has_file_extension(Text text) {
    const uint8_t *at = text.end;
    while (at > text.at && (is_letter(at[-1]) || is_one_of(at[-1], "0123456789")))
        at--;
    return at > text.at && at[-1] == '.' && text.end - at >= 2 && text.end - at <= 5 &&
           is_letter(at[1]);
}

// Recordings find nodes and clips by name, and one such as "/World/Car/Wheel" is no file's. Nor
// is a credit such as "by /u/someone".
static bool is_kept_whole(Text list, int depth, Text key, Text value) {
    return text_is(key, "pointer") || text_is(key, "copyright") ||
           (depth == 3 && text_is(key, "name") &&
            (text_is(list, "nodes") || text_is(list, "animations")) && !has_file_extension(value));
}

static void scrub_json(const Asset *asset, ByteCursor json) {
    const uint8_t *end = json.data + json.remaining;
    Text string = {.at = json.data, .end = json.data}, key = string, list = string;
    int depth = 0;
    for (const uint8_t *at = json.data; at < end; at++) {
        depth += is_one_of(*at, "[{") - is_one_of(*at, "]}");
        if (*at == ':')
            *(depth == 1 ? &list : &key) = string;
        else if (is_one_of(*at, ",[]{}"))
            key.end = key.at;
        if (*at != '"')
            continue;
        string = (Text){.at = ++at, .end = end, .is_json = true};
        while (at < end && *at != '"')
            at += step_at(&string, at);
        if (at == end)
            return;
        string.end = at;
        if (!is_kept_whole(list, depth, key, string))
            scrub_text(asset, string, 1);
    }
}

void rt_scrub_asset(ByteCursor content, Bytes *scrubbed) {
    const Asset asset = {.original = content, .copy = scrubbed};
    if (content.remaining >= 4 && memcmp(content.data, "glTF", 4) == 0) {
        rt_cursor_read(&content, 12);
        uint64_t size = rt_cursor_read_uint(&content, 4);
        rt_cursor_read(&content, 4);
        ByteCursor json = rt_cursor_read(&content, size);
        if (json.has_failed)
            return;
        scrub_json(&asset, json);
    }
    scrub_pictures(&asset, content);
}
