// The lines of an ACMI file, as objects with their fixes, controls and events.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "import/acmi/acmi.h"

enum { MOST_CRAFTS = 1 << 18 };

typedef struct {
    char *text;
    double time;
    size_t number;
} Line;
typedef ARRAY(Line) Lines;

typedef struct {
    Flight *flight;
    Names ids;        // the latest life of each
    ARRAY(int) flats; // the crafts that are there, and have had a flat fix
    double time;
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

static char *trim(char *text) {
    text += strspn(text, " \t\r");
    for (size_t size = strlen(text); size && strchr(" \t\r", text[size - 1]);)
        text[--size] = 0;
    return text;
}

// Takes the text up to the next `separator` that no backslash hides. NULL once there is none.
static char *next_field(char **rest, char separator) {
    char *start = *rest, *from = start, *to = start;
    if (!start)
        return NULL;
    for (; *from && *from != separator; *to++ = *from++)
        from += *from == '\\' && from[1] == separator;
    *rest = *from ? from + 1 : NULL;
    *to = 0;
    return trim(start);
}

static bool read_number(const char *text, const char *what, double *number, Report *report) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(fabs(value) < 1e12))
        return rt_fail(report, "%s is \"%.40s\", which is not a number", what, text);
    *number = value;
    return true;
}

static bool read_id(const char *text, uint64_t *id) {
    char *end;
    *id = strtoull(text, &end, 16);
    return isxdigit((unsigned char)*text) && !*end;
}

typedef struct {
    char text[17];
} IdKey;

static IdKey key_of(uint64_t id) {
    IdKey key;
    snprintf(key.text, sizeof key.text, "%" PRIx64, id);
    return key;
}

static int find_craft(const Reader *reader, uint64_t id) {
    return rt_names_find(&reader->ids, key_of(id).text);
}

