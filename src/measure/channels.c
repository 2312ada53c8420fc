#include "measure/channels.h"

#include "base/memory.h"

const char *missing_feature_reason(unsigned needs, unsigned has) {
    static const struct {
        TraceFeature what;
        const char *reason;
    } lacks[] = {
        {HAS_CAMERA, "the replay has no camera; to review one of Retake's, set camera.type"},
        {HAS_TRAUMA, "no trauma was recorded"},
        {HAS_UNSHAKEN_VIEW, "the camera was recorded only with its shake in it"},
        {HAS_SHAKE, "the camera does not shake"},
        {HAS_SUBJECT, "there is no subject; name one with --subject"},
        {HAS_OUTSIDE_VIEW, "the camera looks from the subject's own eyes"},
        {HAS_TARGET, "the camera never locks on to a target"},
        {HAS_TARGET_SWITCH, "the camera never turns to a new target"},
        {HAS_ACQUIRED_TARGET, "no lock lasts until its target has come to its place on screen"},
        {HAS_SOLIDS, "the replay has no solid geometry"},
        {HAS_SUBJECT_STOP, "the subject never stands still until the camera is at rest"},
        {HAS_MOUSE, "no mouse was recorded as look_x and look_y, or named in review.look"},
        {HAS_STICK, "no look stick was recorded as stick_x and stick_y, or named in review.stick"},
        {HAS_LOOK_INPUT, "no look input was recorded; review.look and review.stick can name it"},
        {HAS_DEAD_ZONE, "the stick's dead zone is not known; set review.dead_zone"},
        {HAS_DPI, "the mouse's DPI is not known; give --dpi"},
        {HAS_LOOK_RESPONSE, "the camera is not seen to answer that look input"},
        {HAS_REAL_TIME, "the shot changes the speed of time"},
        {HAS_LOOK_STOP, "look input never pauses until the camera is at rest"},
        {HAS_TICKS, "the recording has keys, and no sample on each tick"},
        {HAS_MOUSE_COUNTS, "the mouse is recorded as a level, and not as a delta of counts"},
        {HAS_MOUSE_RESPONSE,
         "no rig is declared, and the camera is not seen to turn with the mouse"},
    };
    for (size_t i = 0; i < COUNT_OF(lacks); i++) {
        if (needs & ~has & lacks[i].what)
            return lacks[i].reason;
    }
    return "no tick of the film shows it";
}

#define PEAKS (STAT_MEAN | STAT_P95 | STAT_MAX)
#define RANGE (STAT_MIN | STAT_MEAN | STAT_MAX)
#define SEEN_SUBJECT (HAS_CAMERA | HAS_SUBJECT | HAS_OUTSIDE_VIEW)
#define SEEN_TARGET (HAS_CAMERA | HAS_TARGET)

// clang-format off
#define MOTION(group, prefix, suffix) \
    {group, prefix "speed", "Speed" suffix, "m/s", HAS_CAMERA, PEAKS}, \
    {group, prefix "acceleration", "Acceleration" suffix, "m/s^2", HAS_CAMERA, PEAKS}, \
    {group, prefix "jerk", "Jerk" suffix, "m/s^3", HAS_CAMERA, PEAKS}, \
    {group, prefix "turn_speed", "Turning" suffix, "deg/s", HAS_CAMERA, PEAKS}, \
    {group, prefix "turn_acceleration", "Turn acceleration" suffix, "deg/s^2", HAS_CAMERA, PEAKS}, \
    {group, prefix "turn_jerk", "Turn jerk" suffix, "deg/s^3", HAS_CAMERA, PEAKS}, \
    {group, prefix "screen_speed", "Screens" suffix, "screens/s", HAS_CAMERA, PEAKS}

#define SEEN(group, prefix, needs) \
    {group, prefix "x", group " across", "screens", needs, RANGE}, \
    {group, prefix "y", group " down", "screens", needs, RANGE}, \
    {group, prefix "coverage", group " coverage", "share", needs, RANGE}, \
    {group, prefix "thirds", group " from a third", "screens", needs, PEAKS}, \
    {group, prefix "distance", group " distance", "m", needs, RANGE}, \
    {group, prefix "off_screen", group " off screen", "", needs, STAT_TIME}, \
    {group, prefix "hidden", group " hidden", "", (needs) | HAS_SOLIDS, STAT_TIME}
// clang-format on

