#include "shot/events.h"

#include <ctype.h>
#include <string.h>

// Times are shown to the millisecond, so one copied from a message may be this far outside.
static const double RANGE_SLACK = 0.0005;

static void index_event(EventIndex *events, const char *kind, double time) {
    int number = rt_name_map_find(&events->kind_indices, kind);
    if (number < 0) {
        number = (int)events->times_by_kind.count;
        rt_name_map_set(&events->kind_indices, kind, number);
        PUSH(events->times_by_kind, (EventTimes){0});
    }
    PUSH(events->times_by_kind.items[number], time);
}

static void add_event(void *user, int track, const double *row) {
    (void)track;
    EventIndex *events = user;
    const Definition *word = rt_take_definition(events->take, KIND_WORD, row[EVENT_NAME]);
    const Definition *entity = rt_take_definition(events->take, KIND_ENTITY, row[EVENT_ENTITY]);
    if (!word || row[ROW_TIME] < rt_take_start(events->take))
        return;
    PUSH(events->events, (Event){row[ROW_TIME], word->name, entity ? entity->name : NULL});
    index_event(events, word->name, row[ROW_TIME]);
    if (entity) {
        char *kind = rt_format("%s@%s", word->name, entity->name);
        index_event(events, kind, row[ROW_TIME]);
        free(kind);
    }
}

void event_index_load(EventIndex *events) {
    const Catalog *catalog = rt_take_catalog(events->take);
    for (size_t i = 0; !events->is_loaded && i < catalog->definitions.count; i++) {
        if (catalog->definitions.items[i].kind == KIND_EVENT)
            rt_take_visit_rows(events->take, (int)i, add_event, events);
    }
    events->is_loaded = true;
}

void event_index_free(EventIndex *events) {
    free(events->events.items);
    EACH (times, events->times_by_kind)
        free(times->items);
    free(events->times_by_kind.items);
    rt_name_map_free(&events->kind_indices);
}

// `kind` is NAME or NAME@ENTITY. The times are in order, as rows of one number.
static RowSpan times_of_kind(const EventIndex *events, const char *kind) {
    int number = rt_name_map_find(&events->kind_indices, kind);
    if (number < 0)
        return (RowSpan){.width = 1};
    const EventTimes *times = &events->times_by_kind.items[number];
    return (RowSpan){.first = times->items, .count = times->count, .width = 1};
}

static bool fail_unknown(const EventIndex *events, const char *kind, Report *report) {
    NameSuggestions nearest = {kind};
    NameMap offered = {0};
    ARRAY(char *) kinds = {0};
    EACH (event, events->events) {
        char *own = strchr(kind, '@') && event->entity
                        ? rt_format("%s@%s", event->name, event->entity)
                        : rt_copy_text(event->name);
        if (rt_name_map_find(&offered, own) >= 0) {
            free(own);
            continue;
        }
        rt_name_map_set(&offered, own, 0);
        rt_suggestions_offer(&nearest, own);
        PUSH(kinds, own);
    }
    rt_fail_unknown_name(&nearest, "event", report);
    EACH (own, kinds)
        free(*own);
    free(kinds.items);
    rt_name_map_free(&offered);
    return false;
}

static void end_at(const char *text, char *end) {
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
}

// Takes a last "+1.5" or "- 2" off `text`.
static double take_offset(char *text) {
    char *sign = text + strlen(text), *end = sign;
    while (sign > text && *sign != '+' && *sign != '-')
        sign--;
    double size = sign > text ? strtod(sign + 1, &end) : 0;
    if (sign == text || end == sign + 1 || *end || !isfinite(size))
        return 0;
    double offset = *sign == '-' ? -size : size;
    end_at(text, sign);
    return offset;
}

// Takes a last "#2" or "#last" off `text`. The last is -1.
static long take_number(char *text) {
    char *mark = strrchr(text, '#');
    bool is_last = mark && strcmp(mark, "#last") == 0;
    if (!is_last && (!mark || !mark[1] || mark[1 + strspn(mark + 1, "0123456789")]))
        return 1;
    long number = is_last ? -1 : strtol(mark + 1, NULL, 10);
    end_at(text, mark);
    return number;
}

