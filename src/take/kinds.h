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
    KIND_ANIMATION, // named after its entity
    KIND_CAMERA,    // before shake
    KIND_SHAKEN,    // this and the next two are named after their camera
    KIND_FOCUS,     // its properties are the camera's declaration
    KIND_TRAUMA,
    KIND_INPUT,
    KIND_EVENT,
    KIND_RIG,    // named after its camera
    KIND_TUNING, // the same: the rig's settings, when they change
    KIND_COUNT
} Kind;

#define MAIN_CAMERA "game"
enum { MAX_ENTITY_DEPTH = 256 }; // an entity, its parent, and so on

enum { ROW_TIME, ROW_FLAGS };
enum { POSE_POS = 2, POSE_ROT = 5, ENTITY_SCALE = 9, ENTITY_SPIN = 12 };
enum { CAMERA_FOV = 9, CAMERA_HEIGHT }; // a height above 0 makes it orthographic
enum { ANIMATION_PLAY = 2, ANIMATION_FROM = 5, ANIMATION_FADE = 8 };
enum { PLAY_CLIP, PLAY_TIME, PLAY_ONCE }; // from ANIMATION_PLAY or ANIMATION_FROM on
enum { FOCUS_SUBJECT = 2, FOCUS_TARGET };
enum { TRAUMA_AMOUNT = 2, TRAUMA_LEVEL };
enum { INPUT_VALUE = 2 };
enum { EVENT_NAME = 2, EVENT_ENTITY, EVENT_VALUE, EVENT_POS };
enum { RIG_SECONDS = 2, RIG_SUBJECT, RIG_TARGET = 6, RIG_STATE = 9, RIG_WIDTH = 34 };
enum { TUNING_VALUES = 2, TUNING_WIDTH = 89 };
enum { ROW_MAX_WIDTH = TUNING_WIDTH };

// Bits of ROW_FLAGS. Every row holds all its values; FLAG_GIVEN marks those that the game wrote,
// as against those kept from the row before.
enum { FLAG_TELEPORT = 1, FLAG_GONE = 2 };
#define FLAG_GIVEN(column) (1U << (column))

// A word or an entity is its definition's number, or -1 for none.
typedef enum { VALUE_NUMBERS, VALUE_FLAG, VALUE_WORD, VALUE_ENTITY } ValueType;

typedef struct {
    const char *key; // in the log. NULL ends a list
    size_t column, width;
    ValueType type;
} Value;

typedef struct {
    const char *key; // that names such a track in the log
    size_t width;    // columns, time and flags included; 0 if the kind is no track
    bool keeps;      // values that a row leaves out come from the row before
    Value values[8];
    double initial[ROW_MAX_WIDTH];
} Layout;

const Layout *rt_layout(Kind kind);

static inline unsigned row_flags(const double *row) {
    return (unsigned)row[ROW_FLAGS];
}

// Times, positions and all other values are refused beyond this.
#define VALUE_LIMIT 1e15
