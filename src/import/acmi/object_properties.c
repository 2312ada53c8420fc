// Reads the properties on an object's line of an ACMI file.
#include <string.h>

#include "base/encoding.h"
#include "import/acmi/reader.h"
#include "import/ascii.h"

// Where two properties give one input, the first is the raw input from the pilot's stick or pedals,
// and the second is the position of the control in the game.
static const struct {
    const char *property, *input_name;
} controls[] = {
    {"RollControlInput", "roll"},   {"RollControlPosition", "roll"},
    {"PitchControlInput", "pitch"}, {"PitchControlPosition", "pitch"},
    {"YawControlInput", "yaw"},     {"YawControlPosition", "yaw"},
    {"Throttle", "throttle"},       {"Afterburner", "afterburner"},
    {"AirBrakes", "air_brakes"},    {"TriggerPressed", "trigger"},
};

const char *acmi_control_input_name(int control) {
    return control < (int)COUNT_OF(controls) ? controls[control].input_name : NULL;
}

// An anchor is a sample with a position both on the globe and on the game's flat map. This adds the
// current sample of the nearest object that is on the map. Returns the latest anchor, or -1.
static int add_anchor_near(FlightReader *reader, GeoPoint location) {
    // An object with a heading also shows how the map is rotated, so it is preferred.
    static const double NO_HEADING_COST = 1; // in degrees squared, as all the costs are
    const AcmiObject *nearest = NULL;
    double min_cost = INFINITY;
    EACH (index, reader->map_objects) {
        const AcmiObject *object = object_at(reader, *index);
        const double east = object->current.location.longitude - location.longitude;
        const double north = object->current.location.latitude - location.latitude;
        double cost = east * east + north * north;
        if (!(object->given_fields & T_HEADING_BIT))
            cost += NO_HEADING_COST;
        if (object->current.has_map_position && cost < min_cost) {
            min_cost = cost;
            nearest = object;
        }
    }
    if (nearest)
        PUSH(reader->flight->anchors, nearest->current);
    return (int)reader->flight->anchors.count - 1;
}

// The new sample replaces an earlier one of the same frame.
static void add_sample(const FlightReader *reader, AcmiObject *object) {
    object->current.time = reader->time;
    const size_t count = object->samples.count;
    if (count && object->samples.items[count - 1].time == reader->time) {
        object->current.starts_run |= object->samples.items[count - 1].starts_run;
        object->samples.count--;
    }
    PUSH(object->samples, object->current);
    object->current.starts_run = false;
}

// A field that was left empty keeps its value.
static void apply_transform(const AcmiTransform *transform, AcmiSample *sample) {
    double *const members[T_FIELD_COUNT] = {
        [T_LONGITUDE] = &sample->location.longitude,
        [T_LATITUDE] = &sample->location.latitude,
        [T_ALTITUDE] = &sample->altitude,
        [T_ROLL] = &sample->roll,
        [T_PITCH] = &sample->pitch,
        [T_YAW] = &sample->yaw,
        [T_U] = &sample->east,
        [T_V] = &sample->north,
        [T_HEADING] = &sample->heading,
    };
    for (AcmiTransformField field = 0; field < T_FIELD_COUNT; field++) {
        if (transform_has_field(transform, field))
            *members[field] = transform->values[field];
    }
}

static bool read_transform(FlightReader *reader, AcmiObject *object, char *text) {
    AcmiTransform transform;
    if (!acmi_read_transform(text, &transform, reader->report))
        return false;
    AcmiSample sample = object->current;
    apply_transform(&transform, &sample);
    const unsigned given_fields = object->given_fields | transform.given_fields;
    if (!(given_fields & T_HEADING_BIT))
        sample.heading = sample.yaw;
    if (!(given_fields & (T_YAW_BIT | T_LOCATION_BITS)))
        sample.yaw = sample.heading;

    const bool has_been_on_map = given_fields & T_MAP_POSITION_BITS;
    sample.has_map_position = has_been_on_map && (transform.form == T_FORM_MAP_POSITION ||
                                                  transform.form == T_FORM_MAP_POSE);
    if (!sample.has_map_position && (object->current.has_map_position || !object->samples.count))
        sample.anchor = add_anchor_near(reader, sample.location);
    if (has_been_on_map && !(object->given_fields & T_MAP_POSITION_BITS))
        PUSH(reader->map_objects, (int)(object - reader->flight->objects.items));
    object->given_fields = given_fields;
    object->current = sample;
    add_sample(reader, object);
    return true;
}

bool acmi_check_utf8(const char *value, const char *key, Report *report) {
    if (!*value || rt_check_text(value, key, report))
        return true;
    rt_fail_not_utf8(value, strlen(value), report);
    return rt_fail_in(report, "%s", key);
}

// Replaces `*text` with a copy of the value, or with NULL if that is empty.
static bool read_text(char **text, const char *key, const char *value, Report *report) {
    if (!acmi_check_utf8(value, key, report))
        return false;
    free(*text);
    *text = *value ? rt_copy_text(value) : NULL;
    if (*text)
        rt_make_printable(*text);
    return true;
}

