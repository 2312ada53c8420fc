// The keys that describe a recording, an entity, a shake and a rig, each tied to its member of the
// public struct. The recorder stores by these tables, and the log is checked against them.
#pragma once

#include <retake/record.h>

#include "base/report.h"
#include "take/properties.h"

#define SHAPE_NAMES "box|sphere|capsule|cylinder|plane|quad"
#define EFFECT_NAMES "trail|skid|flame|sparks|smoke|blast"
#define NOISE_NAMES "perlin|random|sign"
#define GROUND_NAMES "grid|land|sea"
typedef enum { GROUND_GRID, GROUND_LAND, GROUND_SEA } GroundType;

enum { MAX_EFFECT_SECONDS = 60 };

typedef enum {
    MEMBER_NUMBER,
    MEMBER_VECTOR,
    MEMBER_CHOICE, // an enum
    MEMBER_FLAG,   // an int32_t
    MEMBER_TEXT,
    MEMBER_COLOR,
} MemberType;

typedef struct {
    const char *key; // NULL ends a table
    size_t offset;
    MemberType type;
    double low, high;
    const char *choices;
} Member;

extern const Member rt_recording_settings[], rt_entity_settings[]; // zero is left out
extern const Member rt_shake_settings[], rt_rig_settings[];        // all count

// How many numbers a member that is not text has, and whether they are in range.
static inline size_t member_width(const Member *member) {
    return member->type == MEMBER_VECTOR ? 3 : 1;
}
bool rt_member_allows(const Member *member, const double *numbers);

// Fails, naming the key, on a value that is out of range.
bool rt_properties_encode(Bytes *props, const Member *members, const void *source,
                          bool leave_out_zero, Report *report);
// Reads the numbers, vectors and choices that `props` has, and that are in range.
void rt_properties_apply(const Bytes *props, const Member *members, void *target);

// Whether a property's text is the name of an asset.
bool rt_property_names_asset(const char *key);
// `shake` with whatever a header or a camera's declaration says of it.
Shake rt_properties_get_shake(const Bytes *props, Shake shake);
bool rt_properties_put_shake(Bytes *props, const Shake *shake, Report *report);
// Names and other text in a take are UTF-8, and not empty. `what` is for the message.
bool rt_check_text(const char *text, const char *what, Report *report);
