// Indexes a take's events by kind, and turns references to them into world times.
#include "shot/events.h"

#include <ctype.h>
#include <string.h>

#include "base/search.h"
#include "base/sort.h"
#include "base/string_list.h"

// Times are shown to the millisecond, so one copied from a message may be this far outside a range.
static const double RANGE_TOLERANCE_SECONDS = 0.0005;
enum { LAST_OCCURRENCE = -1 };

// ---- The index

static void add_time_to_kind(EventIndex *index, const char *kind, double time) {
    int kind_index = rt_name_map_find(&index->kind_indices, kind);
    if (kind_index < 0) {
        kind_index = (int)index->times_by_kind.count;
        rt_name_map_set(&index->kind_indices, kind, kind_index);
        PUSH(index->times_by_kind, (EventTimes){0});
    }
    PUSH(index->times_by_kind.items[kind_index], time);
}

// NAME@ENTITY, or NAME for an event without an entity.
static char *qualified_kind(const Event *event) {
    return event->entity ? rt_format("%s@%s", event->name, event->entity)
                         : rt_copy_text(event->name);
}

bool event_is_of_kind(const Event *event, const char *kind) {
    const size_t length = strlen(event->name);
    if (strncmp(kind, event->name, length) != 0)
        return false;
    return !kind[length] ||
           (kind[length] == '@' && event->entity && strcmp(kind + length + 1, event->entity) == 0);
}

static const char *name_in_column(const EventIndex *index, DefinitionKind kind, double number) {
    const Definition *definition = rt_take_definition(index->take, kind, number);
    return definition ? definition->name : NULL;
}

static void add_event_row(void *user, int track, const double *row) {
    (void)track;
    EventIndex *index = user;
    const Event event = {.time = row[ROW_TIME],
                         .name = name_in_column(index, KIND_INTERNED_NAME, row[EVENT_NAME]),
                         .entity = name_in_column(index, KIND_ENTITY, row[EVENT_ENTITY]),
                         .target = name_in_column(index, KIND_ENTITY, row[EVENT_TARGET]),
                         .text = name_in_column(index, KIND_INTERNED_NAME, row[EVENT_TEXT])};
    if (!event.name || event.time < rt_take_start(index->take))
        return;
    PUSH(index->events, event);
    add_time_to_kind(index, event.name, event.time);
    if (event.entity) {
        char *kind = qualified_kind(&event);
        add_time_to_kind(index, kind, event.time);
        free(kind);
    }
}

void event_index_load(EventIndex *index) {
    if (index->is_loaded)
        return;
    const Catalog *catalog = rt_take_catalog(index->take);
    for (size_t i = 0; i < catalog->definitions.count; i++) {
        if (catalog->definitions.items[i].kind == KIND_EVENT)
            rt_take_visit_rows(index->take, (int)i, add_event_row, index);
    }
    index->is_loaded = true;
}

void event_index_free(EventIndex *index) {
    free(index->events.items);
    EACH (times, index->times_by_kind)
        free(times->items);
    free(index->times_by_kind.items);
    rt_name_map_free(&index->kind_indices);
    *index = (EventIndex){0};
}

// Empty if the replay has no such events.
static SortedKeys times_of_kind(const EventIndex *index, const char *kind) {
    const int kind_index = rt_name_map_find(&index->kind_indices, kind);
    if (kind_index < 0)
        return (SortedKeys){0};
    const EventTimes *times = &index->times_by_kind.items[kind_index];
    return (SortedKeys){
        .first = times->items, .count = times->count, .stride_bytes = sizeof(double)};
}

static bool has_kind(const EventIndex *index, const char *kind) {
    return rt_name_map_find(&index->kind_indices, kind) >= 0;
}

static bool fail_unknown_kind(const EventIndex *index, const char *unknown_kind, Report *report) {
    NameSuggestions suggestions = {.query = unknown_kind};
    NameMap offered = {0};
    StringList kinds = {0}; // which the suggestions borrow
    EACH (event, index->events) {
        char *kind = strchr(unknown_kind, '@') ? qualified_kind(event) : rt_copy_text(event->name);
        if (rt_name_map_find(&offered, kind) >= 0) {
            free(kind);
            continue;
        }
        rt_name_map_set(&offered, kind, 0);
        rt_suggestions_offer(&suggestions, kind);
        PUSH(kinds, kind);
    }
    rt_fail_unknown_name(&suggestions, "event", report);
    string_list_free(&kinds);
    rt_name_map_free(&offered);
    return false;
}

