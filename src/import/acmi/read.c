// The lines of an ACMI file, as objects with their fixes, controls and events.
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/encoding.h"
#include "import/acmi/acmi.h"
#include "import/acmi/lines.h"

enum { MOST_CRAFTS = 1 << 18 };

typedef struct {
    AcmiFlight *flight;
    NameMap ids;      // the latest life of each
    ARRAY(int) flats; // the crafts that are there, and have had a flat fix
    double time;
    GeoPoint reference;
    // The rest are of the run that is being read.
    size_t run, first_anchor;
    double run_start;
    ARRAY(int) members;    // its crafts
    NameMap earlier_crews; // the crafts that outlasted an earlier run, by pilot and name
    Report *report;
} Reader;

// Of two for one input, the earlier is the pilot's own hand, and wins.
static const struct {
    const char *key, *name;
} controls[] = {
    {"RollControlInput", "roll"},   {"RollControlPosition", "roll"},
    {"PitchControlInput", "pitch"}, {"PitchControlPosition", "pitch"},
    {"YawControlInput", "yaw"},     {"YawControlPosition", "yaw"},
    {"Throttle", "throttle"},       {"Afterburner", "afterburner"},
    {"AirBrakes", "air_brakes"},    {"TriggerPressed", "trigger"},
};

const char *flight_control_name(int control) {
    return control < (int)COUNT_OF(controls) ? controls[control].name : NULL;
}

static int find_craft(const Reader *reader, uint64_t id) {
    int number = rt_name_map_find(&reader->ids, acmi_id_key(id).text);
    // A craft may have another id in a later run.
    return number >= 0 && reader->flight->crafts.items[number].id == id ? number : -1;
}

static int nearest_anchor(Reader *reader, GeoPoint site) {
    const AcmiObject *best = NULL;
    double least = INFINITY;
    EACH (flat, reader->flats) {
        const AcmiObject *craft = &reader->flight->crafts.items[*flat];
        double east = craft->now.site.longitude - site.longitude,
               north = craft->now.site.latitude - site.latitude;
        double cost = east * east + north * north + !(craft->given & GIVEN_HEADING);
        if (craft->now.is_flat && cost < least) {
            least = cost;
            best = craft;
        }
    }
    if (best)
        PUSH(reader->flight->anchors, best->now);
    return (int)reader->flight->anchors.count - 1;
}

static void add_fix(Reader *reader, AcmiObject *craft) {
    craft->now.time = reader->time;
    if (craft->fixes.count && craft->fixes.items[craft->fixes.count - 1].time == reader->time)
        craft->now.starts_run |= craft->fixes.items[--craft->fixes.count].starts_run;
    PUSH(craft->fixes, craft->now);
    craft->now.starts_run = false;
}

static bool read_transform(Reader *reader, AcmiObject *craft, char *text) {
    AcmiTransform transform;
    if (!acmi_read_transform(text, &transform, reader->report))
        return false;
    AcmiSample fix = craft->now;
    double *const members[] = {&fix.site.longitude, &fix.site.latitude, &fix.altitude,
                               &fix.roll,           &fix.pitch,         &fix.yaw,
                               &fix.east,           &fix.north,         &fix.heading};
    for (int member = 0; member < T_MEMBERS; member++) {
        if (transform.given >> member & 1)
            *members[member] = transform.values[member];
    }
    unsigned given = craft->given | transform.given;
    fix.heading = given & GIVEN_HEADING ? fix.heading : fix.yaw;
    fix.yaw = given & (GIVEN_YAW | GIVEN_SITE) ? fix.yaw : fix.heading;
    fix.is_flat = (transform.fields == 5 || transform.fields == 9) && (given & GIVEN_FLAT);
    if (!fix.is_flat && (craft->now.is_flat || !craft->fixes.count))
        fix.anchor = nearest_anchor(reader, fix.site);
    if ((given & GIVEN_FLAT) && !(craft->given & GIVEN_FLAT))
        PUSH(reader->flats, (int)(craft - reader->flight->crafts.items));
    craft->given = given;
    craft->now = fix;
    add_fix(reader, craft);
    return true;
}

static bool check_utf8(const char *value, const char *key, Report *report) {
    if (!*value || rt_check_text(value, key, report))
        return true;
    rt_fail_not_utf8(value, strlen(value), report);
    return rt_fail_in(report, "%s", key);
}