// An event may be called "lap-2" or "take#1", so each ending is read only if the name needs it.
static bool find_time(EventIndex *events, char *text, double *time, Report *report) {
    event_index_load(events);
    double offset = times_of_kind(events, text).count ? 0 : take_offset(text);
    long number = times_of_kind(events, text).count ? 1 : take_number(text);
    const RowSpan times = times_of_kind(events, text);
    size_t count = times.count, place = number < 0 ? count : (size_t)number;
    double start = rt_take_start(events->take), end = rt_take_end(events->take);
    if (!count && isdigit((unsigned char)*text))
        return rt_fail(report, "\"%s\" is no event; write seconds as a plain number, such as 90.5",
                       text);
    if (!count && strcmp(text, "start") != 0 && strcmp(text, "end") != 0)
        return fail_unknown(events, text, report) ||
               (strpbrk(text, "#+-") &&
                rt_fail_in(report, "a time is written NAME@ENTITY#N+SECONDS"));
    if (count && (place < 1 || place > count))
        return rt_fail(report, "the replay's \"%s\" events are numbered from 1 to %zu, not %ld",
                       text, count, number);
    *time = count ? times.first[place - 1] : *text == 's' ? start : end;
    *time = clamp(*time + offset, start, end);
    return true;
}

bool event_index_resolve_time(EventIndex *events, TimeReference when, double *time,
                              Report *report) {
    if (when.event) {
        char *text = rt_copy_text(when.event);
        bool found = find_time(events, text, time, report);
        free(text);
        return found;
    }
    double start = rt_take_start(events->take), end = rt_take_end(events->take);
    *time = when.seconds;
    return (*time >= start - RANGE_SLACK && *time <= end + RANGE_SLACK) ||
           rt_fail(report, "%.15g s is outside the replay, which runs from %.3f s to %.3f s", *time,
                   start, end);
}

static bool add_beats(EventIndex *events, TimedItem beat, const TimeRange *range, TimedItems *beats,
                      Report *report) {
    if (!beat.every) {
        double time = NAN;
        if (beat.at.is_set && !event_index_resolve_time(events, beat.at, &time, report))
            return rt_fail_in(report, "at");
        beat.at.seconds = time;
        PUSH(*beats, beat);
        return true;
    }
    event_index_load(events);
    const RowSpan times = times_of_kind(events, beat.every);
    if (!times.count)
        return fail_unknown(events, beat.every, report) || rt_fail_in(report, "every");
    size_t first = 0, last = times.count - 1;
    if (range) {
        size_t before = rt_rows_count_until(times, range->start - beat.seconds_after - RANGE_SLACK);
        size_t after = rt_rows_count_until(times, range->end + beat.seconds_before + RANGE_SLACK);
        first = before > 0 ? before - 1 : 0;
        last = after < last ? after : last;
    }
    for (size_t i = first; i <= last; i++) {
        beat.at = (TimeReference){.is_set = true, .seconds = times.first[i]};
        // Two events at one instant are one beat.
        if (i == first || times.first[i] != times.first[i - 1])
            PUSH(*beats, beat);
    }
    return true;
}

// Compares pointers into one array. Beats with no time come first.
static int compare_beats(const void *first, const void *second) {
    const TimedItem *a = *(const TimedItem *const *)first, *b = *(const TimedItem *const *)second;
    if (a->at.is_set != b->at.is_set)
        return a->at.is_set ? 1 : -1;
    if (a->at.is_set && a->at.seconds != b->at.seconds)
        return a->at.seconds < b->at.seconds ? -1 : 1;
    return (a > b) - (a < b);
}

// Sorts by time, keeping the order of those at one time.
static void sort_beats(TimedItems *beats) {
    if (beats->count < 2)
        return;
    const TimedItem **order = rt_alloc(beats->count, sizeof(TimedItem *));
    for (size_t i = 0; i < beats->count; i++)
        order[i] = &beats->items[i];
    qsort(order, beats->count, sizeof(TimedItem *), compare_beats);
    TimedItem *sorted = rt_alloc(beats->count, sizeof *sorted);
    for (size_t i = 0; i < beats->count; i++)
        sorted[i] = *order[i];
    free(order);
    free(beats->items);
    *beats = (TimedItems){.items = sorted, .count = beats->count, .capacity = beats->count};
}

bool event_index_resolve_items(EventIndex *events, SettingList list, TimedItemOptions rules,
                               TimedItems *beats, Report *report) {
    for (size_t i = 0; i < setting_list_count(list); i++) {
        TimedItem beat = {.list_index = i};
        setting_list_read_item(list, i, &beat);
        if (!beat.at.is_set && !beat.every && !rules.is_time_optional)
            return rt_fail(report, "%s[%zu]: it needs a time, \"at\"", rules.key, i);
        if (add_beats(events, beat, rules.range, beats, report))
            continue;
        rt_fail_in(report, "%s[%zu]", rules.key, i);
        if (!rules.is_from_other_replay)
            return false;
        rt_note(report, "passed over in a clip of another replay: %s", report->message);
    }
    sort_beats(beats);
    return true;
}
