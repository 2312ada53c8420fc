// A Tacview flight recording: what the file says, and what Retake makes of it.
#pragma once

#include "import/geo.h"
#include "import/importer.h"
#include "import/path_row.h"

// An object's transform at one time, as the file gives it.
typedef struct {
    double time;
    GeoPoint site; // less the reference, until its run has been read
    double altitude, roll, pitch, yaw, east, north, heading;
    bool is_flat;    // east and north count
    bool is_hidden;  // from this time on
    bool starts_run; // it follows on from an earlier run, with a jump
    int anchor;      // of a fix that is not flat: the nearest that was, or -1
} AcmiSample;

typedef struct {
    double time, value;
    int control;
} AcmiControlSample;

typedef enum {
    CAST_NONE, // not shown
    CAST_AIRCRAFT,
    CAST_SHIP,
    CAST_GROUND,
    CAST_PARACHUTE,
    CAST_MISSILE,
    CAST_BOMB,
    CAST_SHELL,
    CAST_FLARE,
    CAST_DEBRIS,
    CAST_BLAST,
} AcmiCategory;

// The columns of a path, which is in Retake's axes and on its clock.
enum { PATH_PLACE = PATH_POSITION, PATH_TURN = 4, PATH_FLAGS = 8, PATH_WIDTH };

// One life of an object: an id that is used again makes another.
typedef struct {
    char *type, *name, *pilot, *color, *coalition, *group; // each may be NULL
    uint64_t id, parent;
    int owner; // the object that `parent` names, or -1
    double importance;
    ARRAY(AcmiSample) fixes;
    ARRAY(AcmiControlSample) touches;
    AcmiSample now;
    unsigned given;    // a bit for each member of a transform that has had a value
    double removed;    // INFINITY if it never is
    bool outlasts_run; // it was removed only because its run ended
    bool is_destroyed; // by the file's own word

    AcmiCategory cast;
    const char *stand_in_by_name; // or NULL
    DoubleArray path;
    double top_speed, distance;
    size_t guessed_teleports, stale_fixes;
    int entity;
    const char *camera; // whose trauma is this one's; or NULL
} AcmiObject;

typedef struct {
    double time;
    char *name;
    int craft; // or -1
    double trauma;
    bool is_silent; // only trauma
} AcmiEvent;

typedef struct {
    double time, size;
    Vec3 place;
} AcmiExplosion;

typedef struct {
    int craft;
    double from;
} AcmiFire;

typedef struct {
    char *author;
    double end; // the last frame's time
    ARRAY(AcmiObject) crafts;
    ARRAY(AcmiSample) anchors;
    ARRAY(AcmiEvent) happenings;
    ARRAY(AcmiExplosion) blasts;
    ARRAY(AcmiFire) fires;
    double lowest; // the height of the ground
} AcmiFlight;

static inline bool craft_is_crewed(const AcmiObject *craft) {
    return craft->cast == CAST_AIRCRAFT || craft->cast == CAST_SHIP || craft->cast == CAST_GROUND;
}

static inline const double *craft_last(const AcmiObject *craft) {
    return craft->path.items + craft->path.count - PATH_WIDTH;
}

// read.c
enum {
    GIVEN_SITE = 3,
    GIVEN_ATTITUDE = 7 << 3,
    GIVEN_YAW = 1 << 5,
    GIVEN_FLAT = 3 << 6,
    GIVEN_HEADING = 1 << 8
};
bool flight_read(AcmiFlight *flight, char *text, size_t size, const char *path, Report *report);
const char *flight_control_name(int control); // NULL past the last
void flight_free(AcmiFlight *flight);

// paths.c: fills each shown craft's path, and moves every time to the clock that starts at zero.
void flight_lay_paths(AcmiFlight *flight);
// Fails if it is not there then.
bool craft_place_at(const AcmiObject *craft, double time, Vec3 *place);
Vec3 craft_velocity_at(const AcmiObject *craft, size_t at); // `at` is the offset of a sample

// combat.c: adds the launches, hits, losses and g-loads that the paths show.
void flight_find_combat(AcmiFlight *flight);

// cast.c
AcmiCategory cast_of(const AcmiObject *craft);
bool craft_model_is_guessed(const AcmiObject *craft); // from its speed alone
void flight_add_cast(AcmiFlight *flight, TakeBuilder *draft);

// airframes.c: NULL if the name, which may be NULL too, is not known.
const char *stand_in_for_name(const char *name);

// terrain.c
void flight_find_ground(AcmiFlight *flight);
void flight_add_ground(const AcmiFlight *flight, TakeBuilder *draft);
