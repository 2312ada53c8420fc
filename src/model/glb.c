#include "model/glb.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum { GLB_MAGIC = 0x46546c67, CHUNK_JSON = 0x4e4f534a, CHUNK_BINARY = 0x004e4942 };

enum { MOST_VALUES = 1 << 23, FREE_MIB = 64, MOST_RATIO = 200 };

static bool split_chunks(ByteCursor file, ByteCursor *text, ByteCursor *binary, Report *report) {
    uint64_t version = rt_cursor_read_uint(&file, 4), length = rt_cursor_read_uint(&file, 4);
    if (!file.has_failed && version != 2)
        return rt_fail(report, "this is glTF version %d; only version 2 is read", (int)version);
    ByteCursor chunks = rt_cursor_read(&file, length - 12);
    *text = (ByteCursor){0};
    while (chunks.remaining) {
        uint64_t size = rt_cursor_read_uint(&chunks, 4), type = rt_cursor_read_uint(&chunks, 4);
        ByteCursor content = rt_cursor_read(&chunks, size);
        if (type == CHUNK_JSON)
            *text = content;
        else if (type == CHUNK_BINARY)
            *binary = content;
    }
    return (!chunks.has_failed && text->remaining) || rt_fail(report, "the .glb file is cut short");
}

// Each of them comes after a comma or a bracket. Parsed, it takes a hundred bytes or so.
static size_t count_values(ByteCursor text) {
    size_t count = 0;
    for (size_t i = 0; i < text.remaining; i++)
        count += text.data[i] == ',' || text.data[i] == '[' || text.data[i] == '{';
    return count;
}

bool glb_parse(ByteCursor file, Glb *glb, Report *report) {
    *glb = (Glb){0};
    ByteCursor text = file;
    if (rt_cursor_read_uint(&file, 4) == GLB_MAGIC &&
        !split_chunks(file, &text, &glb->binary, report))
        return false;
    if (text.remaining >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0)
        rt_cursor_read(&text, 3);
    if (count_values(text) > MOST_VALUES)
        return rt_fail(report, "its JSON has too many values; the limit is %d", MOST_VALUES);
    json_error_t error;
    glb->json = json_loadb((const char *)text.data, text.remaining, JSON_DISABLE_EOF_CHECK, &error);
    if (!glb->json)
        return rt_fail(report, "not a glTF model (.glb or .gltf): line %d: %s", error.line,
                       error.text);
    const char *version =
        json_string_value(json_object_get(json_object_get(glb->json, "asset"), "version"));
    if (version && version[0] == '2')
        return true;
    json_decref(glb->json);
    glb->json = NULL;
    return rt_fail(report, "not a glTF 2.0 model: asset.version does not say 2.0");
}

size_t glb_memory_budget(size_t file_size) {
    return ((size_t)FREE_MIB << 20) + MOST_RATIO * file_size;
}

bool glb_charge_memory(const Glb *glb, size_t count, size_t size_each, Report *report) {
    if (size_each && count > *glb->memory_budget / size_each)
        return rt_fail(report,
                       "the model unpacks to too much; the limit is %d MiB and %d times its size",
                       FREE_MIB, MOST_RATIO);
    *glb->memory_budget -= count * size_each;
    return true;
}

static void put_chunk(Bytes *file, uint32_t type, ByteCursor content, char padding) {
    size_t size = (content.remaining + 3) / 4 * 4;
    rt_bytes_put_uint(file, size, 4);
    rt_bytes_put_uint(file, type, 4);
    rt_bytes_put(file, content.data, content.remaining);
    rt_bytes_put(file, (char[]){padding, padding, padding}, size - content.remaining);
}

void glb_assemble(json_t *json, const Bytes *binary, Bytes *file) {
    json_object_del(json, "buffers");
    if (binary->count)
        glb_adopt_item(json, "buffers", json_pack("{sI}", "byteLength", (json_int_t)binary->count));
    char *text = json_dumps(json, JSON_COMPACT);
    if (!text)
        rt_out_of_memory();
    size_t text_size = strlen(text);
    size_t size =
        20 + (text_size + 3) / 4 * 4 + (binary->count ? 8 + (binary->count + 3) / 4 * 4 : 0);
    rt_bytes_put_uint(file, GLB_MAGIC, 4);
    rt_bytes_put_uint(file, 2, 4);
    rt_bytes_put_uint(file, size, 4);
    put_chunk(file, CHUNK_JSON, (ByteCursor){(const uint8_t *)text, text_size}, ' ');
    if (binary->count)
        put_chunk(file, CHUNK_BINARY, rt_bytes_cursor(binary), 0);
    free(text);
    if (binary->has_failed || file->has_failed)
        rt_out_of_memory();
}

int glb_adopt_item(json_t *json, const char *list, json_t *item) {
    if (!json_is_array(json_object_get(json, list)))
        json_object_set_new(json, list, json_array());
    json_array_append_new(json_object_get(json, list), item);
    return (int)json_array_size(json_object_get(json, list)) - 1;
}

size_t glb_add_data(Bytes *binary, ByteCursor data) {
    rt_bytes_put_uint(binary, 0, (4 - binary->count % 4) % 4);
    size_t offset = binary->count;
    rt_bytes_put(binary, data.data, data.remaining);
    return offset;
}

int glb_add_buffer_view(json_t *json, Bytes *binary, ByteCursor data) {
    return glb_adopt_item(json, "bufferViews",
                          json_pack("{si sI sI}", "buffer", 0, "byteOffset",
                                    (json_int_t)glb_add_data(binary, data), "byteLength",
                                    (json_int_t)data.remaining));
}

size_t glb_unsigned(const json_t *value, size_t otherwise) {
    if (!value)
        return otherwise;
    double number = json_number_value(value);
    bool whole = json_is_number(value) && number >= 0 && number < 1e15 && number == floor(number);
    return whole ? (size_t)number : SIZE_MAX;
}

double glb_number(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

bool glb_string_equals(const json_t *object, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

json_t *glb_find_item(const Glb *glb, const char *list, const json_t *number, Report *report) {
    json_t *item = json_array_get(json_object_get(glb->json, list), glb_unsigned(number, SIZE_MAX));
    if (json_is_object(item))
        return item;
    if (json_is_number(number))
        rt_fail(report, "%s[%g] does not exist", list, json_number_value(number));
    else
        rt_fail(report, "a reference to %s is missing", list);
    return NULL;
}

bool glb_read_buffer_view(const Glb *glb, const json_t *number, ByteCursor *data, size_t *stride,
                          Report *report) {
    const json_t *view = glb_find_item(glb, "bufferViews", number, report);
    if (!view)
        return false;
    ByteCursor buffer = glb->binary;
    rt_cursor_read(&buffer, glb_unsigned(json_object_get(view, "byteOffset"), 0));
    *data = rt_cursor_read(&buffer, glb_unsigned(json_object_get(view, "byteLength"), SIZE_MAX));
    *stride = glb_unsigned(json_object_get(view, "byteStride"), 0);
    return !data->has_failed ||
           rt_fail(report, "bufferViews[%g] runs past its buffer", json_number_value(number));
}
