#include <string.h>

#include "base/names.h"
#include "cli/context.h"
#include "take/properties.h"

typedef struct {
    Take *take;
    json_t *counts;
} EventCount;

static void count_event(void *user, int track, const double *row) {
    (void)track;
    const EventCount *events = user;
    const Definition *word = rt_take_definition(events->take, KIND_WORD, row[EVENT_NAME]);
    json_int_t seen = word ? json_integer_value(json_object_get(events->counts, word->name)) : 0;
    if (word)
        json_object_set_new(events->counts, word->name, json_integer(seen + 1));
}

static void copy_texts(json_t *object, const Bytes *props, const char *const *keys) {
    for (; *keys; keys++) {
        if (rt_properties_get_text(props, *keys))
            json_object_set_new(object, *keys, json_string(rt_properties_get_text(props, *keys)));
    }
}

static void describe_track(json_t *info, Take *take, int track) {
    const Definition *definition = &rt_take_catalog(take)->definitions.items[track];
    const char *list = definition->kind == KIND_ENTITY  ? "entities"
                       : definition->kind == KIND_INPUT ? "inputs"
                       : definition->kind == KIND_CAMERA || definition->kind == KIND_SHAKEN_CAMERA
                           ? "cameras"
                           : NULL;
    if (definition->kind == KIND_EVENT)
        rt_take_visit_rows(take, track, count_event,
                           &(EventCount){take, json_object_get(info, "events")});
    if (definition->kind == KIND_TRAUMA) {
        json_t *hits = json_object_get(info, "trauma_events");
        json_integer_set(hits, json_integer_value(hits) + (json_int_t)definition->row_count);
    }
    if (!list)
        return;
    json_t *item = json_object();
    json_object_set_new(item, "name", json_string(definition->name));
    json_object_set_new(item, "samples", json_integer((json_int_t)definition->row_count));
    if (definition->kind == KIND_ENTITY &&
        rt_take_find(take, KIND_ANIMATION, definition->name) >= 0)
        json_object_set_new(item, "animated", json_true());
    copy_texts(item, &definition->properties,
               (const char *[]){"label", "parent", "model", "shape", "kind", NULL});
    if (definition->kind == KIND_SHAKEN_CAMERA)
        json_object_set_new(item, "shaken", json_true());
    json_array_append_new(json_object_get(info, list), item);
}

static json_t *describe(Take *take) {
    double start = rt_take_start(take), end = rt_take_end(take);
    json_t *info = json_pack("{sf sf sf sf}", "duration", end - start, "start", start, "end", end,
                             "seed", rt_properties_get_number(rt_take_header(take), "seed", 0));
    copy_texts(info, rt_take_header(take), (const char *[]){"level", "subject", "credit", NULL});
    json_object_update_new(info, json_pack("{s[] s[] s[] s{} si}", "entities", "cameras", "inputs",
                                           "events", "trauma_events", 0));
    for (int track = 0; track < (int)rt_take_catalog(take)->definitions.count; track++)
        describe_track(info, take, track);
    json_object_set_new(info, "damaged", json_boolean(rt_take_is_damaged(take)));
    return info;
}

static void print_text(const char *text) {
    char *printable = rt_copy_text(text ? text : "?");
    rt_make_printable(printable);
    fputs(printable, stdout);
    free(printable);
}

// Whether a name is another's with a number, as in "spark (2)". If so, gives that other.
static bool is_namesake(const char *name, char **first) {
    const char *open = strrchr(name, '(');
    size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    if (!digits || open == name || open[-1] != ' ' || strcmp(open + 1 + digits, ")") != 0)
        return false;
    *first = rt_format("%.*s", (int)(open - 1 - name), name);
    return true;
}

static void print_item(json_t *item) {
    const char *key;
    json_t *value;
    fputs("  ", stdout);
    print_text(json_string_value(json_object_get(item, "name")));
    json_int_t samples = json_integer_value(json_object_get(item, "samples"));
    printf(": %lld sample%s", samples, samples == 1 ? "" : "s");
    json_object_foreach (item, key, value) {
        if (json_is_true(value))
            printf(", %s", key);
        if (json_is_string(value) && strcmp(key, "name") != 0) {
            printf(", %s ", key);
            print_text(json_string_value(value));
        }
    }
}

// A hundred sparks get one line.
static void print_list(const char *title, const json_t *list) {
    enum { CROWD = 4 };
    size_t i, *more = rt_alloc(json_array_size(list), sizeof *more);
    int *firsts = rt_alloc(json_array_size(list), sizeof *firsts);
    NameMap places = {0};
    json_t *item;
    json_array_foreach (list, i, item) {
        const char *name = json_string_value(json_object_get(item, "name"));
        char *first = NULL;
        firsts[i] = name && is_namesake(name, &first) ? rt_name_map_find(&places, first) : -1;
        if (firsts[i] >= 0)
            more[firsts[i]]++;
        else if (name)
            rt_name_map_set(&places, name, (int)i);
        free(first);
    }
    printf("%-10s%zu\n", title, json_array_size(list));
    json_array_foreach (list, i, item) {
        if (firsts[i] >= 0 && more[firsts[i]] >= CROWD)
            continue;
        print_item(item);
        if (more[i] >= CROWD)
            printf("; and %zu more of that name, numbered", more[i]);
        putchar('\n');
    }
    rt_name_map_free(&places);
    free(firsts);
    free(more);
}

static void print_summary(json_t *info) {
    printf("duration  %.3f s, from %.3f s to %.3f s\nseed      %.0f\n",
           json_real_value(json_object_get(info, "duration")),
           json_real_value(json_object_get(info, "start")),
           json_real_value(json_object_get(info, "end")),
           json_real_value(json_object_get(info, "seed")));
    const char *key;
    json_t *value;
    json_object_foreach (info, key, value) {
        if (json_is_array(value))
            print_list(key, value);
        if (json_is_string(value)) {
            printf("%-10s", key);
            print_text(json_string_value(value));
            putchar('\n');
        }
    }
    printf("trauma    %lld\nevents    %s",
           json_integer_value(json_object_get(info, "trauma_events")),
           json_object_size(json_object_get(info, "events")) ? "" : "0");
    const char *separator = "";
    json_object_foreach (json_object_get(info, "events"), key, value) {
        printf("%s%lld ", separator, json_integer_value(value));
        print_text(key);
        separator = ", ";
    }
    putchar('\n');
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    CommandContext project = {0};
    ExitStatus status = context_open_take(&project, arguments, report);
    json_t *info = status == STATUS_OK ? describe(project.take) : NULL;
    if (info && arguments->prints_json) {
        rt_json_write(stdout, info);
        putchar('\n');
    } else if (info) {
        print_summary(info);
    }
    json_decref(info);
    context_free(&project);
    return status;
}

const Command info_command = {"info",
                              "REPLAY... [--json]",
                              "Says what a replay holds",
                              OPTIONS_REPLAY | OPTIONS_SAVE_MAPPING | OPTIONS_JSON,
                              NULL,
                              run};
