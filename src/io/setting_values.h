// The value of one setting: the struct for each type that needs one, and how it is read from JSON.
//
// A zeroed struct is a value that was left out. Text and JSON are borrowed from the JSON that the
// value was read from.
#pragma once

#include "base/json.h"
#include "base/setting.h"
#include "base/vector.h"

// An array of objects that share a table. A lone object counts as a list of one.
typedef struct {
    json_t *json;
    const Setting *item_settings;
} SettingList;

typedef struct {
    int width, height; // pixels
} ImageSize;

static inline bool image_size_equal(ImageSize a, ImageSize b) {
    return a.width == b.width && a.height == b.height;
}

// Frames per second, as a fraction in its lowest terms.
typedef struct {
    int numerator, denominator;
} FrameRate;

// A time on the recorded game's clock (a world time), given by an event or in seconds.
typedef struct {
    bool is_set;
    const char *event; // as shot/events.h reads it; or NULL
    double seconds;    // if there is no event
} TimeReference;

typedef struct {
    bool is_set;
    double x, y; // from 0 at the top left to 1 at the bottom right
} ScreenPoint;

typedef struct {
    bool is_set;
    const char *entity; // or NULL
    Vec3 point;         // in world space, if there is no entity
} EntityOrPoint;

// What a lens focuses on.
typedef struct {
    EntityOrPoint target;
    double distance_metres; // if the target is not set
} FocusTarget;

// Checks `json`, and stores it in `member`, whose C type is the one that base/setting.h gives. With
// a NULL `member` it only checks. A failure says what was expected. A list's items are not checked.
bool setting_read_json(const Setting *setting, json_t *json, void *member, Report *report);
// Whether setting_read_json would succeed.
bool setting_accepts_json(const Setting *setting, json_t *json);

// These read a value of type SETTING_NAMES, which is one name or an array of them. Any other JSON
// has no names.
size_t name_list_count(const json_t *names);
const char *name_list_at(const json_t *names, size_t index);

// Reads an array of exactly `count` numbers. It reports no failure.
bool rt_json_get_numbers(const json_t *json, double *numbers, size_t count);
// Fails with "expected <expected>, not <the JSON>".
bool rt_fail_expected(const char *expected, json_t *json, Report *report);
