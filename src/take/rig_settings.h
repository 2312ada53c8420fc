// The table rows that declare the settings of the player's camera rig (retake/rig.h). Two tables of
// Setting have them: a camera's declaration in a take, and a shot's `camera.rig`. A track of
// KIND_RIG_TUNING stores their values in this order.
//
// Expand RIG_SETTINGS(ROW, ...) inside a table. ROW(key, member, type) must give a row's key,
// offset and type, where `member` is one of RetakeRig's. Further arguments go into the first row.
#pragma once

#include <retake/rig.h>

#include "base/setting_table.h"

// The names of the values of RetakeEase, RetakeMouseRule and RetakeZoomRule (base/choices.h).
extern const char *const rt_ease_names[], *const rt_mouse_rule_names[], *const rt_zoom_rule_names[];

#define RIG_OFFSET RANGE(-1e6, 1e6)
#define RIG_LENGTH RANGE(0, 1e6)
#define RIG_HALF_LIFE RANGE(0, 1000)

// All stances have the same keys, so only the first gets help and sliders.
#define RIG_KEEP(...) __VA_ARGS__
#define RIG_DROP(...)

// clang-format off
#define RIG_STANCE_SETTINGS(ROW, prefix, stance, IF_FIRST, ...) \
    {ROW(prefix ".offset", stances[stance].offset, SETTING_VECTOR), RIG_OFFSET, \
     IF_FIRST(.help = "Third person: the pivot. `crouch`, `prone`, `shoulder` and `sights` have the same keys as `stand`", \
              __VA_ARGS__)}, \
    {ROW(prefix ".length_a", stances[stance].length_a, SETTING_NUMBER), RIG_LENGTH, \
     IF_FIRST(.help = "The arm's length when it is level", SLIDER(SLIDER_GROUP_RIG, 5, 0.5, 12, "Arm"))}, \
    {ROW(prefix ".length_b", stances[stance].length_b, SETTING_NUMBER), RIG_LENGTH, \
     IF_FIRST(.help = "The arm's length when it is upright")}, \
    {ROW(prefix ".eye", stances[stance].eye, SETTING_VECTOR), RIG_OFFSET, \
     IF_FIRST(.help = "First person: the eye")}, \
    {ROW(prefix ".neck", stances[stance].neck, SETTING_NUMBER), RIG_LENGTH, \
     IF_FIRST(.help = "How far below the eye the head pitches")}, \
    {ROW(prefix ".fov", stances[stance].fov_degrees, SETTING_NUMBER), RANGE(0.1, 179), \
     IF_FIRST(.help = "Vertical field of view", SLIDER(SLIDER_GROUP_RIG, 4, 20, 110, "Field of view"))}, \
    {ROW(prefix ".ease", stances[stance].transition.ease, SETTING_CHOICE), .choices = rt_ease_names, \
     IF_FIRST(.help = "How the rig changes into this stance")}, \
    {ROW(prefix ".seconds", stances[stance].transition.seconds, SETTING_NUMBER), RIG_HALF_LIFE, \
     IF_FIRST(.help = "The length or half-life of a change into this stance")}

