// What a take can define, and the columns of each kind of track. docs/take-format.md lists them.
//
// A take is a list of definitions, numbered from 0. A definition whose kind has columns is a track:
// rows of doubles in time order. Stored numbers never change meaning; kinds and columns are only
// added. The log is the text form of a take (docs/log-format.md).
#pragma once

#include "base/setting.h"

typedef enum {
    KIND_UNKNOWN, // lost to damage, or from a newer Retake
    KIND_HEADER,
    KIND_ASSET,
    KIND_INTERNED_NAME, // a name that rows refer to, such as an event's or an animation's
    KIND_ENTITY,
    KIND_ANIMATION,     // named after its entity
    KIND_CAMERA,        // a camera's pose before shake
    KIND_SHAKEN_CAMERA, // its pose after shake; named after its camera
    KIND_FOCUS,  // its subject and target; named after its camera, whose declaration it holds
    KIND_TRAUMA, // named after its camera
    KIND_INPUT,
    KIND_EVENT,
    KIND_RIG,        // a rig's ticks; named after its camera
    KIND_RIG_TUNING, // a rig's settings, whenever they change; named after its camera
    KIND_APPEARANCE, // changes to what an entity was declared with; named after it
    KIND_VALUE,      // a number or a text for overlays, such as a score
    KIND_ONE_SHOT,   // sounds that play once; they all share one track, as events do
    KIND_SOUND_LOOP, // a sound that repeats until it is gone
    KIND_COUNT
} DefinitionKind;

#define MAIN_CAMERA_NAME "game"
// The longest chain of an entity and its ancestors, counting the entity itself.
enum { MAX_ENTITY_DEPTH = 256 };

// Times, positions and all other values are refused beyond this magnitude.
#define MAX_STORED_VALUE 1e15

// Column numbers. Every row starts with its time and its flags. A vector takes three columns, and a
// rotation four.
enum { ROW_TIME, ROW_FLAGS };
enum { POSE_POSITION = 2, POSE_ROTATION = 5 }; // of an entity or a camera
enum { ENTITY_SCALE = 9, ENTITY_SPIN = 12, ENTITY_ROW_WIDTH = 15 };
enum { CAMERA_FOV = 9, CAMERA_ORTHO_HEIGHT, CAMERA_ROW_WIDTH }; // the height is 0 in perspective
// An animation's row has two playbacks: the current one, and the previous one, which fades out.
enum { ANIMATION_CURRENT = 2, ANIMATION_PREVIOUS = 5, ANIMATION_FADE = 8, ANIMATION_ROW_WIDTH };
enum { PLAYBACK_CLIP, PLAYBACK_TIME, PLAYBACK_ONCE }; // counted from a playback's first column
enum { FOCUS_SUBJECT = 2, FOCUS_TARGET, FOCUS_ROW_WIDTH };
enum { TRAUMA_AMOUNT = 2, TRAUMA_LEVEL, TRAUMA_ROW_WIDTH }; // what a hit adds, and the sum after it
enum { INPUT_VALUE = 2, INPUT_ROW_WIDTH };
enum { EVENT_NAME = 2, EVENT_ENTITY, EVENT_VALUE, EVENT_POSITION };
enum { EVENT_TARGET = 8, EVENT_TEXT, EVENT_ROW_WIDTH };
enum { RIG_SECONDS = 2, RIG_SUBJECT, RIG_TARGET = 6, RIG_STATE = 9, RIG_ROW_WIDTH = 34 };
enum { TUNING_VALUES = 2, TUNING_ROW_WIDTH = 89 };
// The colour is sRGB, as the number 0xRRGGBB. Each column is AS_DECLARED until it is recorded.
enum {
    APPEARANCE_MODEL = 2,
    APPEARANCE_COLOR,
    APPEARANCE_OPACITY,
    APPEARANCE_GLOW,
    APPEARANCE_LIGHT,
    APPEARANCE_FRAME,
    APPEARANCE_MATERIAL_START, // the world time at which its staged materials' clock reads 0
    APPEARANCE_ROW_WIDTH
};
enum { AS_DECLARED = -1 };
enum { VALUE_NUMBER = 2, VALUE_TEXT, VALUE_ROW_WIDTH }; // the text is -1 for a number
// Of a one-shot and of a loop. A sound is on its entity, or else at its position, or else heard
// alike everywhere. A distance of 0 is the default, and a maximum of 0 is none.
enum { SOUND_ASSET = 2, SOUND_ENTITY, SOUND_POSITION };
enum { SOUND_GAIN = 7, SOUND_PITCH, SOUND_DISTANCE, SOUND_MAX_DISTANCE, SOUND_ROW_WIDTH };
#define NO_POSITION MAX_STORED_VALUE // the x of a sound that has none
enum { ROW_MAX_WIDTH = TUNING_ROW_WIDTH };

// Bits of ROW_FLAGS. A teleport is a jump, which is not interpolated. "Gone" ends the track until a
// later row resumes it. Every row holds all its values, and ROW_FLAG_RECORDED marks those that the
// game wrote, as against those kept from the row before.
enum { ROW_FLAG_TELEPORT = 1, ROW_FLAG_GONE = 2 };
#define ROW_FLAG_RECORDED(column) (1U << (column))

static inline unsigned row_flags(const double *row) {
    return (unsigned)row[ROW_FLAGS];
}

// Whether each row stands alone. Such a kind has one track, whose name is empty.
static inline bool kind_is_instantaneous(DefinitionKind kind) {
    return kind == KIND_EVENT || kind == KIND_ONE_SHOT;
}

static inline bool kind_is_sound(DefinitionKind kind) {
    return kind == KIND_ONE_SHOT || kind == KIND_SOUND_LOOP;
}

typedef struct {
    const char *log_key;       // the key that names such a track in the log; or NULL
    size_t width;              // columns, time and flags included; 0 if the kind is no track
    bool keeps_omitted_values; // values that a row leaves out come from the row before
    bool restarts_when_gone;   // the row after a "gone" keeps none
    // The track's values under their keys in the log; NULL if the kind is no track. A row stores
    // all of them as doubles: a boolean as 0 or 1, a colour as 0xRRGGBB, and a name as its
    // definition's number, or -1.
    const Setting *values;
    double initial_row[ROW_MAX_WIDTH]; // the values before any are recorded
} TrackLayout;

const TrackLayout *rt_track_layout(DefinitionKind kind);

// The first column of one of a layout's values.
static inline size_t rt_track_value_column(const Setting *value) {
    return value->offset / sizeof(double);
}

// KIND_INTERNED_NAME, KIND_ASSET or KIND_ENTITY if the value is the number of such a definition,
// and else KIND_UNKNOWN.
DefinitionKind rt_track_value_referent_kind(const Setting *value);
