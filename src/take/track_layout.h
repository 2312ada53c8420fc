// What a take can define, and the columns of each kind of track. docs/take-format.md lists them.
//
// A take is a list of definitions, numbered from 0. Those of a kind with columns are tracks: rows
// of doubles in time order. Stored numbers never change meaning; kinds and columns are only added.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    KIND_UNKNOWN, // lost to damage, or from a newer Retake
    KIND_HEADER,
    KIND_ASSET,
    KIND_WORD, // a name that rows refer to
    KIND_ENTITY,
    KIND_ANIMATION,     // named after its entity
    KIND_CAMERA,        // before shake
    KIND_SHAKEN_CAMERA, // this and the next two are named after their camera
    KIND_FOCUS,         // its properties are the camera's declaration
    KIND_TRAUMA,
    KIND_INPUT,
    KIND_EVENT,
    KIND_RIG,        // named after its camera
    KIND_RIG_TUNING, // the same: the rig's settings, when they change
    KIND_COUNT
} DefinitionKind;

#define MAIN_CAMERA_NAME "game"
enum { MAX_ENTITY_DEPTH = 256 }; // an entity, its parent, and so on

enum { ROW_TIME, ROW_FLAGS };
enum { POSE_POSITION = 2, POSE_ROTATION = 5, ENTITY_SCALE = 9, ENTITY_SPIN = 12 };
enum { CAMERA_FOV = 9, CAMERA_ORTHO_HEIGHT }; // a height above 0 makes it orthographic
enum { ANIMATION_CURRENT = 2, ANIMATION_PREVIOUS = 5, ANIMATION_FADE = 8 };
enum {
    PLAYBACK_CLIP,
    PLAYBACK_TIME,
    PLAYBACK_ONCE
}; // from ANIMATION_CURRENT or ANIMATION_PREVIOUS on
enum { FOCUS_SUBJECT = 2, FOCUS_TARGET };
enum { TRAUMA_AMOUNT = 2, TRAUMA_LEVEL };
enum { INPUT_VALUE = 2 };
enum { EVENT_NAME = 2, EVENT_ENTITY, EVENT_VALUE, EVENT_POSITION };
enum { RIG_SECONDS = 2, RIG_SUBJECT, RIG_TARGET = 6, RIG_STATE = 9, RIG_ROW_WIDTH = 34 };
enum { TUNING_VALUES = 2, TUNING_ROW_WIDTH = 89 };
enum { ROW_MAX_WIDTH = TUNING_ROW_WIDTH };

// Bits of ROW_FLAGS. Every row holds all its values; ROW_FLAG_RECORDED marks those that the game
// wrote, as against those kept from the row before.
enum { ROW_FLAG_TELEPORT = 1, ROW_FLAG_GONE = 2 };
#define ROW_FLAG_RECORDED(column) (1U << (column))

// A word or an entity is its definition's number, or -1 for none.
typedef enum { VALUE_NUMBERS, VALUE_FLAG, VALUE_WORD, VALUE_ENTITY } ValueType;

typedef struct {
    const char *key; // in the log. NULL ends a list
    size_t column, width;
    ValueType type;
} Value;

typedef struct {
    const char *log_key;       // that names such a track in the log
    size_t width;              // columns, time and flags included; 0 if the kind is no track
    bool keeps_omitted_values; // values that a row leaves out come from the row before
    Value values[8];
    double initial_row[ROW_MAX_WIDTH];
} TrackLayout;

const TrackLayout *rt_track_layout(DefinitionKind kind);

static inline unsigned row_flags(const double *row) {
    return (unsigned)row[ROW_FLAGS];
}

// Times, positions and all other values are refused beyond this.
#define MAX_STORED_VALUE 1e15
