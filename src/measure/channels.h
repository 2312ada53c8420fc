// What is measured on each tick, declared once for the summary, the files, the page and the editor.
#pragma once

// What a replay or a shot may lack. Of several, the first is given as the reason.
typedef enum {
    HAS_CAMERA = 1 << 0,
    HAS_TRAUMA = 1 << 1,
    HAS_UNSHAKEN_VIEW = 1 << 2,
    HAS_SHAKE = 1 << 3,
    HAS_SUBJECT = 1 << 4,
    HAS_OUTSIDE_VIEW = 1 << 5,
    HAS_TARGET = 1 << 6,
    HAS_TARGET_SWITCH = 1 << 7,
    HAS_SOLIDS = 1 << 8,
    HAS_SUBJECT_STOP = 1 << 9,
    HAS_MOUSE = 1 << 10,
    HAS_STICK = 1 << 11,
    HAS_LOOK_INPUT = 1 << 12,
    HAS_DEAD_ZONE = 1 << 13,
    HAS_DPI = 1 << 14,
    HAS_LOOK_RESPONSE = 1 << 15,
    HAS_REAL_TIME = 1 << 16,
    HAS_LOOK_STOP = 1 << 17,
    HAS_TICKS = 1 << 18,
    HAS_MOUSE_COUNTS = 1 << 19,
    HAS_MOUSE_RESPONSE = 1 << 20,
    HAS_ACQUIRED_TARGET = 1 << 21
} TraceFeature;

// Why a figure that `needs` these has no value, as the end of a sentence.
const char *missing_feature_reason(unsigned needs, unsigned has);

// From CHANNEL_MOTION or CHANNEL_SHAKEN_MOTION on.
enum {
    MOTION_SPEED,
    MOTION_ACCELERATION,
    MOTION_JERK,
    MOTION_TURN_SPEED,
    MOTION_TURN_ACCELERATION,
    MOTION_TURN_JERK,
    MOTION_SCREEN_SPEED,
    MOTION_CHANNEL_COUNT
};

// From CHANNEL_SUBJECT or CHANNEL_TARGET on.
enum {
    FRAMING_X,
    FRAMING_Y,
    FRAMING_COVERAGE,
    FRAMING_THIRDS,
    FRAMING_DISTANCE,
    FRAMING_OFF_SCREEN,
    FRAMING_HIDDEN,
    FRAMING_CHANNEL_COUNT
};

enum {
    CHANNEL_MOTION,
    CHANNEL_SHAKEN_MOTION = CHANNEL_MOTION + MOTION_CHANNEL_COUNT,
    CHANNEL_YAW = CHANNEL_SHAKEN_MOTION + MOTION_CHANNEL_COUNT,
    CHANNEL_PITCH,
    CHANNEL_FOV,
    CHANNEL_TRAUMA,
    CHANNEL_SHAKE_ANGLE,
    CHANNEL_SHAKE_OFFSET,
    CHANNEL_SUBJECT,
    CHANNEL_TARGET = CHANNEL_SUBJECT + FRAMING_CHANNEL_COUNT,
    CHANNEL_LOOK_X = CHANNEL_TARGET + FRAMING_CHANNEL_COUNT,
    CHANNEL_LOOK_Y,
    CHANNEL_STICK_X,
    CHANNEL_STICK_Y,
    CHANNEL_STICK_RAW,
    CHANNEL_STICK_SHAPED,
    CHANNEL_IN_GEOMETRY,
    CHANNEL_JUMP,
    CHANNEL_JITTER,
    CHANNEL_TICK_INTERVAL,
    CHANNEL_COUNT
};

// What the summary says of a channel. STAT_TIME is the seconds for which it is 1.
enum { STAT_MIN = 1, STAT_MEAN = 2, STAT_P95 = 4, STAT_MAX = 8, STAT_TIME = 16 };

typedef struct {
    const char *group, *name, *label, *unit;
    unsigned required_features, stats;
} ChannelInfo;

extern const ChannelInfo channel_table[CHANNEL_COUNT];

// Channels of one unit that are drawn together.
typedef struct {
    const char *title;
    int channel_count, channels[4];
    enum { PLOT_DEFAULT, PLOT_EXTRA } rank; // an extra one is shown only when it is asked for
} Plot;

enum { PLOT_COUNT = 20 };
extern const Plot plot_table[PLOT_COUNT];