static bool read_text(char **text, const char *key, const char *value, Report *report) {
    if (!check_utf8(value, key, report))
        return false;
    free(*text);
    *text = *value ? rt_copy_text(value) : NULL;
    if (*text)
        rt_make_printable(*text);
    return true;
}

static bool read_visible(Reader *reader, AcmiObject *craft, const char *value) {
    double share;
    if (!acmi_read_number(value, "Visible", &share, reader->report))
        return false;
    bool changes = craft->now.is_hidden != (share <= 0);
    craft->now.is_hidden = share <= 0;
    if (changes && craft->fixes.count)
        add_fix(reader, craft);
    return true;
}

static bool read_property(Reader *reader, AcmiObject *craft, const char *key, char *value) {
    const struct {
        const char *key;
        char **text;
    } texts[] = {{"Type", &craft->type},           {"Name", &craft->name},
                 {"Pilot", &craft->pilot},         {"Color", &craft->color},
                 {"Coalition", &craft->coalition}, {"Group", &craft->group}};
    if (strcasecmp(key, "T") == 0)
        return read_transform(reader, craft, value);
    if (strcasecmp(key, "Name") == 0 && (!craft->name || strcmp(craft->name, value) != 0))
        craft->stand_in_by_name = stand_in_for_name(value);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strcasecmp(key, texts[i].key) == 0)
            return read_text(texts[i].text, key, value, reader->report);
    }
    if (!*value)
        return true;
    for (int i = 0; i < (int)COUNT_OF(controls); i++) {
        AcmiControlSample touch = {reader->time, .control = i};
        if (strcasecmp(key, controls[i].key) != 0)
            continue;
        if (!acmi_read_number(value, key, &touch.value, reader->report))
            return false;
        PUSH(craft->touches, touch);
    }
    if (strcasecmp(key, "Parent") == 0 && acmi_read_id(value, &craft->parent))
        craft->owner = find_craft(reader, craft->parent);
    if (strcasecmp(key, "Importance") == 0)
        return acmi_read_number(value, key, &craft->importance, reader->report);
    return strcasecmp(key, "Visible") != 0 || read_visible(reader, craft, value);
}

// "TakenOff" as "taken_off".
static char *event_name(const char *kind) {
    char *name = rt_alloc(2 * strlen(kind) + 1, 1), *to = name;
    for (const char *from = kind; *from; from++) {
        if (from > kind && isupper((unsigned char)*from) && islower((unsigned char)from[-1]))
            *to++ = '_';
        *to++ = (char)tolower((unsigned char)*from);
    }
    return name;
}

// "Kind|id|id|text", where a Timeout has "SourceId:id" in the place of an id.
static bool read_event(Reader *reader, char *value) {
    if (!check_utf8(value, "Event", reader->report))
        return false;
    rt_make_printable(value);
    const char *kind = acmi_next_field(&value, '|'), *text = "";
    if (!*kind || strcasecmp(kind, "Debug") == 0)
        return true;
    bool is_note = strcasecmp(kind, "Message") == 0 || strcasecmp(kind, "Bookmark") == 0;
    AcmiEvent happening = {reader->time, event_name(kind), -1};
    for (const char *field; (field = acmi_next_field(&value, '|'));) {
        uint64_t id;
        int craft = (value || !is_note) &&
                            acmi_read_id(field + (strncmp(field, "SourceId:", 9) ? 0 : 9), &id)
                        ? find_craft(reader, id)
                        : -1;
        happening.craft = happening.craft < 0 ? craft : happening.craft;
        text = field;
    }
    if (is_note && *text) {
        char *bare = happening.name;
        happening.name = rt_format("%s: %s", bare, text);
        free(bare);
    }
    if (happening.craft >= 0 && strcmp(happening.name, "destroyed") == 0)
        reader->flight->crafts.items[happening.craft].is_destroyed = true;
    PUSH(reader->flight->happenings, happening);
    return true;
}

