// `retake info`: describes a replay as JSON, and prints that either as it is or as a summary.
#include <ctype.h>
#include <string.h>

#include "base/names.h"
#include "cli/context.h"
#include "shot/events.h"
#include "take/properties.h"

// The summary folds a list's numbered copies of a name into one line if there are this many.
enum { MIN_COPIES_TO_FOLD = 4 };

typedef struct {
    Take *take;
    json_t *counts_by_name;
} EventCounter;

static void add_to_count(json_t *object, const char *key, json_int_t amount) {
    const json_int_t count = json_integer_value(json_object_get(object, key));
    json_object_set_new(object, key, json_integer(count + amount));
}

static void count_event(void *user, int track, const double *row) {
    (void)track;
    const EventCounter *counter = user;
    // A row holds the event's name as the id of a word, which is an interned string.
    const Definition *event_name =
        rt_take_definition(counter->take, KIND_INTERNED_NAME, row[EVENT_NAME]);
    if (event_name)
        add_to_count(counter->counts_by_name, event_name->name, 1);
}

static void copy_text_property(json_t *object, const Bytes *properties, const char *key) {
    const char *text = rt_properties_get_text(properties, key);
    if (text)
        json_object_set_new(object, key, json_string(text));
}

static json_t *describe_track(const Take *take, const Definition *definition) {
    static const char *const listed_properties[] = {"label", "parent", "model", "shape", "kind"};
    json_t *item = json_object();
    json_object_set_new(item, "name", json_string(definition->name));
    json_object_set_new(item, "samples", json_integer((json_int_t)definition->row_count));
    if (definition->kind == KIND_ENTITY &&
        rt_take_find(take, KIND_ANIMATION, definition->name) >= 0)
        json_object_set_new(item, "animated", json_true());
    for (size_t i = 0; i < COUNT_OF(listed_properties); i++)
        copy_text_property(item, &definition->properties, listed_properties[i]);
    if (definition->kind == KIND_SHAKEN_CAMERA)
        json_object_set_new(item, "shaken", json_true());
    return item;
}

static void add_track(json_t *info, Take *take, int track) {
    const Definition *definition = &rt_take_catalog(take)->definitions.items[track];
    switch (definition->kind) {
    case KIND_ENTITY:
        json_array_append_new(json_object_get(info, "entities"), describe_track(take, definition));
        break;
    case KIND_CAMERA:
    case KIND_SHAKEN_CAMERA:
        json_array_append_new(json_object_get(info, "cameras"), describe_track(take, definition));
        break;
    case KIND_INPUT:
        json_array_append_new(json_object_get(info, "inputs"), describe_track(take, definition));
        break;
    case KIND_VALUE:
        json_array_append_new(json_object_get(info, "values"), describe_track(take, definition));
        break;
    case KIND_SOUND_LOOP:
        json_array_append_new(json_object_get(info, "loops"), describe_track(take, definition));
        break;
    case KIND_ONE_SHOT:
        add_to_count(info, "one_shots", (json_int_t)definition->row_count);
        break;
    case KIND_EVENT: {
        EventCounter counter = {.take = take, .counts_by_name = json_object_get(info, "events")};
        rt_take_visit_rows(take, track, count_event, &counter);
        break;
    }
    case KIND_TRAUMA:
        add_to_count(info, "trauma_events", (json_int_t)definition->row_count);
        break;
    default:
        break;
    }
}

static json_t *describe_take(Take *take) {
    const Bytes *header = rt_take_header(take);
    const double start = rt_take_start(take);
    const double end = rt_take_end(take);
    json_t *info = json_pack("{sf sf sf sf}", "duration", end - start, "start", start, "end", end,
                             "seed", rt_properties_get_number(header, "seed", 0));
    copy_text_property(info, header, "level");
    copy_text_property(info, header, "subject");
    copy_text_property(info, header, "credit");
    json_object_update_new(info, json_pack("{s[] s[] s[] s[] s[] si s{} si}", "entities", "cameras",
                                           "inputs", "values", "loops", "one_shots", 0, "events",
                                           "trauma_events", 0));
    for (int track = 0; track < (int)rt_take_catalog(take)->definitions.count; track++)
        add_track(info, take, track);
    json_object_set_new(info, "damaged", json_boolean(rt_take_is_damaged(take)));
    return info;
}

// Text from a replay may hold control characters, or be NULL because it was not UTF-8.
static void print_safely(const char *text) {
    char *printable_text = rt_copy_text(text ? text : "?");
    rt_make_printable(printable_text);
    fputs(printable_text, stdout);
    free(printable_text);
}

// Returns "spark" for "spark", "spark (2)" and "spark-2". The caller frees it.
static char *strip_copy_number(const char *name) {
    size_t length = strlen(name);
    const bool has_bracket = length > 0 && name[length - 1] == ')';
    const char *prefix = has_bracket ? " (" : "-";
    const size_t digits_end = length - has_bracket;
    size_t digits = digits_end;
    while (digits > 0 && isdigit((unsigned char)name[digits - 1]))
        digits--;
    if (digits < digits_end && digits > strlen(prefix) &&
        strncmp(name + digits - strlen(prefix), prefix, strlen(prefix)) == 0)
        length = digits - strlen(prefix);
    return rt_format("%.*s", (int)length, name);
}

