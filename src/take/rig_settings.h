// The settings of a rig, for each table that needs them. Define these, and expand RIG_KEYS:
//
//     RIG_NUMBER(key, member, low, high, help)
//     RIG_VECTOR(key, member, help)
//     RIG_CHOICE(key, member, choices, help)
//
// A member is one of RetakeRig's. Help is NULL for a key that is like an earlier one.
#pragma once

#define RIG_REACH 1e6 // of an offset
#define RIG_EASES "instant|linear|half_life"

#define RIG_HELP(text) text
#define RIG_ALIKE(text) NULL
#define RIG_HALF_LIFE(key, member, help) RIG_NUMBER(key, member, 0, 1000, help)

// clang-format off
#define RIG_STANCE(key, name, help) \
    RIG_VECTOR(key ".offset", stances[name].offset, \
        help("Third person: the pivot. `crouch`, `prone`, `shoulder` and `sights` have the same keys as `stand`")), \
    RIG_NUMBER(key ".length_a", stances[name].length_a, 0, RIG_REACH, help("The arm when level")), \
    RIG_NUMBER(key ".length_b", stances[name].length_b, 0, RIG_REACH, help("The arm when upright")), \
    RIG_VECTOR(key ".eye", stances[name].eye, help("First person: the eye")), \
    RIG_NUMBER(key ".neck", stances[name].neck, 0, RIG_REACH, help("How far below the eye the head pitches")), \
    RIG_NUMBER(key ".fov", stances[name].fov_degrees, 0.1, 179, help("Vertical field of view")), \
    RIG_CHOICE(key ".ease", stances[name].transition.ease, RIG_EASES, help("How it changes into this stance")), \
    RIG_HALF_LIFE(key ".seconds", stances[name].transition.seconds, help("That change's length or half-life"))

#define RIG_KEYS \
    RIG_STANCE("rig.stand", RETAKE_STAND, RIG_HELP), \
    RIG_STANCE("rig.crouch", RETAKE_CROUCH, RIG_ALIKE), \
    RIG_STANCE("rig.prone", RETAKE_PRONE, RIG_ALIKE), \
    RIG_STANCE("rig.shoulder", RETAKE_SHOULDER, RIG_ALIKE), \
    RIG_STANCE("rig.sights", RETAKE_SIGHTS, RIG_ALIKE), \
    RIG_CHOICE("rig.person.ease", person.ease, RIG_EASES, "How it changes between third and first person"), \
    RIG_HALF_LIFE("rig.person.seconds", person.seconds, "That change's length or half-life"), \
    RIG_HALF_LIFE("rig.follow.half_life", follow.half_life, "Of the lag across the ground"), \
    RIG_HALF_LIFE("rig.follow.up_half_life", follow.up_half_life, "Of the lag in rising"), \
    RIG_HALF_LIFE("rig.follow.down_half_life", follow.down_half_life, "Of the lag in falling"), \
    RIG_NUMBER("rig.follow.jump_height", follow.jump_height, 0, RIG_REACH, "How high a jump may go before the camera rises"), \
    RIG_NUMBER("rig.min_pitch", min_pitch, -90, 90, "The limit of looking down"), \
    RIG_NUMBER("rig.max_pitch", max_pitch, -90, 90, "The limit of looking up"), \
    RIG_CHOICE("rig.mouse.rule", mouse.rule, "linear|exponential", "How the setting scales a count"), \
    RIG_NUMBER("rig.mouse.degrees_per_count", mouse.degrees_per_count, 0, 360, "Before that scaling"), \
    RIG_NUMBER("rig.mouse.setting", mouse.setting, -1000, 1000, "The player's sensitivity"), \
    RIG_NUMBER("rig.stick.dead_zone", stick_dead_zone, 0, 1, "The share of its tilt that does nothing"), \
    RIG_NUMBER("rig.stick.yaw_speed", stick_speed.x, -1e5, 1e5, "Degrees a second at full tilt"), \
    RIG_NUMBER("rig.stick.pitch_speed", stick_speed.y, -1e5, 1e5, "The same; negative inverts it"), \
    RIG_CHOICE("rig.zoom", zoom, "angle|tangent|none", "How zooming slows turning"), \
    RIG_NUMBER("rig.aspect", aspect, 0.01, 100, "Of the game's picture, for that"), \
    RIG_VECTOR("rig.peek.offset", peek, "Added by a full peek"), \
    RIG_HALF_LIFE("rig.peek.half_life", peek_half_life, "Of a peek"), \
    RIG_NUMBER("rig.breath.zoom", breath_zoom, 0.1, 1, "Multiplies the field of view while a breath is held"), \
    RIG_HALF_LIFE("rig.breath.half_life", breath_half_life, "Of that zoom"), \
    RIG_VECTOR("rig.lock.offset", lock_offset, "Of the classic lock-on"), \
    RIG_NUMBER("rig.lock.distance", lock_distance, 0, RIG_REACH, "Of the classic lock-on"), \
    RIG_HALF_LIFE("rig.lock.half_life", lock_half_life, "Of the swing to it")
// clang-format on