static bool read_global(Reader *reader, const char *key, char *value) {
    AcmiFlight *flight = reader->flight;
    if (strcasecmp(key, "ReferenceLongitude") == 0)
        return acmi_read_number(value, key, &reader->reference.longitude, reader->report);
    if (strcasecmp(key, "ReferenceLatitude") == 0)
        return acmi_read_number(value, key, &reader->reference.latitude, reader->report);
    if (strcasecmp(key, "Author") == 0) {
        free(flight->author);
        flight->author = rt_copy_text(value);
    }
    return strcasecmp(key, "Event") != 0 || read_event(reader, value);
}

static void remove_craft(Reader *reader, uint64_t id) {
    int number = find_craft(reader, id);
    if (number < 0)
        return;
    AcmiObject *craft = &reader->flight->crafts.items[number];
    craft->removed = fmin(craft->removed, reader->time);
    for (size_t i = 0; (craft->given & GIVEN_FLAT) && i < reader->flats.count; i++) {
        if (reader->flats.items[i] == number)
            reader->flats.items[i] = reader->flats.items[--reader->flats.count];
    }
}

// For free(). NULL unless there are both.
static char *crew_key(const char *pilot, const char *name) {
    return pilot && name ? rt_format("%s\n%s", pilot, name) : NULL;
}

static bool can_resume(const Reader *reader, int number, const char *name) {
    const AcmiObject *craft = number < 0 ? NULL : &reader->flight->crafts.items[number];
    if (!craft || !craft->outlasts_run || craft->is_destroyed)
        return false;
    return craft_is_crewed(&(AcmiObject){.cast = cast_of(craft)}) &&
           (!name || !craft->name || strcmp(name, craft->name) == 0);
}

// The craft of an earlier run that this line is about, by its pilot or else its id; or -1. So one
// subject lasts through all the runs.
static int find_resumed(const Reader *reader, uint64_t id, const char *line) {
    char *name = acmi_copy_property(line, "Name"), *pilot = acmi_copy_property(line, "Pilot");
    char *key = crew_key(pilot, name);
    int number = key ? rt_name_map_find(&reader->earlier_crews, key) : -1;
    if (!can_resume(reader, number, name)) {
        number = find_craft(reader, id);
        const char *known = number < 0 ? NULL : reader->flight->crafts.items[number].pilot;
        if (!can_resume(reader, number, name) || (pilot && known && strcmp(pilot, known) != 0))
            number = -1;
    }
    free(name);
    free(pilot);
    free(key);
    return number;
}

static void resume_craft(Reader *reader, int number) {
    AcmiObject *craft = &reader->flight->crafts.items[number];
    if (reader->time - craft->removed > 0.01) { // it was away meanwhile
        AcmiSample away = craft->fixes.items[craft->fixes.count - 1];
        away.time = craft->removed;
        away.is_hidden = true;
        PUSH(craft->fixes, away);
    }
    craft->removed = INFINITY;
    craft->outlasts_run = craft->now.is_hidden = false;
    craft->now.starts_run = true;
    if (craft->given & GIVEN_FLAT)
        PUSH(reader->flats, number);
}

static AcmiObject *living_craft(Reader *reader, uint64_t id, const char *line) {
    AcmiFlight *flight = reader->flight;
    int number = find_craft(reader, id);
    if (number >= 0 && flight->crafts.items[number].removed == INFINITY)
        return &flight->crafts.items[number];
    number = reader->run ? find_resumed(reader, id, line) : -1;
    if (number >= 0) {
        resume_craft(reader, number);
    } else {
        number = (int)flight->crafts.count;
        PUSH(flight->crafts, (AcmiObject){.owner = -1, .removed = INFINITY, .entity = -1});
    }
    flight->crafts.items[number].id = id;
    rt_name_map_set(&reader->ids, acmi_id_key(id).text, number);
    PUSH(reader->members, number);
    return &flight->crafts.items[number];
}

static bool read_line(Reader *reader, char *text) {
    const char *head = acmi_next_field(&text, ',');
    uint64_t id;
    if (!acmi_read_id(head + (*head == '-'), &id))
        return rt_fail(
            reader->report,
            "it starts with \"%.40s\", which is neither a time (#1.5) nor an object's id", head);
    if (*head == '-') {
        remove_craft(reader, id);
        return true;
    }
    AcmiObject *craft = id ? living_craft(reader, id, text ? text : "") : NULL;
    if (reader->flight->crafts.count > MOST_CRAFTS)
        return rt_fail(reader->report, "the flight has too many objects; the limit is %d",
                       MOST_CRAFTS);
    // What has no "=" is the rest of a text whose comma the logger did not escape.
    for (char *value; (value = acmi_next_field(&text, ','));) {
        const char *key = acmi_next_field(&value, '=');
        if (value && !(craft ? read_property(reader, craft, key, acmi_trim(value))
                             : read_global(reader, key, acmi_trim(value))))
            return false;
    }
    return true;
}

