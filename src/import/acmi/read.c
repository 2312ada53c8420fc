// Reads the lines of an ACMI file into objects, with their samples, controls and events.
//
// A run is one recording. A file has several if its logger appended to it; see runs.c.
#include <string.h>

#include "import/acmi/lines.h"
#include "import/acmi/reader.h"
#include "import/ascii.h"

enum { MAX_OBJECTS = 1 << 18 };

// ---- The flight's own properties

// Turns "TakenOff" into "taken_off".
static char *to_snake_case(const char *text) {
    char *result = rt_alloc(2 * strlen(text) + 1, 1);
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (at > text && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            result[length++] = '_';
        result[length++] = g_ascii_tolower(*at);
    }
    return result;
}

// The object that a field of an event names, or -1. A Timeout writes "SourceId:" before the id.
static int find_event_object(const FlightReader *reader, const char *field) {
    if (g_str_has_prefix(field, "SourceId:"))
        field += strlen("SourceId:");
    uint64_t id;
    return acmi_read_id(field, &id) ? find_object(reader, id) : -1;
}

// The value is "Kind|id|id|text". The event belongs to the first of those objects that is known.
static bool read_event(FlightReader *reader, char *value) {
    if (!acmi_check_utf8(value, "Event", reader->report))
        return false;
    rt_make_printable(value);
    char *rest = value;
    const char *kind = acmi_next_field(&rest, '|');
    if (!*kind || equals_ignoring_case(kind, "Debug"))
        return true;
    const bool ends_in_text =
        equals_ignoring_case(kind, "Message") || equals_ignoring_case(kind, "Bookmark");
    AcmiEvent event = {.time = reader->time, .name = to_snake_case(kind), .object = -1};
    const char *text = "";
    while (rest) {
        const char *field = acmi_next_field(&rest, '|');
        if (ends_in_text && !rest)
            text = field;
        else if (event.object < 0)
            event.object = find_event_object(reader, field);
    }
    if (*text) {
        char *kind_name = event.name;
        event.name = rt_format("%s: %s", kind_name, text);
        free(kind_name);
    }
    if (event.object >= 0 && strcmp(event.name, "destroyed") == 0)
        object_at(reader, event.object)->is_destroyed = true;
    PUSH(reader->flight->events, event);
    return true;
}

static bool read_global_property(FlightReader *reader, const char *key, char *value) {
    if (equals_ignoring_case(key, "ReferenceLongitude"))
        return acmi_read_number(value, key, &reader->reference.longitude, reader->report);
    if (equals_ignoring_case(key, "ReferenceLatitude"))
        return acmi_read_number(value, key, &reader->reference.latitude, reader->report);
    if (equals_ignoring_case(key, "Event"))
        return read_event(reader, value);
    if (equals_ignoring_case(key, "Author")) {
        free(reader->flight->author);
        reader->flight->author = rt_copy_text(value);
    }
    return true;
}

// ---- The lives of objects

static void remove_object(FlightReader *reader, uint64_t id) {
    const int index = find_object(reader, id);
    if (index < 0)
        return;
    AcmiObject *object = object_at(reader, index);
    object->removal_time = fmin(object->removal_time, reader->time);
    if (!(object->given_fields & T_MAP_POSITION_BITS))
        return;
    for (size_t i = 0; i < reader->map_objects.count; i++) {
        if (reader->map_objects.items[i] == index) {
            reader->map_objects.count--;
            reader->map_objects.items[i] = reader->map_objects.items[reader->map_objects.count];
        }
    }
}

// Identifies a pilot in one type of aircraft, for free(). NULL unless both are known.
static char *pilot_key(const char *pilot, const char *name) {
    return pilot && name ? rt_format("%s\n%s", pilot, name) : NULL;
}

// Either text may be NULL, which contradicts nothing.
static bool texts_differ(const char *a, const char *b) {
    return a && b && strcmp(a, b) != 0;
}

// `index` may be -1.
static bool can_resume(const FlightReader *reader, int index, const char *name) {
    if (index < 0)
        return false;
    const AcmiObject *object = object_at(reader, index);
    return object->outlasts_run && !object->is_destroyed &&
           category_is_crewed(object_category(object)) && !texts_differ(name, object->name);
}