// Some loggers repeat a name on every line, so its stand-in is looked up only when the name
// changes.
static bool read_name(AcmiObject *object, const char *key, const char *value, Report *report) {
    if (!object->name || strcmp(object->name, value) != 0)
        object->stand_in_by_name = stand_in_for_name(value);
    return read_text(&object->name, key, value, report);
}

static bool read_visible(const FlightReader *reader, AcmiObject *object, const char *value) {
    double visibility;
    if (!acmi_read_number(value, "Visible", &visibility, reader->report))
        return false;
    const bool was_hidden = object->current.is_hidden;
    object->current.is_hidden = visibility <= 0;
    if (object->current.is_hidden != was_hidden && object->samples.count)
        add_sample(reader, object);
    return true;
}

// A property that is not a control is ignored.
static bool read_control(const FlightReader *reader, AcmiObject *object, const char *key,
                         const char *value) {
    for (int control = 0; control < (int)COUNT_OF(controls); control++) {
        if (!equals_ignoring_case(key, controls[control].property))
            continue;
        AcmiControlSample sample = {.time = reader->time, .control = control};
        if (!acmi_read_number(value, key, &sample.value, reader->report))
            return false;
        PUSH(object->control_samples, sample);
        break;
    }
    return true;
}

// It serves where the object's transforms have neither a yaw nor a heading.
static bool read_heading(const FlightReader *reader, AcmiObject *object, const char *value) {
    double degrees;
    if (!acmi_read_number(value, "HDG", &degrees, reader->report))
        return false;
    if (object->given_fields & (T_YAW_BIT | T_HEADING_BIT))
        return true;
    object->has_compass_heading = true;
    object->current.yaw = object->current.heading = degrees;
    AcmiSample *latest =
        object->samples.count ? &object->samples.items[object->samples.count - 1] : NULL;
    if (latest && latest->time == reader->time)
        latest->yaw = latest->heading = degrees;
    return true;
}

static void add_object_event(const FlightReader *reader, const AcmiObject *object,
                             const char *name) {
    PUSH(reader->flight->events,
         (AcmiEvent){.time = reader->time,
                     .name = rt_copy_text(name),
                     .object = (int)(object - reader->flight->objects.items)});
}

static bool read_disabled(const FlightReader *reader, AcmiObject *object, const char *value) {
    double flag;
    if (!acmi_read_number(value, "Disabled", &flag, reader->report))
        return false;
    if (flag > 0 && !object->is_disabled)
        add_object_event(reader, object, "disabled");
    object->is_disabled = flag > 0;
    return true;
}

// An id that is empty, zero or unknown ends the lock.
static void read_locked_target(const FlightReader *reader, AcmiObject *object, const char *value) {
    uint64_t id;
    const int target = acmi_read_id(value, &id) ? find_object(reader, id) : -1;
    if (target == (object->locks.count ? object->locks.items[object->locks.count - 1].target : -1))
        return;
    PUSH(object->locks, (AcmiLock){.time = reader->time, .target = target});
    if (target >= 0)
        add_object_event(reader, object, "lock");
}

// A size that no vehicle or building has counts as not given.
static bool read_extent(const char *value, const char *key, double *metres, Report *report) {
    const double min_metres = 0.01, max_metres = 5000;
    if (!acmi_read_number(value, key, metres, report))
        return false;
    if (!(*metres >= min_metres && *metres <= max_metres))
        *metres = 0;
    return true;
}

static bool read_numeric_property(FlightReader *reader, AcmiObject *object, const char *key,
                                  const char *value) {
    if (equals_ignoring_case(key, "Parent")) {
        uint64_t parent_id;
        if (acmi_read_id(value, &parent_id))
            object->parent = find_object(reader, parent_id);
        return true;
    }
    if (equals_ignoring_case(key, "Importance"))
        return acmi_read_number(value, key, &object->importance, reader->report);
    if (equals_ignoring_case(key, "Visible"))
        return read_visible(reader, object, value);
    if (equals_ignoring_case(key, "HDG"))
        return read_heading(reader, object, value);
    if (equals_ignoring_case(key, "Disabled"))
        return read_disabled(reader, object, value);
    if (equals_ignoring_case(key, "Width"))
        return read_extent(value, key, &object->size.x, reader->report);
    if (equals_ignoring_case(key, "Height"))
        return read_extent(value, key, &object->size.y, reader->report);
    if (equals_ignoring_case(key, "Length"))
        return read_extent(value, key, &object->size.z, reader->report);
    return read_control(reader, object, key, value);
}

bool reader_read_object_property(FlightReader *reader, AcmiObject *object, const char *key,
                                 char *value) {
    if (equals_ignoring_case(key, "T"))
        return read_transform(reader, object, value);
    if (equals_ignoring_case(key, "Name"))
        return read_name(object, key, value, reader->report);
    const struct {
        const char *key;
        char **member;
    } texts[] = {{"Type", &object->type},   {"Pilot", &object->pilot},
                 {"Color", &object->color}, {"Coalition", &object->coalition},
                 {"Group", &object->group}, {"CallSign", &object->call_sign}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (equals_ignoring_case(key, texts[i].key))
            return read_text(texts[i].member, key, value, reader->report);
    }
    if (equals_ignoring_case(key, "LockedTarget")) {
        read_locked_target(reader, object, value);
        return true;
    }
    return !*value || read_numeric_property(reader, object, key, value);
}
