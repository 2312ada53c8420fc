// Properties: the keyed values of a definition, kept in their stored form.
//
// Keys are the log's, with nesting written as dots. Of two values for one key, the later counts.
#pragma once

#include "base/bytes.h"
#include "base/vector.h"
#include "feel/shake.h"

typedef enum { PROP_NUMBERS = 1, PROP_TEXT, PROP_FLAG } PropType;

typedef struct {
    const char *key;
    PropType type;
    Cursor value;
} Prop;

void rt_props_put(Bytes *props, Prop prop);
void rt_props_put_numbers(Bytes *props, const char *key, const double *numbers, size_t count);
void rt_props_put_number(Bytes *props, const char *key, double number);
void rt_props_put_vector(Bytes *props, const char *key, Vec3 vector);
void rt_props_put_text(Bytes *props, const char *key, const char *text);
// Fails if `choices` (base/choice.h) has no such place.
bool rt_props_put_choice(Bytes *props, const char *key, const char *choices, int place);
void rt_props_put_flag(Bytes *props, const char *key, bool flag);

// Steps through the properties, leaving out those of a type from a newer Retake.
bool rt_props_next(Cursor *cursor, Prop *prop);
// Without a last one that is cut short, which would swallow any that were put after it.
Cursor rt_props_whole(Cursor props);
bool rt_props_numbers(const Bytes *props, const char *key, double *numbers, size_t count);
// Each gives `otherwise` if the key is absent or holds something else.
double rt_props_number(const Bytes *props, const char *key, double otherwise);
Vec3 rt_props_vector(const Bytes *props, const char *key, Vec3 otherwise);
bool rt_props_flag(const Bytes *props, const char *key, bool otherwise);
const char *rt_props_text(const Bytes *props, const char *key); // NULL if absent
