// Merges one draft into another, so that several recordings play together.
#include <string.h>

#include "base/word_list.h"
#include "import/ghost_name.h"
#include "import/take_builder.h"
#include "take/rig_rows.h"

typedef struct {
    TakeBuilder *draft, *ghost;
    int ordinal;  // of the ghost among the recordings, from 2
    int *numbers; // in the draft, by number in the ghost
} Merge;

// Tracks of these kinds belong together by name, so a name must be free in all of them.
static DefinitionKind family_of(DefinitionKind kind) {
    if (kind == KIND_SHAKEN_CAMERA || kind == KIND_FOCUS || kind == KIND_TRAUMA ||
        kind == KIND_RIG || kind == KIND_RIG_TUNING)
        return KIND_CAMERA;
    return kind == KIND_ANIMATION ? KIND_ENTITY : kind;
}

static bool family_has(const TakeBuilder *draft, DefinitionKind kind, const char *name) {
    for (DefinitionKind other = 0; other < KIND_COUNT; other++) {
        if (family_of(other) == family_of(kind) &&
            rt_name_map_find(&draft->items_by_name[other], name) >= 0)
            return true;
    }
    return false;
}

static bool is_shared(const TakeBuilder *draft, const BuilderItem *item) {
    if (item->kind != KIND_ASSET)
        return item->kind == KIND_HEADER || item->kind == KIND_WORD || item->kind == KIND_EVENT;
    int twin = rt_name_map_find(&draft->items_by_name[KIND_ASSET], item->name);
    const Bytes *content = twin >= 0 ? &draft->items.items[twin].content : NULL;
    return content && content->count == item->content.count &&
           (!content->count || memcmp(content->items, item->content.items, content->count) == 0);
}

// A ghost's camera always gets a number, so that it cannot pass for the first recording's.
static char *name_in_draft(const Merge *merge, DefinitionKind kind, const char *own) {
    char *name = rt_copy_text(own);
    bool taken = family_of(kind) == KIND_CAMERA || family_has(merge->draft, kind, name);
    for (int number = merge->ordinal; taken; number++) {
        free(name);
        name = ghost_name_numbered(own, number);
        taken = family_has(merge->draft, kind, name) || family_has(merge->ghost, kind, name);
    }
    return name;
}

// Names are chosen before any is added, so that a family agrees on them.
static void add_items(Merge *merge) {
    size_t count = merge->ghost->items.count;
    char **names = rt_alloc(count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        const BuilderItem *item = &merge->ghost->items.items[i];
        names[i] = is_shared(merge->draft, item) ? rt_copy_text(item->name)
                                                 : name_in_draft(merge, item->kind, item->name);
    }
    for (size_t i = 0; i < count; i++) {
        merge->numbers[i] =
            take_builder_find_or_add(merge->draft, merge->ghost->items.items[i].kind, names[i]);
        free(names[i]);
    }
    free(names);
}

// Ties each of the ghost's entities to a camera of the ghost's own, if only an empty one.
static void claim_cameras(TakeBuilder *ghost) {
    const char *name = MAIN_CAMERA_NAME;
    for (size_t i = ghost->items.count;
         i-- > 0 && rt_name_map_find(&ghost->items_by_name[KIND_CAMERA], MAIN_CAMERA_NAME) < 0;) {
        if (ghost->items.items[i].kind == KIND_CAMERA)
            name = ghost->items.items[i].name;
    }
    for (int i = 0; i < (int)ghost->items.count; i++) {
        if (ghost->items.items[i].kind != KIND_ENTITY)
            continue;
        if (!rt_properties_get_text(take_builder_props(ghost, i), "camera"))
            rt_properties_put_text(take_builder_props(ghost, i), "camera", name);
        take_builder_find_or_add(ghost, KIND_FOCUS,
                                 rt_properties_get_text(take_builder_props(ghost, i), "camera"));
    }
}

// Spells out what the ghost's cameras had from its header, and by default, before both are
// replaced.
static void declare_cameras(TakeBuilder *ghost, Report *report) {
    for (size_t i = 0; i < ghost->items.count; i++) {
        DefinitionKind kind = ghost->items.items[i].kind;
        if (kind != KIND_TRAUMA && kind != KIND_RIG)
            continue;
        const char *name = ghost->items.items[i].name;
        int camera = take_builder_find_or_add(ghost, KIND_FOCUS, name);
        Shake shake = take_builder_camera_shake(ghost, name);
        if (kind == KIND_TRAUMA)
            rt_properties_put_shake(take_builder_props(ghost, camera), &shake, report);
        for (RigInputId input = 0; kind == KIND_RIG && input < RIG_INPUT_COUNT; input++) {
            int track = take_builder_find_or_add(
                ghost, KIND_INPUT, rt_rig_input_name(take_builder_props(ghost, camera), input));
            rt_properties_put_text(take_builder_props(ghost, camera), rt_rig_input_key(input),
                                   ghost->items.items[track].name);
        }
    }
}

