// The declaration of one setting: its key, type, range, default, help and flags.
// A *take* is a recording of a game, and a *shot* is the JSON that says how to film one. A shot's
// *layers* are the objects that are merged to make it, each overriding those before.
//
// An array of settings is a table, which ends with a row whose key is NULL. A table describes one
// struct. Shots, a take's declarations and the log's samples all use such tables, which drive
// parsing, storing, the reference page, the JSON Schema and the editor's controls.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/choices.h"

// Each comment gives the C type of the struct's member. Text and JSON are borrowed from whatever
// the struct was decoded from.
typedef enum {
    SETTING_NUMBER,       // double
    SETTING_INTEGER,      // int64_t
    SETTING_BOOLEAN,      // bool
    SETTING_TEXT,         // const char *
    SETTING_TEXT_OR_NULL, // const char *, which is NULL for null
    SETTING_CHOICE,       // int, or an enum: the index of a name in `choices`
    SETTING_VECTOR,       // Vec3
    SETTING_EXTENTS,      // Vec3, which may be written as one number for all three axes
    SETTING_ROTATION,     // Quat, as written, and so not normalised
    SETTING_COLOR,        // Vec3 in linear light, written as "#rrggbb"
    SETTING_NUMBER_ARRAY, // double[array_length]

    // The remaining types exist only in JSON. io/setting_values.h defines their structs.
    SETTING_LIST,             // SettingList: objects with the keys of `item_settings`
    SETTING_IMAGE_SIZE,       // ImageSize
    SETTING_FRAME_RATE,       // FrameRate
    SETTING_WORLD_TIME,       // TimeReference
    SETTING_SCREEN_POINT,     // ScreenPoint
    SETTING_ENTITY_OR_POINT,  // EntityOrPoint
    SETTING_ENTITY_OR_NULL,   // EntityOrPoint, whose entity is NULL for null
    SETTING_FOCUS_TARGET,     // FocusTarget
    SETTING_FILE,             // const char *: a path, or NULL for null
    SETTING_NAMES,            // json_t *: a name, or a list of names
    SETTING_NAMES_OR_BOOLEAN, // json_t *: names, true for all, or false for none
    SETTING_TIMES,            // json_t *: an array of increasing numbers
    SETTING_COLORS,           // json_t *: a colour, a list of colours, "each" or null
    SETTING_TABLE_COLUMN,     // json_t *: a column's title, its number from 1, or "" for none
    SETTING_MODEL_MAP,        // json_t *: an object whose values name files or built-in models
    SETTING_CLIPS,            // json_t *: an array of objects
    SETTING_VERSION,          // json_t *: the shot format's version
    SETTING_TYPE_COUNT
} SettingType;

typedef enum {
    // What the value's text refers to.
    SETTING_FLAG_NAMES_ENTITY = 1 << 0,
    SETTING_FLAG_NAMES_CAMERA = 1 << 1,
    SETTING_FLAG_NAMES_INPUT = 1 << 2,
    SETTING_FLAG_NAMES_FILE = 1 << 3,  // in a take, the file is an asset
    SETTING_FLAG_NAMES_MODEL = 1 << 4, // the file is a glTF model, and not an image

    // What the value's numbers measure.
    SETTING_FLAG_ANGLE = 1 << 5,     // degrees, of any number of turns either way
    SETTING_FLAG_LENGTH = 1 << 6,    // converted from an engine's unit of length
    SETTING_FLAG_DIRECTION = 1 << 7, // converted from an engine's axes

    // In a recording's header: the setting describes the level's surroundings, such as its sky.
    SETTING_FLAG_ENVIRONMENT = 1 << 8,

    // The remaining flags are for shots.
    SETTING_FLAG_WHOLE_FILM = 1 << 9,      // only the top level may have it, and no clip
    SETTING_FLAG_CHANGES_TIMING = 1 << 10, // it can change which instant a frame shows
    SETTING_FLAG_CLIP_EXTENT = 1 << 11,    // it says where a clip starts or ends
    SETTING_FLAG_DIRECTED = 1 << 12,       // the director decides it, and ignores the user's value
    // Once a shot's layers are merged and its replays opened, it changes no picture or sound.
    SETTING_FLAG_NOT_RENDERED = 1 << 13,
    SETTING_FLAG_CLIP_TIME = 1 << 14, // of a list's item: film seconds from the clip's start
    // With SETTING_FLAG_CLIP_TIME: in a list at the top level, it counts from the film's start.
    SETTING_FLAG_TOP_LEVEL_FILM_TIME = 1 << 15,
    SETTING_FLAG_NEEDS_NO_TRAUMA = 1 << 16,       // it shakes a camera that has no recorded trauma
    SETTING_FLAG_SCALES_RECORDED_SHAKE = 1 << 17, // it also acts on a game's own shake

    // The setting is read in working out a result that clips share (clip_cached_result). Without
    // the flag, a clip would be given the result of another clip's value.
    SETTING_FLAG_DECORATIONS_INPUT = 1 << 18,
    SETTING_FLAG_RIG_INPUT = 1 << 19,
    SETTING_FLAG_TRAUMA_INPUT = 1 << 20,

    SETTING_FLAG_NAMES_VALUE = 1 << 21, // its text refers to a recorded value
} SettingFlag;