#define RIG_SETTINGS(ROW, ...) \
    RIG_STANCE_SETTINGS(ROW, "rig.stand", RETAKE_STAND, RIG_KEEP, __VA_ARGS__), \
    RIG_STANCE_SETTINGS(ROW, "rig.crouch", RETAKE_CROUCH, RIG_DROP, ), \
    RIG_STANCE_SETTINGS(ROW, "rig.prone", RETAKE_PRONE, RIG_DROP, ), \
    RIG_STANCE_SETTINGS(ROW, "rig.shoulder", RETAKE_SHOULDER, RIG_DROP, ), \
    RIG_STANCE_SETTINGS(ROW, "rig.sights", RETAKE_SIGHTS, RIG_DROP, ), \
    {ROW("rig.person.ease", person.ease, SETTING_CHOICE), .choices = rt_ease_names, \
     .help = "How the rig changes between third and first person"}, \
    {ROW("rig.person.seconds", person.seconds, SETTING_NUMBER), RIG_HALF_LIFE, \
     .help = "The length or half-life of a change between third and first person"}, \
    {ROW("rig.follow.half_life", follow.half_life, SETTING_NUMBER), RIG_HALF_LIFE, \
     .help = "The half-life of the lag across the ground", SLIDER(SLIDER_GROUP_RIG, 1, 0, 0.6, "Half-life")}, \
    {ROW("rig.follow.up_half_life", follow.up_half_life, SETTING_NUMBER), RIG_HALF_LIFE, \
     .help = "The half-life of the lag in rising", SLIDER(SLIDER_GROUP_RIG, 2, 0, 0.6, "Rising")}, \
    {ROW("rig.follow.down_half_life", follow.down_half_life, SETTING_NUMBER), RIG_HALF_LIFE, \
     .help = "The half-life of the lag in falling", SLIDER(SLIDER_GROUP_RIG, 3, 0, 0.6, "Falling")}, \
    {ROW("rig.follow.jump_height", follow.jump_height, SETTING_NUMBER), RIG_LENGTH, \
     .help = "How high a jump may go before the camera rises"}, \
    {ROW("rig.min_pitch", min_pitch, SETTING_NUMBER), RANGE(-90, 90), \
     .help = "The limit of looking down"}, \
    {ROW("rig.max_pitch", max_pitch, SETTING_NUMBER), RANGE(-90, 90), \
     .help = "The limit of looking up"}, \
    {ROW("rig.mouse.rule", mouse.rule, SETTING_CHOICE), .choices = rt_mouse_rule_names, \
     .help = "How the player's sensitivity scales a count of the mouse"}, \
    {ROW("rig.mouse.degrees_per_count", mouse.degrees_per_count, SETTING_NUMBER), RANGE(0, 360), \
     .help = "The turn for one count, before sensitivity", SLIDER(SLIDER_GROUP_SENSITIVITY, 1, 0.002, 0.2, "Mouse")}, \
    {ROW("rig.mouse.setting", mouse.setting, SETTING_NUMBER), RANGE(-1000, 1000), \
     .help = "The player's sensitivity"}, \
    {ROW("rig.stick.dead_zone", stick_dead_zone, SETTING_NUMBER), RANGE(0, 1), \
     .help = "The share of the stick's tilt that does nothing", SLIDER(SLIDER_GROUP_SENSITIVITY, 3, 0, 0.5, "Dead zone")}, \
    {ROW("rig.stick.yaw_speed", stick_speed.x, SETTING_NUMBER), RANGE(-1e5, 1e5), \
     .help = "Degrees of yaw a second at full tilt", SLIDER(SLIDER_GROUP_SENSITIVITY, 2, 30, 540, "Stick's speed")}, \
    {ROW("rig.stick.pitch_speed", stick_speed.y, SETTING_NUMBER), RANGE(-1e5, 1e5), \
     .help = "Degrees of pitch a second at full tilt; negative inverts it"}, \
    {ROW("rig.zoom", zoom, SETTING_CHOICE), .choices = rt_zoom_rule_names, \
     .help = "How zooming slows turning"}, \
    {ROW("rig.aspect", aspect, SETTING_NUMBER), RANGE(0.01, 100), \
     .help = "The aspect ratio of the game's picture, for `zoom`"}, \
    {ROW("rig.peek.offset", peek, SETTING_VECTOR), RIG_OFFSET, \
     .help = "The offset that a full peek adds"}, \
    {ROW("rig.peek.half_life", peek_half_life, SETTING_NUMBER), RIG_HALF_LIFE, \
     .help = "The half-life of a peek"}, \
    {ROW("rig.breath.zoom", breath_zoom, SETTING_NUMBER), RANGE(0.1, 1), \
     .help = "Multiplies the field of view while a breath is held"}, \
    {ROW("rig.breath.half_life", breath_half_life, SETTING_NUMBER), RIG_HALF_LIFE, \
     .help = "The half-life of a held breath's zoom"}, \
    {ROW("rig.lock.offset", lock_offset, SETTING_VECTOR), RIG_OFFSET, \
     .help = "The offset of the classic lock-on"}, \
    {ROW("rig.lock.distance", lock_distance, SETTING_NUMBER), RIG_LENGTH, \
     .help = "The distance of the classic lock-on"}, \
    {ROW("rig.lock.half_life", lock_half_life, SETTING_NUMBER), RIG_HALF_LIFE, \
     .help = "The half-life of the swing into a lock-on", SLIDER(SLIDER_GROUP_RIG, 6, 0, 0.6, "Lock half-life")}
// clang-format on
