#include "take/props.h"

#include <string.h>

static void put_key(Bytes *props, const char *key, PropType type, size_t size) {
    rt_put_text(props, key);
    rt_put_varint(props, type);
    rt_put_varint(props, size);
}

void rt_props_put(Bytes *props, Prop prop) {
    put_key(props, prop.key, prop.type, prop.value.left);
    rt_put(props, prop.value.at, prop.value.left);
}

void rt_props_put_numbers(Bytes *props, const char *key, const double *numbers, size_t count) {
    put_key(props, key, PROP_NUMBERS, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        rt_put_double(props, numbers[i]);
}

void rt_props_put_number(Bytes *props, const char *key, double number) {
    rt_props_put_numbers(props, key, &number, 1);
}

void rt_props_put_vector(Bytes *props, const char *key, Vec3 vector) {
    rt_props_put_numbers(props, key, (double[]){vector.x, vector.y, vector.z}, 3);
}

void rt_props_put_text(Bytes *props, const char *key, const char *text) {
    put_key(props, key, PROP_TEXT, strlen(text) + 1);
    rt_put_text(props, text);
}

bool rt_props_put_choice(Bytes *props, const char *key, const char *choices, int place) {
    for (; place > 0 && strchr(choices, '|'); place--)
        choices = strchr(choices, '|') + 1;
    if (place != 0)
        return false;
    put_key(props, key, PROP_TEXT, strcspn(choices, "|") + 1);
    rt_put(props, choices, strcspn(choices, "|"));
    rt_put_text(props, "");
    return true;
}

void rt_props_put_flag(Bytes *props, const char *key, bool flag) {
    put_key(props, key, PROP_FLAG, 1);
    rt_put_uint(props, flag, 1);
}

bool rt_props_next(Cursor *cursor, Prop *prop) {
    while (cursor->left) {
        prop->key = rt_get_text(cursor);
        uint64_t type = rt_get_varint(cursor);
        prop->value = rt_get_sized(cursor);
        if (!cursor->failed && type >= PROP_NUMBERS && type <= PROP_FLAG) {
            prop->type = (PropType)type;
            return true;
        }
    }
    return false;
}

Cursor rt_props_whole(Cursor props) {
    size_t whole = 0;
    for (Cursor rest = props; rest.left;) {
        rt_get_text(&rest);
        rt_get_varint(&rest);
        rt_get_sized(&rest);
        whole = rest.failed ? whole : props.left - rest.left;
    }
    return (Cursor){props.at, whole};
}

// Empty if absent.
static Cursor find(const Bytes *props, const char *key, PropType type) {
    Cursor cursor = rt_cursor(props), value = {0};
    for (Prop prop; rt_props_next(&cursor, &prop);) {
        if (prop.type == type && strcmp(prop.key, key) == 0)
            value = prop.value;
    }
    return value;
}

bool rt_props_numbers(const Bytes *props, const char *key, double *numbers, size_t count) {
    Cursor value = find(props, key, PROP_NUMBERS);
    bool valid = value.left == count * sizeof *numbers;
    for (size_t i = 0; valid && i < count; i++) {
        numbers[i] = rt_get_double(&value);
        valid = fabs(numbers[i]) <= 1e19;
    }
    return valid;
}

double rt_props_number(const Bytes *props, const char *key, double otherwise) {
    double number;
    return rt_props_numbers(props, key, &number, 1) ? number : otherwise;
}

Vec3 rt_props_vector(const Bytes *props, const char *key, Vec3 otherwise) {
    double numbers[3];
    return rt_props_numbers(props, key, numbers, 3) ? vec_load(numbers) : otherwise;
}

bool rt_props_flag(const Bytes *props, const char *key, bool otherwise) {
    Cursor value = find(props, key, PROP_FLAG);
    return value.left ? rt_get_uint(&value, 1) != 0 : otherwise;
}

const char *rt_props_text(const Bytes *props, const char *key) {
    Cursor value = find(props, key, PROP_TEXT);
    return value.left ? rt_get_text(&value) : NULL;
}