const ChannelInfo channel_table[CHANNEL_COUNT] = {
    MOTION("Motion", "", ""),
    MOTION("Motion with shake", "shaken_", ", shaken"),
    {"View", "yaw", "Yaw", "deg", HAS_CAMERA},
    {"View", "pitch", "Pitch", "deg", HAS_CAMERA, RANGE},
    {"View", "fov", "Field of view", "deg", HAS_CAMERA, RANGE},
    {"Shake", "trauma", "Trauma", "", HAS_TRAUMA, PEAKS},
    {"Shake", "shake_angle", "Shake angle", "deg", HAS_CAMERA | HAS_UNSHAKEN_VIEW, PEAKS},
    {"Shake", "shake_offset", "Shake offset", "m", HAS_CAMERA | HAS_UNSHAKEN_VIEW, PEAKS},
    SEEN("Subject", "subject_", SEEN_SUBJECT),
    SEEN("Target", "target_", SEEN_TARGET),
    {"Input", "look_x", "Mouse across", "counts", HAS_MOUSE},
    {"Input", "look_y", "Mouse down", "counts", HAS_MOUSE},
    {"Input", "stick_x", "Stick across", "", HAS_STICK, STAT_MIN | STAT_MAX},
    {"Input", "stick_y", "Stick up", "", HAS_STICK, STAT_MIN | STAT_MAX},
    {"Input", "stick_raw", "Stick, raw", "", HAS_STICK, RANGE},
    {"Input", "stick_shaped", "Stick, shaped", "", HAS_STICK | HAS_DEAD_ZONE, RANGE},
    {"Faults", "in_geometry", "Inside geometry", "", HAS_CAMERA | HAS_SOLIDS, STAT_TIME},
    {"Faults", "jump", "Unexplained jump", "deg", HAS_CAMERA, STAT_MAX},
    {"Faults", "jitter", "Jitter", "deg", HAS_CAMERA, STAT_MAX},
    {"Faults", "tick_interval", "Recorded tick", "s", HAS_TICKS, RANGE},
};

#define WITH_SHAKE(channel)                                                                        \
    2, {                                                                                           \
        CHANNEL_MOTION + (channel), CHANNEL_SHAKEN_MOTION + (channel)                              \
    }
#define OF_BOTH(channel)                                                                           \
    2, {                                                                                           \
        CHANNEL_SUBJECT + (channel), CHANNEL_TARGET + (channel)                                    \
    }

const Plot plot_table[PLOT_COUNT] = {
    {"Turning", WITH_SHAKE(MOTION_TURN_SPEED)},
    {"Shake", 1, {CHANNEL_SHAKE_ANGLE}},
    {"Place on screen",
     4,
     {CHANNEL_SUBJECT + FRAMING_X, CHANNEL_SUBJECT + FRAMING_Y, CHANNEL_TARGET + FRAMING_X,
      CHANNEL_TARGET + FRAMING_Y}},
    {"Speed", WITH_SHAKE(MOTION_SPEED)},
    {"Trauma", 1, {CHANNEL_TRAUMA}},
    {"Field of view", 1, {CHANNEL_FOV}},
    {"Mouse", 2, {CHANNEL_LOOK_X, CHANNEL_LOOK_Y}},
    {"Stick", 2, {CHANNEL_STICK_RAW, CHANNEL_STICK_SHAPED}},
    {"Jumps and jitter", 2, {CHANNEL_JUMP, CHANNEL_JITTER}},
    {"Screens a second", WITH_SHAKE(MOTION_SCREEN_SPEED), PLOT_EXTRA},
    {"Turn acceleration", WITH_SHAKE(MOTION_TURN_ACCELERATION), PLOT_EXTRA},
    {"Turn jerk", WITH_SHAKE(MOTION_TURN_JERK), PLOT_EXTRA},
    {"Acceleration", WITH_SHAKE(MOTION_ACCELERATION), PLOT_EXTRA},
    {"Jerk", WITH_SHAKE(MOTION_JERK), PLOT_EXTRA},
    {"Shake offset", 1, {CHANNEL_SHAKE_OFFSET}, PLOT_EXTRA},
    {"Coverage", OF_BOTH(FRAMING_COVERAGE), PLOT_EXTRA},
    {"From a third", OF_BOTH(FRAMING_THIRDS), PLOT_EXTRA},
    {"Distance", OF_BOTH(FRAMING_DISTANCE), PLOT_EXTRA},
    {"Out of sight",
     3,
     {CHANNEL_SUBJECT + FRAMING_OFF_SCREEN, CHANNEL_SUBJECT + FRAMING_HIDDEN, CHANNEL_IN_GEOMETRY},
     PLOT_EXTRA},
    {"Recorded tick", 1, {CHANNEL_TICK_INTERVAL}, PLOT_EXTRA},
};
