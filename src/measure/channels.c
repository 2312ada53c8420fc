#include "measure/channels.h"

#include "base/memory.h"

const char *missing_feature_reason(unsigned required, unsigned present) {
    // Where several features are missing, the first in this list is given.
    static const struct {
        TraceFeature feature;
        const char *text;
    } reasons[] = {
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
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (required & ~present & reasons[i].feature)
            return reasons[i].text;
    }
    return "no tick of the film shows it";
}

#define MEAN_P95_MAX (STAT_MEAN | STAT_P95 | STAT_MAX)
#define MIN_MEAN_MAX (STAT_MIN | STAT_MEAN | STAT_MAX)

// clang-format off
#define CHANNEL(index, group_title, file_name, label_text, unit_text, features, statistics) \
    [index] = {.group = group_title, .name = file_name, .label = label_text, .unit = unit_text, \
               .required_features = (features), .stats = (statistics)}

#define MOTION_CHANNEL(index, group, name, label, unit) \
    CHANNEL(index, group, name, label, unit, HAS_CAMERA, MEAN_P95_MAX)

#define MOTION_CHANNELS(first, group, name_prefix, label_suffix) \
    MOTION_CHANNEL(first + MOTION_SPEED, group, name_prefix "speed", "Speed" label_suffix, "m/s"), \
    MOTION_CHANNEL(first + MOTION_ACCELERATION, group, name_prefix "acceleration", \
                   "Acceleration" label_suffix, "m/s^2"), \
    MOTION_CHANNEL(first + MOTION_JERK, group, name_prefix "jerk", "Jerk" label_suffix, "m/s^3"), \
    MOTION_CHANNEL(first + MOTION_TURN_SPEED, group, name_prefix "turn_speed", \
                   "Turning" label_suffix, "deg/s"), \
    MOTION_CHANNEL(first + MOTION_TURN_ACCELERATION, group, name_prefix "turn_acceleration", \
                   "Turn acceleration" label_suffix, "deg/s^2"), \
    MOTION_CHANNEL(first + MOTION_TURN_JERK, group, name_prefix "turn_jerk", \
                   "Turn jerk" label_suffix, "deg/s^3"), \
    MOTION_CHANNEL(first + MOTION_SCREEN_SPEED, group, name_prefix "screen_speed", \
                   "Screens" label_suffix, "screens/s")

#define FRAMING_CHANNELS(first, group, name_prefix, features) \
    CHANNEL(first + FRAMING_X, group, name_prefix "x", group " across", "screens", \
            features, MIN_MEAN_MAX), \
    CHANNEL(first + FRAMING_Y, group, name_prefix "y", group " down", "screens", \
            features, MIN_MEAN_MAX), \
    CHANNEL(first + FRAMING_COVERAGE, group, name_prefix "coverage", group " coverage", "share", \
            features, MIN_MEAN_MAX), \
    CHANNEL(first + FRAMING_THIRDS, group, name_prefix "thirds", group " from a third", "screens", \
            features, MEAN_P95_MAX), \
    CHANNEL(first + FRAMING_DISTANCE, group, name_prefix "distance", group " distance", "m", \
            features, MIN_MEAN_MAX), \
    CHANNEL(first + FRAMING_OFF_SCREEN, group, name_prefix "off_screen", group " off screen", "", \
            features, STAT_TIME), \
    CHANNEL(first + FRAMING_HIDDEN, group, name_prefix "hidden", group " hidden", "", \
            (features) | HAS_SOLIDS, STAT_TIME)
// clang-format on