bool event_index_require_kind(EventIndex *index, const char *kind, Report *report) {
    event_index_load(index);
    return has_kind(index, kind) || fail_unknown_kind(index, kind, report);
}

// ---- One time

// Ends `text` before `end`, and before any spaces that precede `end`.
static void truncate_at(const char *text, char *end) {
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
}

// Removes a final "+1.5" or "- 2" from `text`, and returns those seconds, or else 0.
static double strip_offset(char *text) {
    char *sign = text + strlen(text);
    while (sign > text && *sign != '+' && *sign != '-')
        sign--;
    if (sign == text)
        return 0;
    char *end;
    const double magnitude = strtod(sign + 1, &end);
    if (end == sign + 1 || *end || !isfinite(magnitude))
        return 0;
    const double offset = *sign == '-' ? -magnitude : magnitude;
    truncate_at(text, sign);
    return offset;
}

// Removes a final "#2" or "#last" from `text`, and returns that number or LAST_OCCURRENCE, or
// else 1.
static long strip_occurrence(char *text) {
    char *hash = strrchr(text, '#');
    if (!hash)
        return 1;
    const char *suffix = hash + 1;
    const bool is_last = strcmp(suffix, "last") == 0;
    const bool is_number = *suffix && strspn(suffix, "0123456789") == strlen(suffix);
    if (!is_last && !is_number)
        return 1;
    const long occurrence = is_last ? LAST_OCCURRENCE : strtol(suffix, NULL, 10);
    truncate_at(text, hash);
    return occurrence;
}

// Resolves a name that is no event's: "start" or "end" of the replay. Any other fails.
static bool resolve_start_or_end(const EventIndex *index, const char *name, double *time,
                                 Report *report) {
    if (strcmp(name, "start") == 0) {
        *time = rt_take_start(index->take);
        return true;
    }
    if (strcmp(name, "end") == 0) {
        *time = rt_take_end(index->take);
        return true;
    }
    if (isdigit((unsigned char)*name))
        return rt_fail(report, "\"%s\" is no event; write seconds as a plain number, such as 90.5",
                       name);
    fail_unknown_kind(index, name, report);
    if (strpbrk(name, "#+-"))
        rt_fail_in(report, "a time is written NAME@ENTITY#N+SECONDS");
    return false;
}

static bool find_occurrence(const EventIndex *index, const char *kind, long occurrence,
                            double *time, Report *report) {
    const SortedKeys times = times_of_kind(index, kind);
    if (!times.count)
        return resolve_start_or_end(index, kind, time, report);
    const size_t number = occurrence == LAST_OCCURRENCE ? times.count : (size_t)occurrence;
    if (number < 1 || number > times.count)
        return rt_fail(report, "the replay's \"%s\" events are numbered from 1 to %zu, not %ld",
                       kind, times.count, occurrence);
    *time = keys_get(times, number - 1);
    return true;
}

typedef struct {
    char *kind; // for free()
    long occurrence;
    double offset;
} NamedTime;

// An event may be called "lap-2" or "take#1", so a suffix is parsed only if the name is unknown.
static NamedTime parse_named_time(EventIndex *index, const char *text) {
    event_index_load(index);
    NamedTime named = {.kind = rt_copy_text(text)};
    named.offset = has_kind(index, named.kind) ? 0 : strip_offset(named.kind);
    named.occurrence = has_kind(index, named.kind) ? 1 : strip_occurrence(named.kind);
    return named;
}

static bool resolve_named_time(EventIndex *index, const char *text, double *time, Report *report) {
    const NamedTime named = parse_named_time(index, text);
    const bool is_found = find_occurrence(index, named.kind, named.occurrence, time, report);
    free(named.kind);
    if (is_found)
        *time = clamp(*time + named.offset, rt_take_start(index->take), rt_take_end(index->take));
    return is_found;
}