static int nearest_anchor(Reader *reader, Site site) {
    const Craft *best = NULL;
    double least = INFINITY;
    EACH (flat, reader->flats) {
        const Craft *craft = &reader->flight->crafts.items[*flat];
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

static void add_fix(Reader *reader, Craft *craft) {
    craft->now.time = reader->time;
    craft->fixes.count -=
        craft->fixes.count && craft->fixes.items[craft->fixes.count - 1].time == reader->time;
    PUSH(craft->fixes, craft->now);
}

static bool read_transform(Reader *reader, Craft *craft, char *text) {
    static const char *const names[] = {"longitude", "latitude", "altitude", "roll",   "pitch",
                                        "yaw",       "U",        "V",        "heading"};
    int count = 1;
    for (const char *bar = text; (bar = strchr(bar, '|')); bar++)
        count++;
    if (count != 3 && count != 5 && count != 6 && count != 9)
        return rt_fail(reader->report, "T has %d fields, and needs 3, 5, 6 or 9", count);
    Fix fix = craft->now;
    double *const members[] = {&fix.site.longitude, &fix.site.latitude, &fix.altitude,
                               &fix.roll,           &fix.pitch,         &fix.yaw,
                               &fix.east,           &fix.north,         &fix.heading};
    unsigned given = craft->given;
    for (int i = 0; i < count; i++) {
        int member = count == 5 && i >= 3 ? i + 3 : i;
        const char *field = next_field(&text, '|');
        if (*field && !read_number(field, names[member], members[member], reader->report))
            return false;
        given |= *field ? 1U << member : 0;
    }
    fix.heading = given & GIVEN_HEADING ? fix.heading : fix.yaw;
    fix.yaw = given & (GIVEN_YAW | GIVEN_SITE) ? fix.yaw : fix.heading;
    fix.is_flat = (count == 5 || count == 9) && (given & GIVEN_FLAT);
    if (!fix.is_flat && (craft->now.is_flat || !craft->fixes.count))
        fix.anchor = nearest_anchor(reader, fix.site);
    if ((given & GIVEN_FLAT) && !(craft->given & GIVEN_FLAT))
        PUSH(reader->flats, (int)(craft - reader->flight->crafts.items));
    craft->given = given;
    craft->now = fix;
    add_fix(reader, craft);
    return true;
}

static bool read_text(char **text, const char *key, const char *value, Report *report) {
    if (*value && !rt_check_text(value, key, report))
        return false;
    free(*text);
    *text = *value ? rt_copy_text(value) : NULL;
    if (*text)
        rt_make_printable(*text);
    return true;
}

static bool read_visible(Reader *reader, Craft *craft, const char *value) {
    double share;
    if (!read_number(value, "Visible", &share, reader->report))
        return false;
    bool changes = craft->now.is_hidden != (share <= 0);
    craft->now.is_hidden = share <= 0;
    if (changes && craft->fixes.count)
        add_fix(reader, craft);
    return true;
}

static bool read_property(Reader *reader, Craft *craft, const char *key, char *value) {
    const struct {
        const char *key;
        char **text;
    } texts[] = {{"Type", &craft->type},           {"Name", &craft->name},
                 {"Pilot", &craft->pilot},         {"Color", &craft->color},
                 {"Coalition", &craft->coalition}, {"Group", &craft->group}};
    if (strcasecmp(key, "T") == 0)
        return read_transform(reader, craft, value);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strcasecmp(key, texts[i].key) == 0)
            return read_text(texts[i].text, key, value, reader->report);
    }
    if (!*value)
        return true;
    for (int i = 0; i < (int)COUNT_OF(controls); i++) {
        Touch touch = {reader->time, .control = i};
        if (strcasecmp(key, controls[i].key) != 0)
            continue;
        if (!read_number(value, key, &touch.value, reader->report))
            return false;
        PUSH(craft->touches, touch);
    }
    if (strcasecmp(key, "Parent") == 0 && read_id(value, &craft->parent))
        craft->owner = find_craft(reader, craft->parent);
    if (strcasecmp(key, "Importance") == 0)
        return read_number(value, key, &craft->importance, reader->report);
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
    if (*value && !rt_check_text(value, "Event", reader->report))
        return false;
    rt_make_printable(value);
    const char *kind = next_field(&value, '|'), *text = "";
    if (!*kind || strcasecmp(kind, "Debug") == 0)
        return true;
    bool is_note = strcasecmp(kind, "Message") == 0 || strcasecmp(kind, "Bookmark") == 0;
    Happening happening = {reader->time, event_name(kind), -1};
    for (const char *field; (field = next_field(&value, '|'));) {
        uint64_t id;
        int craft =
            (value || !is_note) && read_id(field + (strncmp(field, "SourceId:", 9) ? 0 : 9), &id)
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
    PUSH(reader->flight->happenings, happening);
    return true;
}

static bool read_global(Reader *reader, const char *key, char *value) {
    Flight *flight = reader->flight;
    if (strcasecmp(key, "ReferenceLongitude") == 0)
        return read_number(value, key, &flight->reference.longitude, reader->report);
    if (strcasecmp(key, "ReferenceLatitude") == 0)
        return read_number(value, key, &flight->reference.latitude, reader->report);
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
    Craft *craft = &reader->flight->crafts.items[number];
    craft->removed = fmin(craft->removed, reader->time);
    for (size_t i = 0; (craft->given & GIVEN_FLAT) && i < reader->flats.count; i++) {
        if (reader->flats.items[i] == number)
            reader->flats.items[i] = reader->flats.items[--reader->flats.count];
    }
}

static Craft *living_craft(Reader *reader, uint64_t id) {
    Flight *flight = reader->flight;
    int number = find_craft(reader, id);
    if (number < 0 || flight->crafts.items[number].removed < INFINITY) {
        number = (int)flight->crafts.count;
        PUSH(flight->crafts, (Craft){.owner = -1, .removed = INFINITY, .entity = -1});
        rt_names_set(&reader->ids, key_of(id).text, number);
    }
    return &flight->crafts.items[number];
}

static bool read_line(Reader *reader, char *text) {
    const char *head = next_field(&text, ',');
    uint64_t id;
    if (!read_id(head + (*head == '-'), &id))
        return rt_fail(
            reader->report,
            "it starts with \"%.40s\", which is neither a time (#1.5) nor an object's id", head);
    if (*head == '-') {
        remove_craft(reader, id);
        return true;
    }
    Craft *craft = id ? living_craft(reader, id) : NULL;
    if (reader->flight->crafts.count > MOST_CRAFTS)
        return rt_fail(reader->report, "the flight has too many objects; the limit is %d",
                       MOST_CRAFTS);
    // What has no "=" is the rest of a text whose comma the logger did not escape.
    for (char *value; (value = next_field(&text, ','));) {
        const char *key = next_field(&value, '=');
        if (value && !(craft ? read_property(reader, craft, key, trim(value))
                             : read_global(reader, key, trim(value))))
            return false;
    }
    return true;
}

// Ends the line at `*rest` with a zero, taking in those that a backslash joins to it.
static char *next_line(char **rest, size_t *number) {
    char *start = *rest;
    for (char *end = start;; end++) {
        ++*number;
        end += strcspn(end, "\n");
        char *last = end - (end > start && end[-1] == '\r');
        if (!*end || last == start || last[-1] != '\\' || strncmp(start, "//", 2) == 0) {
            *rest = *end ? end + 1 : NULL;
            *end = 0;
            return trim(start);
        }
        memset(last - 1, ' ', (size_t)(end - last) + 2);
    }
}

static bool check_header(char *line, Report *report) {
    const char *key = next_field(&line, '='), *value = line ? trim(line) : "";
    if (strcasecmp(key, "FileType") == 0 && strcasecmp(value, "text/acmi/tacview") != 0)
        return rt_fail(report, "FileType is \"%.40s\", and not text/acmi/tacview", value);
    if (strcasecmp(key, "FileVersion") == 0 && floor(strtod(value, NULL)) != 2)
        return rt_fail(
            report,
            "this is ACMI %.10s, and Retake reads 2.x; open it in Tacview and save it again",
            value);
    return true;
}

static int earlier_first(const void *first, const void *second) {
    const Line *a = first, *b = second;
    return a->time != b->time ? (a->time < b->time ? -1 : 1)
                              : (a->number > b->number) - (a->number < b->number);
}

// Gives the lines about objects, in time order. Those before any frame belong to the earliest.
// `*last` is the number of the last line, and of the bad one on failure.
static bool split(Flight *flight, char *text, Lines *lines, size_t *last, Report *report) {
    double time = -INFINITY, earliest = INFINITY;
    bool is_ordered = true;
    for (flight->end = -INFINITY; text;) {
        size_t number = *last + 1;
        char *line = next_line(&text, last);
        if (*line == '#') {
            if (!read_number(line + 1, "the time", &time, report)) {
                if (text)
                    return false;
                PUSH(*lines, (Line){line, time, number}); // to be warned of, as it is the last
            }
            is_ordered &= time >= flight->end || !text;
            earliest = text ? fmin(earliest, time) : earliest;
            flight->end = fmax(flight->end, time);
        } else if (strncasecmp(line, "File", 4) == 0) {
            if (!check_header(line, report))
                return false;
        } else if (*line && strncmp(line, "//", 2) != 0) {
            PUSH(*lines, (Line){line, time, number});
        }
    }
    earliest = isfinite(earliest) ? earliest : 0;
    flight->end = fmax(flight->end, earliest);
    EACH (line, *lines)
        line->time = fmax(line->time, earliest);
    if (!is_ordered && lines->count)
        qsort(lines->items, lines->count, sizeof *lines->items, earlier_first);
    return true;
}

bool flight_read(Flight *flight, char *text, size_t size, const char *path, Report *report) {
    // A recorder that crashes can leave zeroes at the end.
    size_t length = strlen(text), last = 0;
    for (size_t i = length; i < size; i++) {
        if (text[i])
            return rt_fail(report, "%s: byte %zu is a zero, so the file is damaged", path,
                           length + 1);
    }
    Reader reader = {flight, .report = report};
    Lines lines = {0};
    bool valid = split(flight, text + (rt_skip_bom(text) - text), &lines, &last, report) ||
                 rt_fail_in(report, "%s:%zu", path, last);
    for (size_t i = 0; valid && i < lines.count; i++) {
        reader.time = lines.items[i].time;
        if (read_line(&reader, lines.items[i].text))
            continue;
        if (lines.items[i].number == last)
            rt_warn(report, "%s:%zu: the last line is cut short, and is left out", path, last);
        else
            valid = rt_fail_in(report, "%s:%zu", path, lines.items[i].number);
    }
    free(lines.items);
    free(reader.flats.items);
    rt_names_free(&reader.ids);
    return valid;
}

void flight_free(Flight *flight) {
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