const ChannelInfo channel_table[CHANNEL_COUNT] = {
    MOTION_CHANNELS(CHANNEL_MOTION, "Motion", "", ""),
    MOTION_CHANNELS(CHANNEL_SHAKEN_MOTION, "Motion with shake", "shaken_", ", shaken"),
    CHANNEL(CHANNEL_YAW, "View", "yaw", "Yaw", "deg", HAS_CAMERA, 0),
    CHANNEL(CHANNEL_PITCH, "View", "pitch", "Pitch", "deg", HAS_CAMERA, MIN_MEAN_MAX),
    CHANNEL(CHANNEL_FOV, "View", "fov", "Field of view", "deg", HAS_CAMERA, MIN_MEAN_MAX),
    CHANNEL(CHANNEL_TRAUMA, "Shake", "trauma", "Trauma", "", HAS_TRAUMA, MEAN_P95_MAX),
    CHANNEL(CHANNEL_SHAKE_ANGLE, "Shake", "shake_angle", "Shake angle", "deg",
            HAS_CAMERA | HAS_UNSHAKEN_VIEW, MEAN_P95_MAX),
    CHANNEL(CHANNEL_SHAKE_OFFSET, "Shake", "shake_offset", "Shake offset", "m",
            HAS_CAMERA | HAS_UNSHAKEN_VIEW, MEAN_P95_MAX),
    FRAMING_CHANNELS(CHANNEL_SUBJECT, "Subject", "subject_",
                     HAS_CAMERA | HAS_SUBJECT | HAS_OUTSIDE_VIEW),
    FRAMING_CHANNELS(CHANNEL_TARGET, "Target", "target_", HAS_CAMERA | HAS_TARGET),
    CHANNEL(CHANNEL_LOOK_X, "Input", "look_x", "Mouse across", "counts", HAS_MOUSE, 0),
    CHANNEL(CHANNEL_LOOK_Y, "Input", "look_y", "Mouse down", "counts", HAS_MOUSE, 0),
    CHANNEL(CHANNEL_STICK_X, "Input", "stick_x", "Stick across", "", HAS_STICK,
            STAT_MIN | STAT_MAX),
    CHANNEL(CHANNEL_STICK_Y, "Input", "stick_y", "Stick up", "", HAS_STICK, STAT_MIN | STAT_MAX),
    CHANNEL(CHANNEL_STICK_RAW, "Input", "stick_raw", "Stick, raw", "", HAS_STICK, MIN_MEAN_MAX),
    CHANNEL(CHANNEL_STICK_SHAPED, "Input", "stick_shaped", "Stick, shaped", "",
            HAS_STICK | HAS_DEAD_ZONE, MIN_MEAN_MAX),
    CHANNEL(CHANNEL_IN_GEOMETRY, "Faults", "in_geometry", "Inside geometry", "",
            HAS_CAMERA | HAS_SOLIDS, STAT_TIME),
    CHANNEL(CHANNEL_JUMP, "Faults", "jump", "Unexplained jump", "deg", HAS_CAMERA, STAT_MAX),
    CHANNEL(CHANNEL_JITTER, "Faults", "jitter", "Jitter", "deg", HAS_CAMERA, STAT_MAX),
    CHANNEL(CHANNEL_TICK_INTERVAL, "Faults", "tick_interval", "Recorded tick", "s", HAS_TICKS,
            MIN_MEAN_MAX),
};

// Sets a plot's channels, and counts them.
#define PLOTTED(...) .channel_count = COUNT_OF(((int[]){__VA_ARGS__})), .channels = {__VA_ARGS__}
#define UNSHAKEN_AND_SHAKEN(offset)                                                                \
    PLOTTED(CHANNEL_MOTION + (offset), CHANNEL_SHAKEN_MOTION + (offset))
#define SUBJECT_AND_TARGET(offset) PLOTTED(CHANNEL_SUBJECT + (offset), CHANNEL_TARGET + (offset))

const Plot plot_table[PLOT_COUNT] = {
    {.title = "Turning", UNSHAKEN_AND_SHAKEN(MOTION_TURN_SPEED)},
    {.title = "Shake", PLOTTED(CHANNEL_SHAKE_ANGLE)},
    {.title = "Place on screen",
     PLOTTED(CHANNEL_SUBJECT + FRAMING_X, CHANNEL_SUBJECT + FRAMING_Y, CHANNEL_TARGET + FRAMING_X,
             CHANNEL_TARGET + FRAMING_Y)},
    {.title = "Speed", UNSHAKEN_AND_SHAKEN(MOTION_SPEED)},
    {.title = "Trauma", PLOTTED(CHANNEL_TRAUMA)},
    {.title = "Field of view", PLOTTED(CHANNEL_FOV)},
    {.title = "Mouse", PLOTTED(CHANNEL_LOOK_X, CHANNEL_LOOK_Y)},
    {.title = "Stick", PLOTTED(CHANNEL_STICK_RAW, CHANNEL_STICK_SHAPED)},
    {.title = "Jumps and jitter", PLOTTED(CHANNEL_JUMP, CHANNEL_JITTER)},
    {.title = "Screens a second", UNSHAKEN_AND_SHAKEN(MOTION_SCREEN_SPEED), .rank = PLOT_EXTRA},
    {.title = "Turn acceleration",
     UNSHAKEN_AND_SHAKEN(MOTION_TURN_ACCELERATION),
     .rank = PLOT_EXTRA},
    {.title = "Turn jerk", UNSHAKEN_AND_SHAKEN(MOTION_TURN_JERK), .rank = PLOT_EXTRA},
    {.title = "Acceleration", UNSHAKEN_AND_SHAKEN(MOTION_ACCELERATION), .rank = PLOT_EXTRA},
    {.title = "Jerk", UNSHAKEN_AND_SHAKEN(MOTION_JERK), .rank = PLOT_EXTRA},
    {.title = "Shake offset", PLOTTED(CHANNEL_SHAKE_OFFSET), .rank = PLOT_EXTRA},
    {.title = "Coverage", SUBJECT_AND_TARGET(FRAMING_COVERAGE), .rank = PLOT_EXTRA},
    {.title = "From a third", SUBJECT_AND_TARGET(FRAMING_THIRDS), .rank = PLOT_EXTRA},
    {.title = "Distance", SUBJECT_AND_TARGET(FRAMING_DISTANCE), .rank = PLOT_EXTRA},
    {.title = "Out of sight",
     PLOTTED(CHANNEL_SUBJECT + FRAMING_OFF_SCREEN, CHANNEL_SUBJECT + FRAMING_HIDDEN,
             CHANNEL_IN_GEOMETRY),
     .rank = PLOT_EXTRA},
    {.title = "Recorded tick", PLOTTED(CHANNEL_TICK_INTERVAL), .rank = PLOT_EXTRA},
};