// A heading of the reference page and of the editor's inspector.
typedef struct {
    const char *title;
    const char *key_prefix;   // which the inspector drops from its labels; or NULL
    int inspector_rank;       // from 1. Sections with 0 come last, in the table's order
    const char *introduction; // Markdown for the reference page; or NULL
} SettingSection;

typedef enum {
    SLIDER_GROUP_FOLLOW,
    SLIDER_GROUP_SHAKE,
    SLIDER_GROUP_RIG,
    SLIDER_GROUP_SENSITIVITY,
    SLIDER_GROUP_COUNT
} SliderGroup;

// How the editor offers a setting for tuning a camera by hand.
typedef struct {
    SliderGroup group;
    int order;                // within the group, from 1
    const char *labels[3];    // one for a number, or one for each component of a vector
    double min, max;          // the useful part of the setting's range
    bool is_in_subject_sizes; // min and max are multiples of the subject's diagonal
} SettingSlider;

typedef struct Setting Setting;
struct Setting {
    const char *key; // the path of nested keys, joined by dots
    SettingType type;
    unsigned flags; // SettingFlag bits
    size_t offset;  // of the member, in the struct that the table describes

    double min, max;              // inclusive; of a number, or of each component of a vector
    const char *const *choices;   // of SETTING_CHOICE, as in base/choices.h
    const Setting *item_settings; // of SETTING_LIST: the table of each item
    size_t array_length;          // of SETTING_NUMBER_ARRAY

    // A number, boolean or enum value in the first element, or a vector or a linear colour. A
    // default outside the range stands for "automatic", and is not shown to users.
    double default_value[3];
    bool has_default;

    // Whether a struct in include/retake/ has the setting too, and the member's offset there. In
    // those structs a colour is text, and a boolean is an int32_t.
    bool is_public;
    size_t public_offset;

    // The key of a sibling that says the same thing in another way; or NULL. One object may not
    // have both, and a later layer's displaces an earlier layer's. Only one of the two declares it.
    const char *excludes;
    const char *cancels;   // the key of a sibling that it removes from earlier layers; or NULL
    unsigned camera_types; // bit n is set if it applies to CameraType n; 0 for all types

    const char *help;              // Markdown; NULL to leave it off the reference page
    const char *label;             // in the editor; NULL for the words of its key
    const SettingSection *section; // which begins with this row; or NULL
    const SettingSlider *slider;   // or NULL
    int timeline_item;             // of a list: its TimelineItemKind
    const char *item_noun;         // of a list that the timeline shows: what one item is called
};

// The value of an integer that is absent and has no default.
#define UNSET_INTEGER INT64_MIN

// The row with exactly this key, or NULL.
const Setting *rt_settings_find(const Setting *table, const char *key);
// Whether the setting's key is `path`, or lies in the section `path`, as "look.mist.base" lies in
// "look" and in "look.mist".
bool rt_setting_is_within(const Setting *setting, const char *path);
// Stores each row's default in `target`. Without a default, a number is NAN, as is the x of a
// vector, rotation or colour; an integer is UNSET_INTEGER; a choice is NO_CHOICE; and a member of
// any other type is left alone.
void rt_settings_store_defaults(const Setting *table, void *target);

// How many doubles hold the setting in a take.
size_t rt_setting_width(const Setting *setting);
// Whether all rt_setting_width(setting) numbers are within its range.
bool rt_setting_allows(const Setting *setting, const double *numbers);
