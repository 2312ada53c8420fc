// A Tacview (ACMI) flight recording: what the file says, and what Retake infers from it.
//
// acmi.c takes a flight through these stages:
//   read.c      reads the file's lines into objects, with their samples, controls and events
//   classify.c  says what each object is, by its tags and by aircraft_names.c
//   paths.c     turns samples into paths in one flat world, on a clock that starts at zero
//   terrain.c   finds the level of the sea
//   combat.c    infers launches, hits, losses and g-loads from the paths
//   entities.c  adds the objects and their effects to the take, and wrecks.c what falls
//
// A run is one recording; a file has several if its logger appended to it. Trauma, from 0 to 1,
// drives camera shake.
#pragma once

#include "import/geo.h"
#include "import/importer.h"
#include "import/path_row.h"
#include "model/stand_ins.h"

// An object's transform at one time, as the file gives it. Angles are in degrees.
typedef struct {
    double time;
    GeoPoint location; // relative to the file's reference point, until its run has been read
    double altitude;
    double roll, pitch, yaw; // yaw is from true north
    // The position and the heading on the game's own flat map. The first two are ACMI's U and V.
    double east, north, heading;
    bool has_map_position;
    bool is_hidden;  // from this time on
    bool starts_run; // the object was in an earlier run too, and teleports to here
    int anchor;      // without a map position, an index in the flight's `anchors`; or -1
} AcmiSample;

typedef struct {
    double time, value;
    int control; // as acmi_control_input_name numbers them
} AcmiControlSample;

typedef struct {
    double time;
    int target; // an index in the flight's objects, or -1 for none
} AcmiLock;

typedef enum {
    CATEGORY_NONE, // not shown
    CATEGORY_AIRCRAFT,
    CATEGORY_SHIP,
    CATEGORY_GROUND,
    CATEGORY_PARACHUTE,
    CATEGORY_MISSILE,
    CATEGORY_BOMB,
    CATEGORY_SHELL,
    CATEGORY_FLARE,
    CATEGORY_DEBRIS,
    CATEGORY_EXPLOSION,
    CATEGORY_COUNT
} AcmiCategory;

// The columns of an object's path that follow those of import/path_row.h. The rotation is a
// quaternion, and the flags are ROW_FLAG_ bits.
enum { PATH_ROTATION = PATH_SHARED_WIDTH, PATH_FLAGS = PATH_ROTATION + 4, PATH_WIDTH };

// One life of an object. An id that is used again after a removal makes another.
typedef struct {
    // What the file says.
    char *type, *name, *pilot, *color, *coalition, *group, *call_sign; // each may be NULL
    uint64_t id;
    int parent;        // the index of the object that fired or carried it, or -1
    double importance; // ACMI's property; 1 or more is taken to mark the player
    Vec3 size;         // metres across, up and along, each 0 if it is not given
    ARRAY(AcmiSample) samples;
    ARRAY(AcmiControlSample) control_samples;
    ARRAY(AcmiLock) locks;
    bool is_disabled;
    bool has_compass_heading; // its samples' yaw is from the property HDG
    AcmiSample current;       // while the file is read: the values that the next sample inherits
    unsigned given_fields;    // the bit of each AcmiTransformField that has had a value
    double removal_time;      // INFINITY if it is never removed
    bool outlasts_run;        // it was removed only because its run ended
    bool is_destroyed;        // by an event in the file

    // What is inferred.
    AcmiCategory category;
    int stand_in_by_name;      // the StandIn that its name suggests, or NO_CHOICE
    DoubleArray path;          // rows of PATH_WIDTH numbers
    double top_speed;          // in metres a second
    double distance_travelled; // in metres
    size_t guessed_teleport_count, stale_position_count;
    int entity;         // in the take builder, or -1
    const char *camera; // the name of the camera that its trauma shakes, or NULL
} AcmiObject;

typedef struct {
    double time;
    char *name;          // NULL only if `is_trauma_only`
    int object;          // an index, or -1
    double trauma;       // added to the object's camera
    bool is_trauma_only; // the take gets no event for it
} AcmiEvent;