static void print_item(json_t *item) {
    fputs("  ", stdout);
    print_safely(json_string_value(json_object_get(item, "name")));
    const json_int_t sample_count = json_integer_value(json_object_get(item, "samples"));
    printf(": %lld sample%s", sample_count, sample_count == 1 ? "" : "s");
    const char *key;
    json_t *value;
    json_object_foreach (item, key, value) {
        if (json_is_true(value))
            printf(", %s", key);
        if (json_is_string(value) && strcmp(key, "name") != 0) {
            printf(", %s ", key);
            print_safely(json_string_value(value));
        }
    }
}

// How an item of a list relates to the others of the same name.
typedef struct {
    int original_index; // of the item that it is a numbered copy of, or -1
    size_t copy_count;  // how many numbered copies it has itself
} NameCopies;

// Returns one for each item. The caller frees the result.
static NameCopies *find_name_copies(const json_t *list) {
    NameCopies *copies = rt_alloc(json_array_size(list), sizeof *copies);
    NameMap original_indices = {0};
    size_t i;
    const json_t *item;
    json_array_foreach (list, i, item) {
        const char *name = json_string_value(json_object_get(item, "name"));
        char *stem = strip_copy_number(name ? name : "");
        const int original_index = name ? rt_name_map_find(&original_indices, stem) : -1;
        copies[i].original_index = original_index;
        if (original_index >= 0)
            copies[original_index].copy_count++;
        else
            rt_name_map_set(&original_indices, stem, (int)i);
        free(stem);
    }
    rt_name_map_free(&original_indices);
    return copies;
}

static void print_list(const char *title, const json_t *list) {
    printf("%-10s%zu\n", title, json_array_size(list));
    NameCopies *copies = find_name_copies(list);
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        const int original_index = copies[i].original_index;
        if (original_index >= 0 && copies[original_index].copy_count >= MIN_COPIES_TO_FOLD)
            continue;
        print_item(item);
        if (copies[i].copy_count >= MIN_COPIES_TO_FOLD)
            printf("; and %zu more of that name, numbered", copies[i].copy_count);
        putchar('\n');
    }
    free(copies);
}

static void print_event_counts(json_t *counts_by_name) {
    fputs("events    ", stdout);
    if (!json_object_size(counts_by_name))
        putchar('0');
    const char *separator = "";
    const char *name;
    json_t *count;
    json_object_foreach (counts_by_name, name, count) {
        printf("%s%lld ", separator, json_integer_value(count));
        print_safely(name);
        separator = ", ";
    }
    putchar('\n');
}

static void print_summary(json_t *info) {
    printf("duration  %.3f s, from %.3f s to %.3f s\n",
           json_real_value(json_object_get(info, "duration")),
           json_real_value(json_object_get(info, "start")),
           json_real_value(json_object_get(info, "end")));
    printf("seed      %.0f\n", json_real_value(json_object_get(info, "seed")));
    const char *key;
    json_t *value;
    json_object_foreach (info, key, value) {
        if (json_is_array(value)) {
            print_list(key, value);
        } else if (json_is_string(value)) {
            printf("%-10s", key);
            print_safely(json_string_value(value));
            putchar('\n');
        }
    }
    printf("one-shots %lld\n", json_integer_value(json_object_get(info, "one_shots")));
    printf("trauma    %lld\n", json_integer_value(json_object_get(info, "trauma_events")));
    print_event_counts(json_object_get(info, "events"));
}

// NULL if the replay has no such events.
static json_t *describe_events(Take *take, const char *kind, Report *report) {
    EventIndex index = {.take = take};
    json_t *list = event_index_require_kind(&index, kind, report) ? json_array() : NULL;
    EACH (event, index.events) {
        if (list && event_is_of_kind(event, kind))
            json_array_append_new(list, json_pack("{sI sf ss* ss* ss*}", "number",
                                                  (json_int_t)json_array_size(list) + 1, "time",
                                                  event->time, "entity", event->entity, "text",
                                                  event->text, "target", event->target));
    }
    event_index_free(&index);
    return list;
}

static void print_events(const json_t *list, const char *kind) {
    static const char *const keys[] = {"entity", "text", "target"};
    size_t i;
    const json_t *event;
    json_array_foreach (list, i, event) {
        print_safely(kind);
        printf("#%-4zu %8.2f s", i + 1, json_real_value(json_object_get(event, "time")));
        const char *separator = "  ";
        for (size_t key = 0; key < COUNT_OF(keys); key++) {
            const char *text = json_string_value(json_object_get(event, keys[key]));
            if (!text)
                continue;
            fputs(separator, stdout);
            print_safely(text);
            separator = ", ";
        }
        putchar('\n');
    }
}

static ExitStatus run_info(const Arguments *arguments, Report *report) {
    CommandContext context;
    const ExitStatus status = context_open_take(&context, arguments, report);
    if (status != STATUS_OK)
        return status;
    const char *kind = arguments->listed_events;
    json_t *info = kind ? describe_events(context.take, kind, report) : describe_take(context.take);
    context_free(&context);
    if (!info)
        return STATUS_USAGE;
    if (arguments->prints_json) {
        rt_json_write(stdout, info);
        putchar('\n');
    } else if (kind) {
        print_events(info, kind);
    } else {
        print_summary(info);
    }
    json_decref(info);
    return STATUS_OK;
}

const Command info_command = {
    .name = "info",
    .usage = "REPLAY... [--events NAME] [--json]",
    .summary = "Says what a replay holds",
    .option_groups = OPTIONS_REPLAY | OPTIONS_SAVE_MAPPING | OPTIONS_JSON | OPTIONS_INFO,
    .needs_no_level = true,
    .run = run_info,
};
