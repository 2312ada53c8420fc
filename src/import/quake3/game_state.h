// What a Quake III server tells a client of its entities and of the player, and what the numbers
// mean. Lengths are in the game's units and axes, angles in degrees, and times in milliseconds of
// server time.
#pragma once

#include <stdint.h>

enum {
    QUAKE_MAX_CLIENTS = 64, // a player's entity has its client's number
    QUAKE_MAX_ENTITIES = 1024,
    QUAKE_NO_ENTITY = QUAKE_MAX_ENTITIES - 1,
    QUAKE_BRUSH_MODEL_SOLID = 0xffffff, // the `solid` of an entity whose model is a part of the map
};

enum { ANGLE_PITCH, ANGLE_YAW, ANGLE_ROLL };

enum {
    TRAJECTORY_STILL,
    TRAJECTORY_INTERPOLATED,
    TRAJECTORY_LINEAR,
    TRAJECTORY_LINEAR_STOP,
    TRAJECTORY_SINE,
    TRAJECTORY_FALLING
};

typedef struct {
    int32_t type, start_time, duration;
    float base[3], delta[3];
} QuakeTrajectory;

enum {
    QUAKE_TYPE_GENERAL,
    QUAKE_TYPE_PLAYER, // or a corpse
    QUAKE_TYPE_ITEM,
    QUAKE_TYPE_MISSILE,
    QUAKE_TYPE_MOVER,
    QUAKE_TYPE_SPEAKER = 7,
    QUAKE_TYPE_INVISIBLE = 10,
    QUAKE_TYPE_EVENTS = 13 // an entity that is only an event has this plus the event's number
};

enum {
    QUAKE_FLAG_DEAD = 1,
    QUAKE_FLAG_TELEPORT = 4, // it flips at each teleport
    QUAKE_FLAG_PLAYER_EVENT = 16,
    QUAKE_FLAG_NOT_DRAWN = 128,
    QUAKE_FLAG_FIRING = 256
};

enum {
    POWERUP_QUAD = 1,
    POWERUP_BATTLE_SUIT,
    POWERUP_HASTE,
    POWERUP_INVISIBILITY,
    POWERUP_REGENERATION,
    POWERUP_RED_FLAG = 7,
    POWERUP_BLUE_FLAG,
    POWERUP_NEUTRAL_FLAG
};

typedef struct {
    int32_t type, flags;
    QuakeTrajectory position, rotation;
    int32_t time, second_time;
    float origin[3], second_origin[3];
    float angles[3], second_angles[3]; // a player's second yaw is its `movement_direction`
    int32_t other_entity, second_other_entity, ground_entity;
    int32_t constant_light, loop_sound;
    int32_t model, second_model, client, frame, solid;
    int32_t event, event_parameter; // the event is the low byte; two more bits tell repeats apart
    int32_t powerups;               // a bit for each
    int32_t weapon, legs_animation, torso_animation, generic;
} QuakeEntityState;

enum { MOVE_SPECTATOR = 2, MOVE_INTERMISSION = 5, MOVE_SINGLE_PLAYER_INTERMISSION };
enum { MOVE_FLAG_CROUCHED = 1 };
enum { STAT_HEALTH, STAT_ARMOR = 3, STAT_DEAD_YAW };
enum { PERSISTENT_SCORE, PERSISTENT_HITS, PERSISTENT_ATTACKER = 6 };

typedef struct {
    int32_t command_time, move_type, bob_cycle, move_flags, move_time;
    float origin[3], velocity[3];
    int32_t weapon_time, gravity, speed, delta_angles[3], ground_entity;
    int32_t legs_timer, legs_animation, torso_timer, torso_animation, movement_direction;
    float grapple_point[3];
    int32_t flags;
    int32_t event_sequence, events[2], event_parameters[2];
    int32_t external_event, external_event_parameter;
    int32_t client, weapon, weapon_state;
    float view_angles[3];
    int32_t view_height;
    int32_t damage_event, damage_yaw, damage_pitch, damage_count;
    int32_t stats[16], persistent[16], powerups[16], ammo[16];
    int32_t generic, loop_sound, jump_pad_entity;
} QuakePlayerState;

typedef enum {
    QUAKE_EVENT_FOOTSTEP = 1,
    QUAKE_EVENT_METAL_FOOTSTEP,
    QUAKE_EVENT_SPLASH,
    QUAKE_EVENT_WADE,
    QUAKE_EVENT_SWIM,
    QUAKE_EVENT_SHORT_FALL = 10,
    QUAKE_EVENT_MEDIUM_FALL,
    QUAKE_EVENT_FAR_FALL,
    QUAKE_EVENT_JUMP_PAD,
    QUAKE_EVENT_JUMP,
    QUAKE_EVENT_ENTER_WATER,
    QUAKE_EVENT_LEAVE_WATER,
    QUAKE_EVENT_DIVE,
    QUAKE_EVENT_SURFACE,
    QUAKE_EVENT_PICKUP,
    QUAKE_EVENT_GLOBAL_PICKUP,
    QUAKE_EVENT_CHANGE_WEAPON = 22,
    QUAKE_EVENT_FIRE,
    QUAKE_EVENT_ITEM_RESPAWN = 40,
    QUAKE_EVENT_TELEPORT_IN = 42,
    QUAKE_EVENT_TELEPORT_OUT,
    QUAKE_EVENT_GRENADE_BOUNCE,
    QUAKE_EVENT_SOUND,
    QUAKE_EVENT_GLOBAL_SOUND,
    QUAKE_EVENT_BULLET_HIT = 48,
    QUAKE_EVENT_BULLET_MISS,
    QUAKE_EVENT_MISSILE_HIT,
    QUAKE_EVENT_MISSILE_MISS,
    QUAKE_EVENT_MISSILE_MISS_METAL,
    QUAKE_EVENT_RAIL,
    QUAKE_EVENT_SHOTGUN,
    QUAKE_EVENT_PAIN = 56,
    QUAKE_EVENT_FIRST_DEATH,
    QUAKE_EVENT_LAST_DEATH = 59,
    QUAKE_EVENT_OBITUARY,
    QUAKE_EVENT_QUAD,
    QUAKE_EVENT_BATTLE_SUIT,
    QUAKE_EVENT_REGENERATION,
    QUAKE_EVENT_GIB,
    QUAKE_EVENT_TAUNT = 76
} QuakeEventKind;

// The first indices of the server's config strings.
enum {
    CONFIG_SERVER_INFO,
    CONFIG_SYSTEM_INFO,
    CONFIG_MODELS = 32,
    CONFIG_SOUNDS = 288,
    CONFIG_CLIENTS = 544,
    CONFIG_STRING_COUNT = 1024
};
