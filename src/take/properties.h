// Properties: the keyed values of a definition, kept in their stored form.
//
// Keys are those of docs/log-format.md, with nesting written as dots. Of two values for one key,
// the later counts. To read a whole header or declaration with its defaults, use take/decode.h.
#pragma once

#include "base/bytes.h"
#include "base/vector.h"
#include "feel/shake.h"

typedef enum { PROPERTY_NUMBERS = 1, PROPERTY_TEXT, PROPERTY_BOOLEAN } PropertyType;

enum { MAX_PROPERTY_NUMBERS = 64 }; // more than any known property has

// One property. It points into the stored bytes.
typedef struct {
    const char *key;
    PropertyType type;
    ByteCursor value;
} Property;

// Each of these appends one property.
void rt_properties_put(Bytes *properties, Property property);
void rt_properties_put_numbers(Bytes *properties, const char *key, const double *numbers,
                               size_t count);
void rt_properties_put_number(Bytes *properties, const char *key, double number);
void rt_properties_put_vector(Bytes *properties, const char *key, Vec3 vector);
void rt_properties_put_text(Bytes *properties, const char *key, const char *text);
void rt_properties_put_boolean(Bytes *properties, const char *key, bool value);
// Appends the name of an enum's value (base/choices.h). Fails if the enum has no such value.
bool rt_properties_put_choice(Bytes *properties, const char *key, const char *const *names,
                              int value);

// Reads the next property, and skips those of a type from a newer Retake. False at the end.
bool rt_properties_next(ByteCursor *cursor, Property *property);
// Drops a last property that is cut short, which would swallow any that were appended after it.
ByteCursor rt_properties_trim_truncated(ByteCursor properties);

// These fail if the property holds anything else, or a number too large to use.
bool rt_property_read_numbers(Property property, double *numbers, size_t count);
bool rt_property_read_boolean(Property property, bool *value);
const char *rt_property_text(Property property); // NULL if it holds anything else

bool rt_properties_has(const Bytes *properties, const char *key);
// These read one key. Use them in place of take/decode.h in libretake, on a take that is being
// built, and where decoding every key would be too slow. Each returns `fallback`, or NULL, if the
// key is absent or holds something else.
double rt_properties_get_number(const Bytes *properties, const char *key, double fallback);
Vec3 rt_properties_get_vector(const Bytes *properties, const char *key, Vec3 fallback);
bool rt_properties_get_boolean(const Bytes *properties, const char *key, bool fallback);
const char *rt_properties_get_text(const Bytes *properties, const char *key);
