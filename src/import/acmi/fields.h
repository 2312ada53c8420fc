// Parses the fields of one ACMI line, such as "a02,T=1.5|2|300,Name=F-16C".
//
// A function that takes `char *` text splits that text in place.
#pragma once

#include <stdint.h>

#include "base/memory.h"

#define ACMI_BLANKS " \t\r"

char *acmi_trim(char *text);
// Returns the trimmed text up to the next `separator` that no backslash escapes, and moves `*rest`
// past that separator, or to NULL after the last field. Returns NULL if `*rest` is NULL.
char *acmi_next_field(char **rest, char separator);
// `what` names the number in the message of a failure, which leaves `number` alone.
bool acmi_read_number(const char *text, const char *what, double *number, Report *report);
bool acmi_read_id(const char *text, uint64_t *id);

// What follows "key=" at the start of a field between `text` and `end`, or NULL.
const char *acmi_find_property(const char *text, const char *end, const char *key);
// A copy of a property's value, for free(); or NULL if the line lacks the property.
char *acmi_copy_property(const char *line, const char *key);

// An object's id as a key of a NameMap.
typedef struct {
    char text[17];
} AcmiIdKey;

AcmiIdKey acmi_id_key(uint64_t id);

// The fields of the property T, in the order of its longest form. U and V are metres east and north
// on the game's flat map, and the heading is on that map too.
typedef enum {
    T_LONGITUDE,
    T_LATITUDE,
    T_ALTITUDE,
    T_ROLL,
    T_PITCH,
    T_YAW,
    T_U,
    T_V,
    T_HEADING,
    T_FIELD_COUNT
} AcmiTransformField;

// Sets of those fields, as bits.
enum {
    T_LOCATION_BITS = 1 << T_LONGITUDE | 1 << T_LATITUDE,
    T_YAW_BIT = 1 << T_YAW,
    T_ATTITUDE_BITS = 1 << T_ROLL | 1 << T_PITCH | T_YAW_BIT,
    T_MAP_POSITION_BITS = 1 << T_U | 1 << T_V,
    T_HEADING_BIT = 1 << T_HEADING,
};

// T has four forms. The value of each is its count of fields.
typedef enum {
    T_FORM_POSITION = 3,
    T_FORM_MAP_POSITION = 5, // U and V follow the altitude
    T_FORM_POSE = 6,
    T_FORM_MAP_POSE = 9,
} AcmiTransformForm;

typedef struct {
    double values[T_FIELD_COUNT];
    unsigned given_fields; // the bit of each field that was not left empty
    AcmiTransformForm form;
} AcmiTransform;

bool acmi_read_transform(char *text, AcmiTransform *transform, Report *report);

static inline bool transform_has_field(const AcmiTransform *transform, AcmiTransformField field) {
    return transform->given_fields & 1U << field;
}
