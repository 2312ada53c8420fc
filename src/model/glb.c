// Reads and writes the chunks of a .glb, and looks values up in its JSON.
#include "model/glb.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    GLB_MAGIC = 0x46546c67,        // "glTF"
    GLB_CHUNK_JSON = 0x4e4f534a,   // "JSON"
    GLB_CHUNK_BINARY = 0x004e4942, // "BIN"
    GLB_VERSION = 2,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8,
};

enum { MAX_JSON_VALUES = 1 << 23 }; // each takes about a hundred bytes once parsed
enum { BASE_BUDGET_MIB = 64, BUDGET_PER_FILE_BYTE = 200 };

// `file` starts just after the magic number.
static bool find_chunks(ByteCursor file, ByteCursor *json_text, ByteCursor *binary,
                        Report *report) {
    uint64_t version = rt_cursor_read_uint(&file, 4);
    uint64_t file_size = rt_cursor_read_uint(&file, 4);
    if (!file.has_failed && version != GLB_VERSION)
        return rt_fail(report, "this is glTF version %d; only version 2 is read", (int)version);
    // A size below that of the header wraps round, and so fails as one that is too large does.
    ByteCursor chunks = rt_cursor_read(&file, file_size - GLB_HEADER_SIZE);
    *json_text = (ByteCursor){0};
    while (chunks.remaining) {
        uint64_t size = rt_cursor_read_uint(&chunks, 4);
        uint64_t type = rt_cursor_read_uint(&chunks, 4);
        ByteCursor content = rt_cursor_read(&chunks, size);
        if (type == GLB_CHUNK_JSON)
            *json_text = content;
        else if (type == GLB_CHUNK_BINARY)
            *binary = content;
    }
    if (chunks.has_failed || !json_text->remaining)
        return rt_fail(report, "the .glb file is cut short");
    return true;
}

// An estimate without parsing: each value comes after a comma or an opening bracket.
static size_t count_json_values(ByteCursor text) {
    size_t count = 0;
    for (size_t i = 0; i < text.remaining; i++) {
        if (text.data[i] == ',' || text.data[i] == '[' || text.data[i] == '{')
            count++;
    }
    return count;
}

// A new reference to the value, or to the integer that it equals.
static json_t *as_integer_if_whole(json_t *value) {
    const size_t whole = glb_unsigned(value, SIZE_MAX);
    return whole == SIZE_MAX ? json_incref(value) : json_integer((json_int_t)whole);
}

// Makes integers of the whole numbers within a value, since glTF's indices must be written so.
static void restore_integers(json_t *value) {
    const char *key;
    size_t index;
    json_t *child;
    json_object_foreach (value, key, child) {
        restore_integers(child);
        json_object_set_new(value, key, as_integer_if_whole(child));
    }
    json_array_foreach (value, index, child) {
        restore_integers(child);
        json_array_set_new(value, index, as_integer_if_whole(child));
    }
}

// NULL on failure.
static json_t *parse_json(ByteCursor text, Report *report) {
    static const char byte_order_mark[3] = {'\xef', '\xbb', '\xbf'};
    if (text.remaining >= sizeof byte_order_mark &&
        memcmp(text.data, byte_order_mark, sizeof byte_order_mark) == 0)
        rt_cursor_read(&text, sizeof byte_order_mark);
    if (count_json_values(text) > MAX_JSON_VALUES) {
        rt_fail(report, "its JSON has too many values; the limit is %d", MAX_JSON_VALUES);
        return NULL;
    }
    json_error_t error;
    json_t *json =
        json_loadb((const char *)text.data, text.remaining, JSON_DISABLE_EOF_CHECK, &error);
    if (!json && json_error_code(&error) == json_error_numeric_overflow) {
        // Exporters put unsigned 64-bit ids in "extras".
        json = json_loadb((const char *)text.data, text.remaining,
                          JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &error);
        restore_integers(json);
    }
    if (!json)
        rt_fail(report, "not a glTF model (.glb or .gltf): line %d: %s", error.line, error.text);
    return json;
}

bool glb_parse(ByteCursor file, Glb *glb, Report *report) {
    *glb = (Glb){0};
    ByteCursor json_text = file;
    ByteCursor binary = {0};
    bool is_binary = rt_cursor_read_uint(&file, 4) == GLB_MAGIC;
    if (is_binary && !find_chunks(file, &json_text, &binary, report))
        return false;
    json_t *json = parse_json(json_text, report);
    if (!json)
        return false;
    const char *version =
        json_string_value(json_object_get(json_object_get(json, "asset"), "version"));
    if (!version || version[0] != '2') {
        json_decref(json);
        return rt_fail(report, "not a glTF 2.0 model: asset.version does not say 2.0");
    }
    *glb = (Glb){.json = json, .binary = binary};
    return true;
}

void glb_free(Glb *glb) {
    json_decref(glb->json);
    rt_bytes_free(&glb->decompressed);
    *glb = (Glb){0};
}

size_t glb_memory_budget(size_t file_size) {
    return ((size_t)BASE_BUDGET_MIB << 20) + BUDGET_PER_FILE_BYTE * file_size;
}

bool glb_charge_memory(const Glb *glb, size_t count, size_t item_size, Report *report) {
    if (item_size && count > *glb->memory_budget / item_size)
        return rt_fail(report,
                       "the model unpacks to too much; the limit is %d MiB and %d times its size",
                       BASE_BUDGET_MIB, BUDGET_PER_FILE_BYTE);
    *glb->memory_budget -= count * item_size;
    return true;
}

