// What read.c and object_properties.c share.
#pragma once

#include "import/acmi/fields.h"
#include "import/acmi/flight.h"

// Objects are known by their indices in the flight.
typedef struct {
    AcmiFlight *flight;
    NameMap objects_by_id;    // the latest object that had each
    NameMap objects_by_pilot; // those that outlasted an earlier run, by pilot_key
    ARRAY(int) map_objects;   // those that exist, and have had a position on the map
    double time;              // of the current frame
    GeoPoint reference;       // which the file's longitudes and latitudes are relative to

    // The run that is being read.
    size_t run;
    double run_start_time;
    size_t run_first_anchor;
    ARRAY(int) run_objects;

    Report *report;
} FlightReader;

static inline AcmiObject *object_at(const FlightReader *reader, int index) {
    return &reader->flight->objects.items[index];
}

// Returns -1 if there is none. An object that was resumed under a new id is not found by its old
// one.
static inline int find_object(const FlightReader *reader, uint64_t id) {
    const int index = rt_name_map_find(&reader->objects_by_id, acmi_id_key(id).text);
    return index >= 0 && object_at(reader, index)->id == id ? index : -1;
}

// `key` is for the message.
bool acmi_check_utf8(const char *value, const char *key, Report *report);
bool reader_read_object_property(FlightReader *reader, AcmiObject *object, const char *key,
                                 char *value);
