// Properties: the keyed values of a definition, kept in their stored form.
//
// Keys are the log's, with nesting written as dots. Of two values for one key, the later counts.
#pragma once

#include "base/bytes.h"
#include "base/vector.h"
#include "feel/shake.h"

typedef enum { PROPERTY_NUMBERS = 1, PROPERTY_TEXT, PROPERTY_BOOLEAN } PropertyType;

typedef struct {
    const char *key;
    PropertyType type;
    ByteCursor value;
} Property;

void rt_properties_put(Bytes *props, Property prop);
void rt_properties_put_numbers(Bytes *props, const char *key, const double *numbers, size_t count);
void rt_properties_put_number(Bytes *props, const char *key, double number);
void rt_properties_put_vector(Bytes *props, const char *key, Vec3 vector);
void rt_properties_put_text(Bytes *props, const char *key, const char *text);
// Fails if `choices` (base/choice.h) has no such place.
bool rt_properties_put_choice(Bytes *props, const char *key, const char *choices, int place);
void rt_properties_put_boolean(Bytes *props, const char *key, bool flag);

// Steps through the properties, leaving out those of a type from a newer Retake.
bool rt_properties_next(ByteCursor *cursor, Property *prop);
// Without a last one that is cut short, which would swallow any that were put after it.
ByteCursor rt_properties_trim_truncated(ByteCursor props);
bool rt_properties_get_numbers(const Bytes *props, const char *key, double *numbers, size_t count);
// Each gives `otherwise` if the key is absent or holds something else.
double rt_properties_get_number(const Bytes *props, const char *key, double otherwise);
Vec3 rt_properties_get_vector(const Bytes *props, const char *key, Vec3 otherwise);
bool rt_properties_get_boolean(const Bytes *props, const char *key, bool otherwise);
const char *rt_properties_get_text(const Bytes *props, const char *key); // NULL if absent
