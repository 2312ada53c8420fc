// The state of one import of a demo, and the steps that write each segment of it into the take.
//
// Positions and angles are the game's until they are written. An *entity* of the game is known by
// its number, and one of the take by its item in the builder.
#pragma once

#include "import/quake3/axes.h"
#include "import/quake3/bsp.h"
#include "import/quake3/demo.h"
#include "import/quake3/model_builder.h"
#include "import/quake3/weapons.h"
#include "import/take_builder.h"
#include "model/bvh.h"

enum { NO_ITEM = HEADER_ITEM, NO_CLIENT = -1 };

typedef struct Character Character; // character.h
typedef struct Figure Figure;       // figure.h

// Which of the take's entities a client is, from a snapshot on.
typedef struct {
    double snapshot;
    int entity; // NO_ITEM while the client's slot is empty
} RosterEntry;

// What is worked out about one of the segment's events.
typedef struct {
    double time;     // world time, which may be before its snapshot's
    int shooter;     // a client, or NO_CLIENT
    int frag_number; // of an obituary: from 1, through the whole demo
} EventDetails;

// One player hurt or killed another.
typedef struct {
    double time;
    int attacker, victim; // clients; the first may be NO_CLIENT
    bool is_frag;
} Engagement;

// What lasts for one segment.
typedef struct {
    const DemoSegment *demo;
    bool is_last;
    double end_time; // of its last snapshot
    Bsp bsp;         // empty if the map is missing
    Bvh solid_faces; // in Retake's axes and units
    ARRAY(RosterEntry) roster[QUAKE_MAX_CLIENTS];
    EventDetails *event_details;      // by event
    Vec3 *muzzles[QUAKE_MAX_CLIENTS]; // by snapshot; NULL or zero where there is none
    Vec3 *view_muzzles;               // of the gun in the view, from the eye and in its axes
    ARRAY(Engagement) engagements;    // in order of time
} SegmentImport;

typedef ARRAY(int) QuakeEntityPool;

typedef struct {
    TakeBuilder *take;
    QuakeArt art;
    Report *report;
    bool uses_openarena_rules;
    double time_offset; // from world time to the first segment's server time, in seconds
    SegmentImport segment;

    NameMap assets; // by name; NO_ITEM for one that has been found to be missing
    NameMap pool_indices;
    ARRAY(QuakeEntityPool) pools;
    NameMap character_indices, figure_indices;
    ARRAY(Character *) characters;
    ARRAY(Figure *) figures;
    int frag_count, rocket_count;
    size_t row_count; // of poses, events and trauma
    bool has_overfull_pool;
} QuakeImport;

static inline double quake_time(const QuakeImport *import, int snapshot) {
    return demo_snapshot_time(import->segment.demo, snapshot);
}

static inline const QuakePlayerState *quake_watched(const QuakeImport *import, int snapshot) {
    return &import->segment.demo->snapshots.items[snapshot].player;
}

static inline Vec3 quake_origin(const QuakeEntityState *state) {
    return quake_vector(state->position.base);
}

static inline EventDetails *quake_event_details(const QuakeImport *import, const DemoEvent *event) {
    return &import->segment.event_details[event - import->segment.demo->events.items];
}

// ---- level.c

// Loads the map and adds it to the take: as its level, or as an entity if the demo has other maps
// too.
bool quake_add_level(QuakeImport *import, const char *map_path, bool is_only_map);
// The asset of one of the map's movers, or NO_ITEM.
int quake_map_model_asset(QuakeImport *import, const char *map_path, int model);
// Stores the map's light grid, and names it in the properties (light_grid.c).
void quake_add_light_grid(QuakeImport *import, const char *asset_name, int owner);

// ---- trace.c

void quake_build_solid_faces(Bvh *bvh, const Bsp *bsp);

typedef struct {
    bool is_hit;
    Vec3 end, normal;
} QuakeTrace;

// A ray against the map's solid surfaces, without its movers.
QuakeTrace quake_trace(const QuakeImport *import, Vec3 from, Vec3 to);
// From the watched player's eye. The server sends every entity to which there is one.
bool quake_has_line_of_sight(const QuakeImport *import, int snapshot, Vec3 point);

// ---- roster.c

void quake_build_roster(QuakeImport *import);
// NO_ITEM if that is no client, or one that never plays.
int quake_player_entity(const QuakeImport *import, int client, int snapshot);
// The name of the camera that holds a player's trauma and opponent. It is valid until the builder
// is freed.
const char *quake_player_camera(QuakeImport *import, int entity);

// ---- player_queries.c

// The client's state, if the snapshot has it alive; or NULL.
const QuakeEntityState *quake_living_player(const QuakeImport *import, int client, int snapshot);
// Of a player that the snapshot has.
Vec3 quake_eye(const QuakeImport *import, int client, int snapshot);
// 1 is red, 2 is blue, and 0 is none.
int quake_team(const QuakeImport *import, int client, int snapshot);
// The nearest living player within a distance who holds the weapon, other than `excluded`; or
// NO_CLIENT.
int quake_nearest_shooter(const QuakeImport *import, int snapshot, int weapon, Vec3 point,
                          double max_distance, int excluded);

// ---- players.c and view.c

// Where the weapon of a client's figure ends, or `fallback` if it has none.
Vec3 quake_muzzle(const QuakeImport *import, int client, int snapshot, Vec3 fallback);
// Turns a pose relative to the eye into a view model's. That is shrunk towards the eye, so that it
// looks the same and stays out of walls.
Transform quake_view_model_pose(Transform pose);

// ---- The steps, in order

void quake_add_missiles(QuakeImport *import); // also finds when each hit, and who fired it
void quake_add_players(QuakeImport *import);  // also finds their muzzles
void quake_add_items(QuakeImport *import);
void quake_add_movers(QuakeImport *import, const char *map_path);
void quake_add_view(QuakeImport *import);
void quake_add_beams(QuakeImport *import);
void quake_add_effects(QuakeImport *import);
void quake_add_sounds(QuakeImport *import);
void quake_add_events(QuakeImport *import); // also finds the engagements
void quake_add_opponents(QuakeImport *import);
// After the last segment.
void quake_finish_characters(QuakeImport *import);
