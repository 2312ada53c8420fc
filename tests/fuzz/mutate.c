#include "mutate.h"

#include <ctype.h>
#include <string.h>

// Where a value is: under a key of an object, or at an index of an array.
typedef struct {
    json_t *owner, *value;
    const char *key;
    size_t index;
} Slot;

typedef ARRAY(Slot) Slots;

static void find_slots(json_t *owner, Slots *slots) {
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach (owner, key, value) {
        PUSH(*slots, (Slot){owner, value, key});
        find_slots(value, slots);
    }
    json_array_foreach (owner, index, value) {
        PUSH(*slots, (Slot){owner, value, NULL, index});
        find_slots(value, slots);
    }
}

static json_t *changed_text(const json_t *text, unsigned *seed) {
    static const char digits[] = "AAAA/+8fgQw";
    char *copy = rt_copy_text(json_string_value(text));
    if (*copy) // one letter for another keeps base64 whole
        copy[fuzz_below(seed, strlen(copy))] = digits[fuzz_below(seed, strlen(digits))];
    json_t *changed = json_string(copy);
    free(copy);
    return changed;
}

static json_t *changed_value(const json_t *value, unsigned *seed) {
    if (json_is_string(value))
        return changed_text(value, seed);
    if (json_is_boolean(value))
        return json_boolean(json_is_false(value));
    double step = fuzz_below(seed, 2) ? 1 : -1;
    return json_real(fuzz_below(seed, 3) ? fuzz_awkward_number(seed)
                                         : json_number_value(value) + step);
}

static void replace(Slot slot, json_t *value) {
    if (slot.key)
        json_object_set_new(slot.owner, slot.key, value);
    else
        json_array_set_new(slot.owner, slot.index, value);
}

void mutate_value(json_t *document, unsigned *seed) {
    Slots slots = {0};
    find_slots(document, &slots);
    if (!slots.count)
        return;
    Slot slot = slots.items[fuzz_below(seed, slots.count)];
    Slot other = slots.items[fuzz_below(seed, slots.count)];
    size_t way = fuzz_below(seed, 8);
    if (way == 0 && slot.key)
        json_object_del(slot.owner, slot.key);
    else if (way == 0)
        json_array_remove(slot.owner, slot.index);
    else if (way == 1 && !slot.key)
        json_array_insert_new(slot.owner, slot.index, json_deep_copy(slot.value));
    else if (way == 2 && slot.key && other.key)
        json_object_set_new(slot.owner, other.key, json_deep_copy(other.value));
    else if (way == 3)
        replace(slot, json_deep_copy(other.value));
    else
        replace(slot, changed_value(slot.value, seed));
    free(slots.items);
}

// Takes the caller's reference to `values`, and writes each on a line.
static size_t offer_lines(json_t *values, uint8_t *data, size_t size, size_t room) {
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
    size = fuzz_offer((ByteCursor){(const uint8_t *)text, length}, data, size, room);
    free(text);
    return size;
}

size_t mutate_json(uint8_t *data, size_t size, size_t room, unsigned seed, JsonChange *change) {
    json_t *document =
        fuzz_below(&seed, 5) ? rt_json_parse((const char *)data, size, &(Report){0}) : NULL;
    if (!document)
        return LLVMFuzzerMutate(data, size, room);
    change(document, &seed);
    return offer_lines(json_pack("[o]", document), data, size, room);
}

size_t mutate_json_lines(uint8_t *data, size_t size, size_t room, unsigned seed) {
    if (!fuzz_below(&seed, 5))
        return LLVMFuzzerMutate(data, size, room);
    json_t *lines = json_array();
    for (ByteCursor rest = {data, size};
         rest.remaining && memchr(rest.data, '\n', rest.remaining);) {
        char *line = fuzz_first_line(&rest);
        json_array_append_new(lines, rt_json_parse(line, strlen(line), &(Report){0}));
        free(line);
    }
    mutate_value(lines, &seed);
    return offer_lines(lines, data, size, room);
}

size_t mutate_number(uint8_t *data, size_t size, size_t room, unsigned seed) {
    size_t start = size && fuzz_below(&seed, 2) ? fuzz_below(&seed, size) : size;
    while (start < size && !isdigit(data[start]))
        start++;
    if (start == size)
        return LLVMFuzzerMutate(data, size, room);
    size_t end = start;
    while (start > 0 && (isdigit(data[start - 1]) || data[start - 1] == '.'))
        start--;
    while (end < size && (isdigit(data[end]) || data[end] == '.'))
        end++;
    char *number = rt_format("%.10g", fuzz_awkward_number(&seed));
    Bytes text = {0};
    rt_bytes_put(&text, data, start);
    rt_bytes_put(&text, number, strlen(number));
    rt_bytes_put(&text, data + end, size - end);
    size = fuzz_offer(rt_bytes_cursor(&text), data, size, room);
    rt_bytes_free(&text);
    free(number);
    return size;
}