double event_index_event_time(EventIndex *index, TimeReference reference) {
    double time = NAN;
    if (!reference.event)
        return time;
    const NamedTime named = parse_named_time(index, reference.event);
    if (has_kind(index, named.kind))
        find_occurrence(index, named.kind, named.occurrence, &time, &(Report){0});
    free(named.kind);
    return time;
}

bool event_index_resolve_time(EventIndex *index, TimeReference reference, double *time,
                              Report *report) {
    if (reference.event)
        return resolve_named_time(index, reference.event, time, report);
    const double start = rt_take_start(index->take);
    const double end = rt_take_end(index->take);
    *time = reference.seconds;
    return (*time >= start - RANGE_TOLERANCE_SECONDS && *time <= end + RANGE_TOLERANCE_SECONDS) ||
           rt_fail(report, "%.15g s is outside the replay, which runs from %.3f s to %.3f s", *time,
                   start, end);
}

// ---- Lists of timed items

static bool add_item_once(EventIndex *index, TimedItem item, TimedItems *items, Report *report) {
    double time = NAN;
    if (item.at.is_set && !event_index_resolve_time(index, item.at, &time, report))
        return rt_fail_in(report, "at");
    item.at.seconds = time;
    PUSH(*items, item);
    return true;
}

static bool add_item_at_every_event(EventIndex *index, TimedItem item, const TimeRange *range,
                                    TimedItems *items, Report *report) {
    event_index_load(index);
    const SortedKeys times = times_of_kind(index, item.every);
    if (!times.count) {
        fail_unknown_kind(index, item.every, report);
        return rt_fail_in(report, "every");
    }
    size_t first = 0;
    size_t last = times.count - 1;
    if (range) {
        first = keys_last_at_or_before(times,
                                       range->start - item.seconds_after - RANGE_TOLERANCE_SECONDS);
        const size_t first_after =
            keys_upper_bound(times, range->end + item.seconds_before + RANGE_TOLERANCE_SECONDS);
        if (first_after < last)
            last = first_after;
    }
    for (size_t i = first; i <= last; i++) {
        item.at = (TimeReference){.is_set = true, .seconds = keys_get(times, i)};
        // Two events at one instant give one item.
        if (i == first || item.at.seconds != keys_get(times, i - 1))
            PUSH(*items, item);
    }
    return true;
}

// Compares pointers into one array, whose order breaks ties. Items with no time come first.
static int compare_item_pointers(const void *first, const void *second) {
    const TimedItem *a = *(const TimedItem *const *)first;
    const TimedItem *b = *(const TimedItem *const *)second;
    if (a->at.is_set != b->at.is_set)
        return a->at.is_set ? 1 : -1;
    if (a->at.is_set && a->at.seconds != b->at.seconds)
        return a->at.seconds < b->at.seconds ? -1 : 1;
    return (a > b) - (a < b);
}

static void stable_sort_by_time(TimedItems *items) {
    if (items->count < 2)
        return;
    const TimedItem **order = rt_alloc(items->count, sizeof(TimedItem *));
    for (size_t i = 0; i < items->count; i++)
        order[i] = &items->items[i];
    stable_sort(order, items->count, sizeof(TimedItem *), compare_item_pointers);
    TimedItem *sorted = rt_alloc(items->count, sizeof *sorted);
    for (size_t i = 0; i < items->count; i++)
        sorted[i] = *order[i];
    free(order);
    free(items->items);
    *items = (TimedItems){.items = sorted, .count = items->count, .capacity = items->count};
}

bool event_index_resolve_items(EventIndex *index, SettingList list, TimedItemOptions options,
                               TimedItems *items, Report *report) {
    for (size_t i = 0; i < setting_list_count(list); i++) {
        TimedItem item = {.list_index = i};
        setting_list_read_item(list, i, &item);
        if (!item.at.is_set && !item.every && !options.is_time_optional)
            return rt_fail(report, "%s[%zu]: it needs a time, \"at\"", options.key, i);
        const bool is_added =
            item.every ? add_item_at_every_event(index, item, options.range, items, report)
                       : add_item_once(index, item, items, report);
        if (is_added)
            continue;
        rt_fail_in(report, "%s[%zu]", options.key, i);
        if (!options.is_from_other_replay)
            return false;
        rt_note(report, "passed over in a clip of another replay: %s", report->message);
    }
    stable_sort_by_time(items);
    return true;
}
