// The kinds of value that only shots have. All zeroes is a value that was left out.
#pragma once

#include "base/vector.h"
#include "io/settings_json.h"

typedef struct {
    int width, height;
} ImageSize;

static inline bool image_size_equal(ImageSize a, ImageSize b) {
    return a.width == b.width && a.height == b.height;
}

typedef struct {
    int numerator, denominator;
} FrameRate;

typedef struct {
    bool is_set;
    const char *entity; // or NULL, and then
    Vec3 point;
} EntityOrPoint;

// What is sharp: an entity, a point, or else a distance.
typedef struct {
    EntityOrPoint target;
    double distance_metres;
} FocusTarget;

// A world time.
typedef struct {
    bool is_set;
    const char *event; // as shot/events.h reads it; or NULL, and then
    double seconds;
} TimeReference;

typedef struct {
    bool is_set;
    double x, y; // from the top left, 0 to 1
} ScreenPoint;

FieldReader SETTING_IMAGE_SIZE, SETTING_FRAME_RATE, SETTING_ENTITY_OR_POINT, SETTING_WORLD_TIME,
    SETTING_SCREEN_POINT, SETTING_FOCUS_TARGET;
FieldReader SETTING_FILE;                                  // const char *, which is NULL for none
FieldReader SETTING_ENTITY_OR_NULL;                        // Aim, whose entity is NULL for none
FieldReader SETTING_NAMES, SETTING_CLIPS, SETTING_VERSION; // json_t *
FieldReader SETTING_COLORS;           // json_t *: a colour, several, "each" or null
FieldReader SETTING_TABLE_COLUMN;     // json_t *: a name, a number from 1, or "" for none
FieldReader SETTING_MODEL_MAP;        // json_t *: an object of texts
FieldReader SETTING_NAMES_OR_BOOLEAN; // json_t *: names, or true for all and false for none

// For what SETTING_NAMES took: a name, or a list of them.
size_t name_list_count(const json_t *names);
const char *name_list_at(const json_t *names, size_t index);