static void copy_prop(const Merge *merge, Property prop, Bytes *props) {
    DefinitionKind kind = rt_property_names_asset(prop.key)           ? KIND_ASSET
                          : strcmp(prop.key, "parent") == 0           ? KIND_ENTITY
                          : strcmp(prop.key, "camera") == 0           ? KIND_FOCUS
                          : strncmp(prop.key, "rig.inputs.", 11) == 0 ? KIND_INPUT
                                                                      : KIND_UNKNOWN;
    ByteCursor value = prop.value;
    int named =
        prop.type == PROPERTY_TEXT && kind != KIND_UNKNOWN
            ? rt_name_map_find(&merge->ghost->items_by_name[kind], rt_cursor_read_text(&value))
            : -1;
    if (named >= 0)
        rt_properties_put_text(props, prop.key,
                               merge->draft->items.items[merge->numbers[named]].name);
    else
        rt_properties_put(props, prop);
}

static void copy_rows(const Merge *merge, const BuilderItem *from, BuilderItem *to) {
    const TrackLayout *layout = rt_track_layout(from->kind);
    for (size_t at = 0; at < from->rows.count; at += layout->width) {
        double *row = from->rows.items + at;
        for (const Setting *value = layout->values; value->key; value++) {
            double *cell = &row[rt_track_value_column(value)];
            if (rt_track_value_referent_kind(value) != KIND_UNKNOWN && *cell >= 0)
                *cell =
                    *cell < (double)merge->ghost->items.count ? merge->numbers[(size_t)*cell] : -1;
        }
        for (size_t i = 0; i < layout->width; i++)
            PUSH(to->rows, row[i]);
    }
}

static bool describes_place(const char *key) {
    return rt_property_names_asset(key) || strncmp(key, "sun.", 4) == 0 ||
           strncmp(key, "fog.", 4) == 0 ||
           rt_word_list_find("ambient|zenith|horizon|level_once|stage|ground|ground_height", key) >=
               0;
}

static void find_span(const TakeBuilder *draft, double span[2]) {
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (int i = 0; i < (int)draft->items.count; i++) {
        if (take_builder_last_row(draft, i)) {
            span[0] = fmin(span[0], draft->items.items[i].rows.items[ROW_TIME]);
            span[1] = fmax(span[1], take_builder_last_row(draft, i)[ROW_TIME]);
        }
    }
    span[0] = rt_properties_get_number(&draft->items.items[HEADER_ITEM].props, "start", span[0]);
}

static void join_spans(TakeBuilder *draft, const TakeBuilder *ghost, Report *report) {
    double first[2], second[2];
    find_span(draft, first);
    find_span(ghost, second);
    if (rt_properties_get_number(take_builder_props(draft, HEADER_ITEM), "start", NAN) ==
            first[0] ||
        rt_properties_get_number(&ghost->items.items[HEADER_ITEM].props, "start", NAN) == second[0])
        rt_properties_put_number(take_builder_props(draft, HEADER_ITEM), "start",
                                 fmin(first[0], second[0]));
    if (second[0] > first[1] || second[1] < first[0])
        rt_warn(report,
                "a ghost runs from %g s to %g s, and so never meets the replay before it (%g s to "
                "%g s)",
                second[0], second[1], first[0], first[1]);
}

// A level may have been recorded on Windows, and with or without its folders.
static const char *file_name(const char *path) {
    for (const char *separator; (separator = strpbrk(path, "/\\"));)
        path = separator + 1;
    return path;
}

bool take_builder_add_ghost(TakeBuilder *draft, TakeBuilder *ghost, Report *report) {
    const char *level = rt_properties_get_text(take_builder_props(draft, HEADER_ITEM), "level");
    const char *ghost_level =
        rt_properties_get_text(take_builder_props(ghost, HEADER_ITEM), "level");
    if (level && ghost_level && strcmp(file_name(level), file_name(ghost_level)) != 0)
        return rt_fail(report, "it was recorded on %s, so it cannot play with a replay on %s",
                       ghost_level, level);
    bool brings_place = !level && ghost_level;
    join_spans(draft, ghost, report);
    claim_cameras(ghost);
    declare_cameras(ghost, report);
    Merge merge = {draft, ghost, 2 + draft->ghost_count++,
                   rt_alloc(ghost->items.count, sizeof(int))};
    add_items(&merge);
    for (size_t i = 0; i < ghost->items.count; i++) {
        BuilderItem *from = &ghost->items.items[i], *to = &draft->items.items[merge.numbers[i]];
        ByteCursor cursor = rt_bytes_cursor(&from->props);
        for (Property prop; rt_properties_next(&cursor, &prop);) {
            if (i != HEADER_ITEM || (brings_place && describes_place(prop.key)))
                copy_prop(&merge, prop, &to->props);
        }
        if (from->kind == KIND_ENTITY)
            rt_properties_put_number(&to->props, "ghost", draft->ghost_count);
        if (!to->content.count)
            rt_bytes_put(&to->content, from->content.items, from->content.count);
        copy_rows(&merge, from, to);
    }
    free(merge.numbers);
    return true;
}
