// Mutates a value in JSON, or a number in any text, and keeps the syntax valid.
#include "mutate.h"

#include <ctype.h>
#include <string.h>

// Where a value is: under a key of an object, or at an index of an array.
typedef struct {
    json_t *parent, *value;
    const char *key;
    size_t index;
} JsonLocation;

typedef ARRAY(JsonLocation) JsonLocations;

static void collect_locations(json_t *parent, JsonLocations *locations) {
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach (parent, key, value) {
        PUSH(*locations, (JsonLocation){.parent = parent, .value = value, .key = key});
        collect_locations(value, locations);
    }
    json_array_foreach (parent, index, value) {
        PUSH(*locations, (JsonLocation){.parent = parent, .value = value, .index = index});
        collect_locations(value, locations);
    }
}

static json_t *changed_text(const json_t *text, unsigned *seed) {
    static const char base64_characters[] = "AAAA/+8fgQw";
    char *copy = rt_copy_text(json_string_value(text));
    if (*copy) // one letter for another keeps base64 whole
        copy[fuzz_random_below(seed, strlen(copy))] =
            base64_characters[fuzz_random_below(seed, strlen(base64_characters))];
    json_t *changed = json_string(copy);
    free(copy);
    return changed;
}

static json_t *changed_value(const json_t *value, unsigned *seed) {
    if (json_is_string(value))
        return changed_text(value, seed);
    if (json_is_boolean(value))
        return json_boolean(json_is_false(value));
    double step = fuzz_random_below(seed, 2) ? 1 : -1;
    return json_real(fuzz_random_below(seed, 3) ? fuzz_edge_case_number(seed)
                                                : json_number_value(value) + step);
}

// Takes the caller's reference to `value`.
static void replace(JsonLocation location, json_t *value) {
    if (location.key)
        json_object_set_new(location.parent, location.key, value);
    else
        json_array_set_new(location.parent, location.index, value);
}

void mutate_value(json_t *document, unsigned *seed) {
    JsonLocations locations = {0};
    collect_locations(document, &locations);
    if (!locations.count)
        return;
    JsonLocation location = locations.items[fuzz_random_below(seed, locations.count)];
    JsonLocation other = locations.items[fuzz_random_below(seed, locations.count)];
    size_t mutation = fuzz_random_below(seed, 8);
    if (mutation == 0 && location.key)
        json_object_del(location.parent, location.key);
    else if (mutation == 0)
        json_array_remove(location.parent, location.index);
    else if (mutation == 1 && !location.key)
        json_array_insert_new(location.parent, location.index, json_deep_copy(location.value));
    else if (mutation == 2 && location.key && other.key)
        json_object_set_new(location.parent, other.key, json_deep_copy(other.value));
    else if (mutation == 3)
        replace(location, json_deep_copy(other.value));
    else
        replace(location, changed_value(location.value, seed));
    free(locations.items);
}

// Takes the caller's reference to `values`, and writes each on a line.
static size_t adopt_and_write_json_lines(json_t *values, uint8_t *data, size_t size,
                                         size_t max_size) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        rt_out_of_memory();
    for (size_t i = 0; i < json_array_size(values); i++) {
        rt_json_write(stream, json_array_get(values, i));
        fputc('\n', stream);
    }
    fclose(stream);
    json_decref(values);
    size = fuzz_return_mutation((ByteCursor){(const uint8_t *)text, length}, data, size, max_size);
    free(text);
    return size;
}

size_t mutate_json(uint8_t *data, size_t size, size_t max_size, unsigned seed, JsonChange *change) {
    // One time in five, libFuzzer mutates the raw bytes.
    json_t *document =
        fuzz_random_below(&seed, 5) ? rt_json_parse((const char *)data, size, &(Report){0}) : NULL;
    if (!document)
        return LLVMFuzzerMutate(data, size, max_size);
    change(document, &seed);
    return adopt_and_write_json_lines(json_pack("[o]", document), data, size, max_size);
}

size_t mutate_json_lines(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    if (fuzz_random_below(&seed, 5) == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    json_t *lines = json_array();
    for (ByteCursor rest = {data, size};
         rest.remaining && memchr(rest.data, '\n', rest.remaining);) {
        char *line = fuzz_read_line(&rest);
        json_array_append_new(lines, rt_json_parse(line, strlen(line), &(Report){0}));
        free(line);
    }
    mutate_value(lines, &seed);
    return adopt_and_write_json_lines(lines, data, size, max_size);
}

size_t mutate_number(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    // Half of the time, the first number after a random place becomes an edge case.
    size_t start = size && fuzz_random_below(&seed, 2) ? fuzz_random_below(&seed, size) : size;
    while (start < size && !isdigit(data[start]))
        start++;
    if (start == size)
        return LLVMFuzzerMutate(data, size, max_size);
    size_t end = start;
    while (start > 0 && (isdigit(data[start - 1]) || data[start - 1] == '.'))
        start--;
    while (end < size && (isdigit(data[end]) || data[end] == '.'))
        end++;
    char *number = rt_format("%.10g", fuzz_edge_case_number(&seed));
    Bytes text = {0};
    rt_bytes_put(&text, data, start);
    rt_bytes_put(&text, number, strlen(number));
    rt_bytes_put(&text, data + end, size - end);
    size = fuzz_return_mutation(rt_bytes_cursor(&text), data, size, max_size);
    rt_bytes_free(&text);
    free(number);
    return size;
}
