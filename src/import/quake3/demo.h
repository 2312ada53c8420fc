// A Quake III demo in memory: what its recorder was sent, as a history of each entity.
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "base/vector.h"
#include "import/quake3/game_state.h"

typedef struct {
    int32_t server_time;
    QuakePlayerState player; // whose view the demo shows
    size_t first_event;      // among its segment's
    bool follows_restart;    // of the map, so nothing is interpolated from the snapshot before
} DemoSnapshot;

// An entity's state through a run of snapshots in which it does not change.
typedef struct {
    int first, last; // snapshots, both included
    QuakeEntityState state;
} EntitySample;

// In order of time. The entity was not sent between two samples that do not adjoin.
typedef ARRAY(EntitySample) EntityHistory;

typedef struct {
    double snapshot; // the first for which it holds
    char *text;
} ConfigValue;

typedef struct {
    int snapshot;
    QuakeEventKind kind;
    int parameter;
    int entity;             // the number of the entity that it happened to
    QuakeEntityState state; // of the entity that carried it
} DemoEvent;

static inline bool demo_event_is_impact(const DemoEvent *event) {
    return event->kind >= QUAKE_EVENT_MISSILE_HIT && event->kind <= QUAKE_EVENT_MISSILE_MISS_METAL;
}

// The part of a demo that is on one map, and on one run of the server's clock.
typedef struct {
    double start_time;                              // the world time of its first snapshot
    ARRAY(DemoSnapshot) snapshots;                  // at least one, at rising times
    EntityHistory entities[QUAKE_MAX_ENTITIES];     // the watched player is among them
    QuakeEntityState baselines[QUAKE_MAX_ENTITIES]; // as they were when the map began
    ARRAY(ConfigValue) config[CONFIG_STRING_COUNT];
    ARRAY(DemoEvent) events; // in order of time
} DemoSegment;

#define DEMO_SECONDS_BETWEEN_SEGMENTS 0.05

typedef struct {
    ARRAY(DemoSegment *) segments; // at least one
} Demo;

// Whether a file's first bytes start a demo.
bool demo_recognise(ByteCursor start);
// A demo that is damaged or cut short is read up to there, with a warning that names `path`.
bool demo_read(ByteCursor file, const char *path, Demo *demo, Report *report);
void demo_free(Demo *demo);

static inline int demo_last_snapshot(const DemoSegment *segment) {
    return (int)segment->snapshots.count - 1;
}

static inline double demo_world_time(const DemoSegment *segment, double server_time) {
    return segment->start_time + (server_time - segment->snapshots.items[0].server_time) / 1000;
}

static inline double demo_server_time(const DemoSegment *segment, double world_time) {
    return segment->snapshots.items[0].server_time + (world_time - segment->start_time) * 1000;
}

// In world time.
static inline double demo_snapshot_time(const DemoSegment *segment, int snapshot) {
    return demo_world_time(segment, segment->snapshots.items[snapshot].server_time);
}

// NULL if the snapshot lacks the entity. Any number and any snapshot may be asked for.
const QuakeEntityState *demo_entity_at(const DemoSegment *segment, int entity, int snapshot);
const char *demo_config_at(const DemoSegment *segment, int index, int snapshot); // or ""

// It borrows its events.
typedef struct {
    const DemoEvent *items;
    size_t count;
} DemoEventRange;

DemoEventRange demo_events_at(const DemoSegment *segment, int snapshot);

enum { INFO_VALUE_SIZE = 128 };

typedef struct {
    char text[INFO_VALUE_SIZE];
} InfoValue;

// A value of a config string that is `\key\value` pairs. It is empty if the key is absent.
InfoValue config_info_value(const char *info, const char *key);

// A trajectory's value at a server time.
Vec3 quake_trajectory_at(const QuakeTrajectory *trajectory, double server_time);

// ---- For demo_read.c

// Adds a snapshot, whose other entities are the `count` states with those rising numbers. Returns
// how many samples and events that added.
size_t demo_add_snapshot(DemoSegment *segment, DemoSnapshot snapshot, const int *numbers,
                         const QuakeEntityState *states, size_t count);
// The text holds from the next snapshot that is added.
void demo_set_config(DemoSegment *segment, int index, const char *text);
void demo_segment_destroy(DemoSegment *segment);
