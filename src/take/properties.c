// Writes and reads properties. Each is a text key, a varint type and a sized value.
#include "take/properties.h"

#include <string.h>

#include "base/choices.h"

// Beyond this a stored number is taken to be damage. The limit also keeps out NAN and infinity.
static const double MAX_PROPERTY_MAGNITUDE = 1e19;

static void put_header(Bytes *properties, const char *key, PropertyType type, size_t value_size) {
    rt_bytes_put_text(properties, key);
    rt_bytes_put_varint(properties, type);
    rt_bytes_put_varint(properties, value_size);
}

void rt_properties_put(Bytes *properties, Property property) {
    put_header(properties, property.key, property.type, property.value.remaining);
    rt_bytes_put(properties, property.value.data, property.value.remaining);
}

void rt_properties_put_numbers(Bytes *properties, const char *key, const double *numbers,
                               size_t count) {
    put_header(properties, key, PROPERTY_NUMBERS, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        rt_bytes_put_double(properties, numbers[i]);
}

void rt_properties_put_number(Bytes *properties, const char *key, double number) {
    rt_properties_put_numbers(properties, key, &number, 1);
}

void rt_properties_put_vector(Bytes *properties, const char *key, Vec3 vector) {
    rt_properties_put_numbers(properties, key, (double[]){vector.x, vector.y, vector.z}, 3);
}

void rt_properties_put_text(Bytes *properties, const char *key, const char *text) {
    put_header(properties, key, PROPERTY_TEXT, strlen(text) + 1);
    rt_bytes_put_text(properties, text);
}

void rt_properties_put_boolean(Bytes *properties, const char *key, bool value) {
    put_header(properties, key, PROPERTY_BOOLEAN, 1);
    rt_bytes_put_uint(properties, value, 1);
}

bool rt_properties_put_choice(Bytes *properties, const char *key, const char *const *names,
                              int value) {
    if (value < 0 || value >= rt_choices_count(names))
        return false;
    rt_properties_put_text(properties, key, names[value]);
    return true;
}

bool rt_properties_next(ByteCursor *cursor, Property *property) {
    while (cursor->remaining) {
        property->key = rt_cursor_read_text(cursor);
        uint64_t type = rt_cursor_read_varint(cursor);
        property->value = rt_cursor_read_sized(cursor);
        if (!cursor->has_failed && type >= PROPERTY_NUMBERS && type <= PROPERTY_BOOLEAN) {
            property->type = (PropertyType)type;
            return true;
        }
    }
    return false;
}

ByteCursor rt_properties_trim_truncated(ByteCursor properties) {
    size_t complete_size = 0;
    ByteCursor rest = properties;
    while (rest.remaining) {
        rt_cursor_read_text(&rest);
        rt_cursor_read_varint(&rest);
        rt_cursor_read_sized(&rest);
        if (!rest.has_failed)
            complete_size = properties.remaining - rest.remaining;
    }
    return (ByteCursor){.data = properties.data, .remaining = complete_size};
}

bool rt_property_read_numbers(Property property, double *numbers, size_t count) {
    if (property.type != PROPERTY_NUMBERS || property.value.remaining != count * sizeof *numbers)
        return false;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = rt_cursor_read_double(&property.value);
        if (!(fabs(numbers[i]) <= MAX_PROPERTY_MAGNITUDE))
            return false;
    }
    return true;
}

bool rt_property_read_boolean(Property property, bool *value) {
    if (property.type != PROPERTY_BOOLEAN || !property.value.remaining)
        return false;
    *value = rt_cursor_read_uint(&property.value, 1) != 0;
    return true;
}

const char *rt_property_text(Property property) {
    if (property.type != PROPERTY_TEXT || !property.value.remaining)
        return NULL;
    return rt_cursor_read_text(&property.value);
}

bool rt_properties_has(const Bytes *properties, const char *key) {
    ByteCursor cursor = rt_bytes_cursor(properties);
    Property property;
    while (rt_properties_next(&cursor, &property)) {
        if (strcmp(property.key, key) == 0)
            return true;
    }
    return false;
}

// The last property with this key and type, or a zeroed one.
static Property find_last(const Bytes *properties, const char *key, PropertyType type) {
    ByteCursor cursor = rt_bytes_cursor(properties);
    Property property, last = {0};
    while (rt_properties_next(&cursor, &property)) {
        if (property.type == type && strcmp(property.key, key) == 0)
            last = property;
    }
    return last;
}

double rt_properties_get_number(const Bytes *properties, const char *key, double fallback) {
    double number;
    Property property = find_last(properties, key, PROPERTY_NUMBERS);
    return rt_property_read_numbers(property, &number, 1) ? number : fallback;
}

Vec3 rt_properties_get_vector(const Bytes *properties, const char *key, Vec3 fallback) {
    double xyz[3];
    Property property = find_last(properties, key, PROPERTY_NUMBERS);
    return rt_property_read_numbers(property, xyz, 3) ? vec_load(xyz) : fallback;
}

bool rt_properties_get_boolean(const Bytes *properties, const char *key, bool fallback) {
    bool value = fallback;
    rt_property_read_boolean(find_last(properties, key, PROPERTY_BOOLEAN), &value);
    return value;
}

const char *rt_properties_get_text(const Bytes *properties, const char *key) {
    return rt_property_text(find_last(properties, key, PROPERTY_TEXT));
}