static size_t round_up_to_four(size_t size) {
    return (size + 3) / 4 * 4;
}

static void write_chunk(Bytes *file, uint32_t type, ByteCursor content, char padding) {
    size_t size = round_up_to_four(content.remaining);
    rt_bytes_put_uint(file, size, 4);
    rt_bytes_put_uint(file, type, 4);
    rt_bytes_put(file, content.data, content.remaining);
    rt_bytes_put(file, (char[]){padding, padding, padding}, size - content.remaining);
}

// A compressed buffer view lies in buffer 1, which only says how large the decoded data is.
static void declare_meshopt_fallback_buffer(json_t *json) {
    size_t i, size = 0;
    const json_t *view, *extensions = NULL;
    json_array_foreach (json_object_get(json, "bufferViews"), i, view) {
        if (!glb_meshopt_extension(view))
            continue;
        extensions = json_object_get(view, "extensions");
        size = MAX(size, glb_unsigned(json_object_get(view, "byteOffset"), 0) +
                             glb_unsigned(json_object_get(view, "byteLength"), 0));
    }
    if (!extensions)
        return;
    const char *name = json_object_get(extensions, "EXT_meshopt_compression")
                           ? "EXT_meshopt_compression"
                           : "KHR_meshopt_compression";
    glb_adopt_item(json, "buffers",
                   json_pack("{sI s{s{sb}}}", "byteLength", (json_int_t)size, "extensions", name,
                             "fallback", true));
}

void glb_assemble(json_t *json, const Bytes *binary, Bytes *file) {
    json_object_del(json, "buffers");
    if (binary->count)
        glb_adopt_item(json, "buffers", json_pack("{sI}", "byteLength", (json_int_t)binary->count));
    declare_meshopt_fallback_buffer(json);
    char *text = json_dumps(json, JSON_COMPACT);
    if (!text)
        rt_out_of_memory();
    ByteCursor json_text = {.data = (const uint8_t *)text, .remaining = strlen(text)};
    size_t file_size =
        GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + round_up_to_four(json_text.remaining);
    if (binary->count)
        file_size += GLB_CHUNK_HEADER_SIZE + round_up_to_four(binary->count);
    rt_bytes_put_uint(file, GLB_MAGIC, 4);
    rt_bytes_put_uint(file, GLB_VERSION, 4);
    rt_bytes_put_uint(file, file_size, 4);
    write_chunk(file, GLB_CHUNK_JSON, json_text, ' ');
    if (binary->count)
        write_chunk(file, GLB_CHUNK_BINARY, rt_bytes_cursor(binary), 0);
    free(text);
    if (binary->has_failed || file->has_failed)
        rt_out_of_memory();
}

int glb_adopt_item(json_t *object, const char *list_name, json_t *item) {
    if (!json_is_array(json_object_get(object, list_name)))
        json_object_set_new(object, list_name, json_array());
    json_t *list = json_object_get(object, list_name);
    json_array_append_new(list, item);
    return (int)json_array_size(list) - 1;
}

size_t glb_add_data(Bytes *binary, ByteCursor data) {
    size_t padding_size = round_up_to_four(binary->count) - binary->count;
    rt_bytes_put_uint(binary, 0, padding_size);
    size_t offset = binary->count;
    rt_bytes_put(binary, data.data, data.remaining);
    return offset;
}

int glb_add_buffer_view(json_t *json, Bytes *binary, ByteCursor data) {
    size_t offset = glb_add_data(binary, data);
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)offset,
                             "byteLength", (json_int_t)data.remaining);
    return glb_adopt_item(json, "bufferViews", view);
}

size_t glb_unsigned(const json_t *value, size_t fallback) {
    const double limit = 1e15; // a double holds every whole number below this
    if (!value)
        return fallback;
    double number = json_number_value(value);
    bool is_valid =
        json_is_number(value) && number >= 0 && number < limit && number == floor(number);
    return is_valid ? (size_t)number : SIZE_MAX;
}

double glb_number(const json_t *object, const char *key, double fallback) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

bool glb_string_equals(const json_t *object, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

json_t *glb_find_item(const Glb *glb, const char *list_name, const json_t *index, Report *report) {
    const json_t *list = json_object_get(glb->json, list_name);
    json_t *item = json_array_get(list, glb_unsigned(index, SIZE_MAX));
    if (json_is_object(item))
        return item;
    if (json_is_number(index))
        rt_fail(report, "%s[%g] does not exist", list_name, json_number_value(index));
    else
        rt_fail(report, "a reference to %s is missing", list_name);
    return NULL;
}

bool glb_read_buffer_view(const Glb *glb, const json_t *index, ByteCursor *data, size_t *stride,
                          Report *report) {
    const json_t *view = glb_find_item(glb, "bufferViews", index, report);
    if (!view)
        return false;
    const bool is_decompressed = glb_unsigned(json_object_get(view, "buffer"), 0) == 1;
    ByteCursor buffer = is_decompressed ? rt_bytes_cursor(&glb->decompressed) : glb->binary;
    rt_cursor_read(&buffer, glb_unsigned(json_object_get(view, "byteOffset"), 0));
    *data = rt_cursor_read(&buffer, glb_unsigned(json_object_get(view, "byteLength"), SIZE_MAX));
    *stride = glb_unsigned(json_object_get(view, "byteStride"), 0);
    if (data->has_failed)
        return rt_fail(report, "bufferViews[%g] runs past its buffer", json_number_value(index));
    return true;
}
