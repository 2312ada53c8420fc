// The channels of a trace: the numbers that are measured on each tick. They are declared once, for
// the summary, the report's files, its page and the editor. A tick is one instant at which the
// camera is measured, usually one step of the game.
#pragma once

// What a replay or a shot may have or lack. A figure is unavailable if it requires a feature that
// the trace lacks.
typedef enum {
    HAS_CAMERA = 1 << 0,
    HAS_TRAUMA = 1 << 1,
    HAS_UNSHAKEN_VIEW = 1 << 2,
    HAS_SHAKE = 1 << 3,
    HAS_SUBJECT = 1 << 4,
    HAS_OUTSIDE_VIEW = 1 << 5, // the camera is not always at the subject's eyes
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
    HAS_TICKS = 1 << 18, // the recording has a sample on each tick, and not only keyframes
    HAS_MOUSE_COUNTS = 1 << 19,
    HAS_MOUSE_RESPONSE = 1 << 20,
    HAS_ACQUIRED_TARGET = 1 << 21
} TraceFeature;

// Says why a figure has no value, as the end of a sentence. Both arguments are TraceFeature bits.
const char *missing_feature_reason(unsigned required, unsigned present);

// Offsets from CHANNEL_MOTION or CHANNEL_SHAKEN_MOTION.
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

// Offsets from CHANNEL_SUBJECT or CHANNEL_TARGET.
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

// Indices into channel_table and a tick's values. docs/measurements.md defines each channel.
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

// The statistics of a channel that the summary can give.
typedef enum {
    STAT_MIN = 1 << 0,
    STAT_MEAN = 1 << 1,
    STAT_P95 = 1 << 2,
    STAT_MAX = 1 << 3,
    STAT_TIME = 1 << 4, // the seconds for which a channel of zeroes and ones is 1
} ChannelStatistic;

typedef struct {
    const char *group; // the summary's heading for it
    const char *name;  // in files and in limits
    const char *label; // for people
    const char *unit;
    unsigned required_features; // TraceFeature bits
    unsigned stats;             // ChannelStatistic bits
} ChannelInfo;

extern const ChannelInfo channel_table[CHANNEL_COUNT];

// Channels of one unit that are drawn together.
typedef struct {
    const char *title;
    int channel_count;
    int channels[4];
    enum { PLOT_DEFAULT, PLOT_EXTRA } rank; // an extra plot is shown only when it is asked for
} Plot;

enum { PLOT_COUNT = 20 };
extern const Plot plot_table[PLOT_COUNT];