// The object of an earlier run that a line is about, by its pilot or else by its id; or -1. This
// lets one subject last through all the runs.
static int find_resumed_object(const FlightReader *reader, uint64_t id, const char *properties) {
    char *name = acmi_copy_property(properties, "Name");
    char *pilot = acmi_copy_property(properties, "Pilot");
    char *key = pilot_key(pilot, name);
    int index = key ? rt_name_map_find(&reader->objects_by_pilot, key) : -1;
    if (!can_resume(reader, index, name)) {
        index = find_object(reader, id);
        if (!can_resume(reader, index, name) ||
            texts_differ(pilot, object_at(reader, index)->pilot))
            index = -1;
    }
    free(name);
    free(pilot);
    free(key);
    return index;
}

static void resume_object(FlightReader *reader, int index) {
    static const double MIN_ABSENCE_SECONDS = 0.01;
    AcmiObject *object = object_at(reader, index);
    if (reader->time - object->removal_time > MIN_ABSENCE_SECONDS) {
        AcmiSample departure = object->samples.items[object->samples.count - 1];
        departure.time = object->removal_time;
        departure.is_hidden = true;
        PUSH(object->samples, departure);
    }
    object->removal_time = INFINITY;
    object->outlasts_run = false;
    object->current.is_hidden = false;
    object->current.starts_run = true;
    if (object->given_fields & T_MAP_POSITION_BITS)
        PUSH(reader->map_objects, index);
}

// The object that a line with these properties is about, which is resumed or added if need be.
static AcmiObject *find_or_add_object(FlightReader *reader, uint64_t id, const char *properties) {
    int index = find_object(reader, id);
    if (index >= 0 && object_at(reader, index)->removal_time == INFINITY)
        return object_at(reader, index);
    index = reader->run > 0 ? find_resumed_object(reader, id, properties) : -1;
    if (index >= 0) {
        resume_object(reader, index);
    } else {
        index = (int)reader->flight->objects.count;
        PUSH(reader->flight->objects, (AcmiObject){.parent = -1,
                                                   .removal_time = INFINITY,
                                                   .stand_in_by_name = NO_CHOICE,
                                                   .entity = -1});
    }
    object_at(reader, index)->id = id;
    rt_name_map_set(&reader->objects_by_id, acmi_id_key(id).text, index);
    PUSH(reader->run_objects, index);
    return object_at(reader, index);
}

// ---- Lines and runs

// The line is "-id" for a removal, or "id,key=value,...". The id 0 is the flight itself.
static bool read_data_line(FlightReader *reader, char *text) {
    char *rest = text;
    const char *first_field = acmi_next_field(&rest, ',');
    const bool is_removal = *first_field == '-';
    uint64_t id;
    if (!acmi_read_id(is_removal ? first_field + 1 : first_field, &id))
        return rt_fail(
            reader->report,
            "it starts with \"%.40s\", which is neither a time (#1.5) nor an object's id",
            first_field);
    if (is_removal) {
        remove_object(reader, id);
        return true;
    }
    AcmiObject *object = id ? find_or_add_object(reader, id, rest ? rest : "") : NULL;
    if (reader->flight->objects.count > MAX_OBJECTS)
        return rt_fail(reader->report, "the flight has too many objects; the limit is %d",
                       MAX_OBJECTS);
    while (rest) {
        char *value = acmi_next_field(&rest, ',');
        const char *key = acmi_next_field(&value, '=');
        if (!value) // it is the rest of a text whose comma the logger did not escape
            continue;
        const bool is_valid =
            object ? reader_read_object_property(reader, object, key, acmi_trim(value))
                   : read_global_property(reader, key, acmi_trim(value));
        if (!is_valid)
            return false;
    }
    return true;
}

static void make_absolute(GeoPoint *location, GeoPoint reference) {
    location->longitude += reference.longitude;
    location->latitude += reference.latitude;
}

