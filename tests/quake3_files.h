// Writes small Quake III demos, maps and models. All is in the game's units and axes.
#pragma once

#include "support.h"

// ---- Demos

// The places in the stream of those fields of an entity, and of the player, that tests set.
enum {
    E_START_TIME,
    E_X,
    E_Y,
    E_SPEED_X,
    E_SPEED_Y,
    E_Z,
    E_YAW,
    E_SPEED_Z,
    E_TYPE = 11,
    E_EVENT_PARAMETER = 13,
    E_GROUND = 15,
    E_TRAJECTORY,
    E_FLAGS,
    E_OTHER,
    E_WEAPON,
    E_CLIENT,
    E_DURATION = 22,
    E_SOLID = 27,
    E_MODEL = 29,
    E_SECOND_OTHER,
    ENTITY_FIELD_COUNT
};
enum {
    P_X = 1,
    P_Y,
    P_BOB_CYCLE,
    P_SPEED_X,
    P_YAW = 6,
    P_PITCH,
    P_Z = 9,
    P_VIEW_HEIGHT = 28,
    P_MOVE_TYPE = 34,
    P_CLIENT = 40,
    P_WEAPON,
    PLAYER_FIELD_COUNT
};

typedef struct {
    int number;
    double fields[ENTITY_FIELD_COUNT];
} TestEntity;

// The watched player has 100 health.
typedef struct {
    int server_time;
    double player[PLAYER_FIELD_COUNT];
    TestEntity entities[4]; // by rising number, up to the first whose number is 0
} TestSnapshot;

// Starts the file afresh, with a game state.
void start_demo(const char *path, const char *map);
// These add to that file. Client 0 is "^1A^7da", and client 1 is "Bo". Both have the model "sarge".
void add_game_state(const char *server_info);
void add_snapshot(const TestSnapshot *snapshot);
void add_server_command(const char *command);
// Adds snapshots 50 ms apart, in which the player's eye is at the origin and looks along +X.
void add_still_snapshots(int first_time, int last_time);

// ---- The game's files

// Adds a file to an archive, which is made if need be.
void add_to_pk3(const char *archive, const char *name, ByteCursor content);
void add_text_to_pk3(const char *archive, const char *name, const char *text);
// A .tga file, whose left half has one colour and whose right half another, each as 0xRRGGBB.
void add_texture_to_pk3(const char *archive, const char *name, uint32_t left, uint32_t right);

// A square that faces -X, and is as far along +X as it is to each side.
typedef struct {
    const char *shader;
    double distance;
    uint8_t light; // stored in the lightmap. With 0, the map has none
    double bulge;  // towards -X, of the middle column of its control points, if it is a patch
    const char *fog_shader; // of a volume from half the distance on; or NULL
} TestWall;

// The wall is the world, and also model 1. The light grid's ambient light is white.
void add_map_to_pk3(const char *archive, const char *map, TestWall wall);
// Adds "sarge" and a rocket launcher, of squares 16 units across that face +X. The legs are red,
// the torso is green and the head blue, each 20 units above the last. The gun is yellow.
void add_player_to_pk3(const char *archive);