typedef struct {
    double time;
    double size; // in metres
    Vec3 position;
    Vec3 velocity; // of what explodes
} AcmiExplosion;

// An object that burns, from a time until its removal.
typedef struct {
    int object;
    double start_time;
} AcmiFire;

typedef struct {
    char *author;    // or NULL
    double end_time; // of the last frame
    ARRAY(AcmiObject) objects;
    // Samples with a position both on the globe and on the map, which relate the two nearby.
    ARRAY(AcmiSample) anchors;
    ARRAY(AcmiEvent) events;
    ARRAY(AcmiExplosion) explosions;
    ARRAY(AcmiFire) fires;
    ARRAY(int) wrecks; // the aircraft that are removed in mid air as they are destroyed
    double ground_height;
} AcmiFlight;

static inline bool category_is_crewed(AcmiCategory category) {
    return category == CATEGORY_AIRCRAFT || category == CATEGORY_SHIP ||
           category == CATEGORY_GROUND;
}

static inline size_t object_row_count(const AcmiObject *object) {
    return object->path.count / PATH_WIDTH;
}

static inline double *object_row(const AcmiObject *object, size_t index) {
    return object->path.items + index * PATH_WIDTH;
}

static inline const double *object_last_row(const AcmiObject *object) {
    return object_row(object, object_row_count(object) - 1);
}

static inline bool path_row_has_flag(const double *row, unsigned flag) {
    return (unsigned)row[PATH_FLAGS] & flag;
}

// ---- read.c

// `text` has `size` bytes and then a zero, and is overwritten. `path` is for messages.
bool flight_init(AcmiFlight *flight, char *text, size_t size, const char *path, Report *report);
void flight_free(AcmiFlight *flight);
// The name of the take's input for a control, counted from 0. NULL after the last control. Of two
// controls in a row with one name, the first is preferred.
const char *acmi_control_input_name(int control);

// ---- classify.c

typedef struct {
    const char *tag; // the word of the object's Type that decided
    AcmiCategory category;
    int stand_in; // a StandIn, or NO_CHOICE if the tag implies none
} AcmiClass;

const AcmiClass *object_class(const AcmiObject *object);
// The category of its class, or CATEGORY_NONE if it has no position.
AcmiCategory object_category(const AcmiObject *object);
// For an aircraft, or any object whose class has a stand-in. It needs the object's path.
StandIn object_stand_in(const AcmiObject *object);
// Whether that stand-in was chosen by speed alone.
bool object_stand_in_is_guessed(const AcmiObject *object);

// ---- aircraft_names.c

// The StandIn for an aircraft or a weapon of this name, or NO_CHOICE.
int stand_in_for_name(const char *name);
JetForm jet_form_for_name(const char *name);

// ---- paths.c

// Fills the path of each object that is shown, and shifts every time so that the first is zero.
void flight_build_paths(AcmiFlight *flight);
// Returns whether the object exists and is visible at that time. Outside its life it leaves
// `position` alone.
bool object_position_at(const AcmiObject *object, double time, Vec3 *position);
Vec3 object_velocity(const AcmiObject *object, size_t row_index); // in metres a second

// ---- terrain.c

void flight_find_ground_height(AcmiFlight *flight);
void flight_add_terrain(const AcmiFlight *flight, TakeBuilder *builder);

// ---- combat.c

// Adds to the flight's events, explosions, fires and wrecks. It needs the ground's height.
void flight_infer_combat(AcmiFlight *flight);

// ---- entities.c

void flight_add_entities(AcmiFlight *flight, TakeBuilder *builder);
StandInChoice object_stand_in_choice(const AcmiObject *object);
void flight_add_pose(TakeBuilder *builder, int entity, double time, unsigned flags, Vec3 position,
                     Quat rotation);
// Adds a fire that rides on an entity from a time on.
void flight_add_fire(TakeBuilder *builder, int parent, AcmiCategory category, double start_time);

// ---- wrecks.c

void flight_add_wrecks(const AcmiFlight *flight, TakeBuilder *builder);
// The objects must have their entities.
void flight_add_sounds(const AcmiFlight *flight, TakeBuilder *builder);
