#include "take/properties.h"

#include <string.h>

static void put_key(Bytes *props, const char *key, PropertyType type, size_t size) {
    rt_bytes_put_text(props, key);
    rt_bytes_put_varint(props, type);
    rt_bytes_put_varint(props, size);
}

void rt_properties_put(Bytes *props, Property prop) {
    put_key(props, prop.key, prop.type, prop.value.remaining);
    rt_bytes_put(props, prop.value.data, prop.value.remaining);
}

void rt_properties_put_numbers(Bytes *props, const char *key, const double *numbers, size_t count) {
    put_key(props, key, PROPERTY_NUMBERS, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        rt_bytes_put_double(props, numbers[i]);
}

void rt_properties_put_number(Bytes *props, const char *key, double number) {
    rt_properties_put_numbers(props, key, &number, 1);
}

void rt_properties_put_vector(Bytes *props, const char *key, Vec3 vector) {
    rt_properties_put_numbers(props, key, (double[]){vector.x, vector.y, vector.z}, 3);
}

void rt_properties_put_text(Bytes *props, const char *key, const char *text) {
    put_key(props, key, PROPERTY_TEXT, strlen(text) + 1);
    rt_bytes_put_text(props, text);
}

bool rt_properties_put_choice(Bytes *props, const char *key, const char *choices, int place) {
    for (; place > 0 && strchr(choices, '|'); place--)
        choices = strchr(choices, '|') + 1;
    if (place != 0)
        return false;
    put_key(props, key, PROPERTY_TEXT, strcspn(choices, "|") + 1);
    rt_bytes_put(props, choices, strcspn(choices, "|"));
    rt_bytes_put_text(props, "");
    return true;
}

void rt_properties_put_boolean(Bytes *props, const char *key, bool flag) {
    put_key(props, key, PROPERTY_BOOLEAN, 1);
    rt_bytes_put_uint(props, flag, 1);
}

bool rt_properties_next(ByteCursor *cursor, Property *prop) {
    while (cursor->remaining) {
        prop->key = rt_cursor_read_text(cursor);
        uint64_t type = rt_cursor_read_varint(cursor);
        prop->value = rt_cursor_read_sized(cursor);
        if (!cursor->has_failed && type >= PROPERTY_NUMBERS && type <= PROPERTY_BOOLEAN) {
            prop->type = (PropertyType)type;
            return true;
        }
    }
    return false;
}

ByteCursor rt_properties_trim_truncated(ByteCursor props) {
    size_t whole = 0;
    for (ByteCursor rest = props; rest.remaining;) {
        rt_cursor_read_text(&rest);
        rt_cursor_read_varint(&rest);
        rt_cursor_read_sized(&rest);
        whole = rest.has_failed ? whole : props.remaining - rest.remaining;
    }
    return (ByteCursor){props.data, whole};
}

// Empty if absent.
static ByteCursor find(const Bytes *props, const char *key, PropertyType type) {
    ByteCursor cursor = rt_bytes_cursor(props), value = {0};
    for (Property prop; rt_properties_next(&cursor, &prop);) {
        if (prop.type == type && strcmp(prop.key, key) == 0)
            value = prop.value;
    }
    return value;
}

bool rt_properties_get_numbers(const Bytes *props, const char *key, double *numbers, size_t count) {
    ByteCursor value = find(props, key, PROPERTY_NUMBERS);
    bool valid = value.remaining == count * sizeof *numbers;
    for (size_t i = 0; valid && i < count; i++) {
        numbers[i] = rt_cursor_read_double(&value);
        valid = fabs(numbers[i]) <= 1e19;
    }
    return valid;
}

double rt_properties_get_number(const Bytes *props, const char *key, double otherwise) {
    double number;
    return rt_properties_get_numbers(props, key, &number, 1) ? number : otherwise;
}

Vec3 rt_properties_get_vector(const Bytes *props, const char *key, Vec3 otherwise) {
    double numbers[3];
    return rt_properties_get_numbers(props, key, numbers, 3) ? vec_load(numbers) : otherwise;
}

bool rt_properties_get_boolean(const Bytes *props, const char *key, bool otherwise) {
    ByteCursor value = find(props, key, PROPERTY_BOOLEAN);
    return value.remaining ? rt_cursor_read_uint(&value, 1) != 0 : otherwise;
}

const char *rt_properties_get_text(const Bytes *props, const char *key) {
    ByteCursor value = find(props, key, PROPERTY_TEXT);
    return value.remaining ? rt_cursor_read_text(&value) : NULL;
}