// A run's reference point may come after its objects, so it is added only at the run's end.
static void add_reference_to_run(FlightReader *reader) {
    EACH (index, reader->run_objects) {
        AcmiObject *object = object_at(reader, *index);
        for (size_t i = object->samples.count; i-- > 0;) {
            AcmiSample *sample = &object->samples.items[i];
            if (sample->time < reader->run_start_time)
                break;
            make_absolute(&sample->location, reader->reference);
        }
    }
    AcmiFlight *flight = reader->flight;
    for (size_t i = reader->run_first_anchor; i < flight->anchors.count; i++)
        make_absolute(&flight->anchors.items[i].location, reader->reference);
}

// Every object of the run before is removed, until the new run names it again.
static void start_run(FlightReader *reader, const AcmiLine *first_line) {
    add_reference_to_run(reader);
    EACH (index, reader->run_objects) {
        AcmiObject *object = object_at(reader, *index);
        if (object->removal_time < INFINITY)
            continue;
        object->removal_time = (reader->time + first_line->time) / 2;
        object->outlasts_run = true;
        char *key = pilot_key(object->pilot, object->name);
        if (key)
            rt_name_map_set(&reader->objects_by_pilot, key, *index);
        free(key);
    }
    reader->map_objects.count = 0;
    reader->run_objects.count = 0;
    reader->run = first_line->run;
    reader->run_start_time = first_line->time;
    reader->run_first_anchor = reader->flight->anchors.count;
}

static void warn_of_truncated_line(const char *path, const AcmiLine *line, Report *report) {
    rt_warn(report, "%s:%zu: the last line is cut short, and is left out", path, line->number);
}

static bool read_lines(FlightReader *reader, const AcmiLines *lines, const char *path) {
    EACH (line, *lines) {
        if (line->run != reader->run)
            start_run(reader, line);
        reader->time = line->time;
        reader->flight->end_time = line->time;
        if (line->kind != ACMI_LINE_DATA || read_data_line(reader, line->text))
            continue;
        if (!line->lacks_line_end)
            return rt_fail_in(reader->report, "%s:%zu", path, line->number);
        warn_of_truncated_line(path, line, reader->report);
    }
    add_reference_to_run(reader);
    return true;
}

// A recorder that crashes can leave zeroes at the end. Anywhere else they are damage.
static bool check_zero_bytes(const char *text, size_t size, const char *path, Report *report) {
    const size_t length = strlen(text);
    for (size_t i = length; i < size; i++) {
        if (text[i])
            return rt_fail(report, "%s: byte %zu is a zero, so the file is damaged", path,
                           length + 1);
    }
    return true;
}

bool flight_init(AcmiFlight *flight, char *text, size_t size, const char *path, Report *report) {
    *flight = (AcmiFlight){0};
    AcmiLines lines;
    if (!check_zero_bytes(text, size, path, report) ||
        !acmi_split_lines(text, path, &lines, report))
        return false;
    if (acmi_last_line_is_truncated(&lines)) {
        lines.count--;
        warn_of_truncated_line(path, &lines.items[lines.count], report);
    }
    acmi_order_lines(&lines, path, report);

    FlightReader reader = {.flight = flight, .run_start_time = -INFINITY, .report = report};
    const bool is_valid = read_lines(&reader, &lines, path);
    free(lines.items);
    free(reader.map_objects.items);
    free(reader.run_objects.items);
    rt_name_map_free(&reader.objects_by_id);
    rt_name_map_free(&reader.objects_by_pilot);
    if (!is_valid)
        flight_free(flight);
    return is_valid;
}

static void object_free(AcmiObject *object) {
    free(object->type);
    free(object->name);
    free(object->pilot);
    free(object->color);
    free(object->coalition);
    free(object->group);
    free(object->call_sign);
    free(object->locks.items);
    free(object->samples.items);
    free(object->control_samples.items);
    free(object->path.items);
}

void flight_free(AcmiFlight *flight) {
    EACH (object, flight->objects)
        object_free(object);
    EACH (event, flight->events)
        free(event->name);
    free(flight->author);
    free(flight->objects.items);
    free(flight->anchors.items);
    free(flight->events.items);
    free(flight->explosions.items);
    free(flight->fires.items);
    free(flight->wrecks.items);
    *flight = (AcmiFlight){0};
}