// Its reference may come after its objects, so their sites are made whole only now.
static void add_reference(Reader *reader) {
    AcmiFlight *flight = reader->flight;
    EACH (member, reader->members) {
        AcmiObject *craft = &flight->crafts.items[*member];
        for (size_t i = craft->fixes.count;
             i-- > 0 && craft->fixes.items[i].time >= reader->run_start;) {
            craft->fixes.items[i].site.longitude += reader->reference.longitude;
            craft->fixes.items[i].site.latitude += reader->reference.latitude;
        }
    }
    for (; reader->first_anchor < flight->anchors.count; reader->first_anchor++) {
        flight->anchors.items[reader->first_anchor].site.longitude += reader->reference.longitude;
        flight->anchors.items[reader->first_anchor].site.latitude += reader->reference.latitude;
    }
}

// Everything in the run before goes, until this one names it again.
static void start_run(Reader *reader, const AcmiLine *first) {
    add_reference(reader);
    EACH (member, reader->members) {
        AcmiObject *craft = &reader->flight->crafts.items[*member];
        if (craft->removed < INFINITY)
            continue;
        craft->removed = (reader->time + first->time) / 2;
        craft->outlasts_run = true;
        char *key = crew_key(craft->pilot, craft->name);
        if (key)
            rt_name_map_set(&reader->earlier_crews, key, *member);
        free(key);
    }
    reader->members.count = reader->flats.count = 0;
    reader->run = first->run;
    reader->run_start = first->time;
}

static void warn_of_cut(const char *path, const AcmiLine *line, Report *report) {
    rt_warn(report, "%s:%zu: the last line is cut short, and is left out", path, line->number);
}

static bool read_lines(Reader *reader, const AcmiLines *lines, const char *path) {
    EACH (line, *lines) {
        if (line->run != reader->run)
            start_run(reader, line);
        reader->time = reader->flight->end = line->time;
        if (line->kind != LINE_OF_DATA || read_line(reader, line->text))
            continue;
        if (!line->is_unended)
            return rt_fail_in(reader->report, "%s:%zu", path, line->number);
        warn_of_cut(path, line, reader->report);
    }
    add_reference(reader);
    return true;
}

bool flight_read(AcmiFlight *flight, char *text, size_t size, const char *path, Report *report) {
    // A recorder that crashes can leave zeroes at the end.
    size_t length = strlen(text);
    for (size_t i = length; i < size; i++) {
        if (text[i])
            return rt_fail(report, "%s: byte %zu is a zero, so the file is damaged", path,
                           length + 1);
    }
    Reader reader = {.flight = flight, .run_start = -INFINITY, .report = report};
    AcmiLines lines = {0};
    bool valid = acmi_split_lines(text, path, &lines, report);
    if (valid) {
        if (acmi_last_line_is_cut(&lines))
            warn_of_cut(path, &lines.items[--lines.count], report);
        acmi_order_lines(&lines, path, report);
        valid = read_lines(&reader, &lines, path);
    }
    free(lines.items);
    free(reader.flats.items);
    free(reader.members.items);
    rt_name_map_free(&reader.ids);
    rt_name_map_free(&reader.earlier_crews);
    return valid;
}

void flight_free(AcmiFlight *flight) {
    EACH (craft, flight->crafts) {
        void *owned[] = {craft->type,        craft->name,          craft->pilot,
                         craft->color,       craft->coalition,     craft->group,
                         craft->fixes.items, craft->touches.items, craft->path.items};
        for (size_t i = 0; i < COUNT_OF(owned); i++)
            free(owned[i]);
    }
    EACH (happening, flight->happenings)
        free(happening->name);
    free(flight->author);
    free(flight->crafts.items);
    free(flight->anchors.items);
    free(flight->happenings.items);
    free(flight->blasts.items);
    free(flight->fires.items);
}
