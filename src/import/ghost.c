// Merges one recording, the ghost, into another, so that the two play together.
#include <string.h>

#include "import/ghost_name.h"
#include "import/take_builder.h"
#include "take/rig_rows.h"

typedef struct {
    TakeBuilder *target;
    const TakeBuilder *ghost;
    int recording_number; // of the ghost; the first recording is 1
    int *target_items;    // the index in the target of each of the ghost's items
} GhostMerge;

// ---- Names

// Tracks of several kinds belong together by sharing a name, so a new name must be free in all the
// kinds of its namespace. Returns the kind that represents that namespace.
static DefinitionKind namespace_of(DefinitionKind kind) {
    if (kind == KIND_SHAKEN_CAMERA || kind == KIND_FOCUS || kind == KIND_TRAUMA ||
        kind == KIND_RIG || kind == KIND_RIG_TUNING)
        return KIND_CAMERA;
    return kind == KIND_ANIMATION || kind == KIND_APPEARANCE ? KIND_ENTITY : kind;
}

static bool is_name_taken(const TakeBuilder *builder, DefinitionKind kind, const char *name) {
    for (DefinitionKind other = 0; other < KIND_COUNT; other++) {
        if (namespace_of(other) == namespace_of(kind) &&
            rt_name_map_find(&builder->items_by_name[other], name) >= 0)
            return true;
    }
    return false;
}

// Whether the ghost's item and the target's item of the same name become one.
static bool is_shared(const TakeBuilder *target, const BuilderItem *item) {
    if (item->kind != KIND_ASSET)
        return item->kind == KIND_HEADER || item->kind == KIND_INTERNED_NAME ||
               kind_is_instantaneous(item->kind);
    const int existing = rt_name_map_find(&target->items_by_name[KIND_ASSET], item->name);
    if (existing < 0)
        return false;
    const Bytes *content = &target->items.items[existing].content;
    return content->count == item->content.count &&
           (!content->count || memcmp(content->items, item->content.items, content->count) == 0);
}

// A ghost's camera always gets a number, so that it cannot pass for the first recording's.
static char *name_in_target(const GhostMerge *merge, const BuilderItem *item) {
    char *name = rt_copy_text(item->name);
    if (is_shared(merge->target, item))
        return name;
    bool is_taken =
        namespace_of(item->kind) == KIND_CAMERA || is_name_taken(merge->target, item->kind, name);
    for (int number = merge->recording_number; is_taken; number++) {
        free(name);
        name = ghost_name_numbered(item->name, number);
        is_taken = is_name_taken(merge->target, item->kind, name) ||
                   is_name_taken(merge->ghost, item->kind, name);
    }
    return name;
}

// All names are chosen before any is added, so that tracks that shared a name still do.
static void add_items(GhostMerge *merge) {
    const size_t count = merge->ghost->items.count;
    const BuilderItem *items = merge->ghost->items.items;
    char **names = rt_alloc(count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = name_in_target(merge, &items[i]);
    for (size_t i = 0; i < count; i++) {
        merge->target_items[i] = take_builder_find_or_add(merge->target, items[i].kind, names[i]);
        free(names[i]);
    }
    free(names);
}

// ---- Cameras

// The main camera if the recording has that one or none, and otherwise its first.
static const char *default_camera_name(const TakeBuilder *builder) {
    if (rt_name_map_find(&builder->items_by_name[KIND_CAMERA], MAIN_CAMERA_NAME) >= 0)
        return MAIN_CAMERA_NAME;
    EACH (item, builder->items) {
        if (item->kind == KIND_CAMERA)
            return item->name;
    }
    return MAIN_CAMERA_NAME;
}

// Ties each of the ghost's entities to a camera of the ghost's own, which is declared if need be. A
// camera's KIND_FOCUS item holds its declaration.
static void assign_entity_cameras(TakeBuilder *ghost) {
    const char *default_name = default_camera_name(ghost);
    for (int i = 0; i < (int)ghost->items.count; i++) {
        if (ghost->items.items[i].kind != KIND_ENTITY)
            continue;
        Bytes *props = take_builder_props(ghost, i);
        if (!rt_properties_get_text(props, "camera"))
            rt_properties_put_text(props, "camera", default_name);
        take_builder_find_or_add(ghost, KIND_FOCUS, rt_properties_get_text(props, "camera"));
    }
}

static void declare_rig_inputs(TakeBuilder *ghost, int camera) {
    for (RigInputId input = 0; input < RIG_INPUT_COUNT; input++) {
        const char *name = rt_rig_input_name(take_builder_props(ghost, camera), input);
        const int track = take_builder_find_or_add(ghost, KIND_INPUT, name);
        rt_properties_put_text(take_builder_props(ghost, camera), rt_rig_input_key(input),
                               take_builder_item_name(ghost, track));
    }
}

// The ghost's cameras inherit their shake from its header, and find their inputs by default names.
// The merge drops that header and renames those inputs, so each camera declares both first.
static void declare_camera_defaults(TakeBuilder *ghost, Report *report) {
    for (size_t i = 0; i < ghost->items.count; i++) {
        const DefinitionKind kind = ghost->items.items[i].kind;
        if (kind != KIND_TRAUMA && kind != KIND_RIG)
            continue;
        const char *name = ghost->items.items[i].name;
        const int camera = take_builder_find_or_add(ghost, KIND_FOCUS, name);
        if (kind == KIND_TRAUMA) {
            const Shake shake = take_builder_camera_shake(ghost, name);
            rt_properties_put_shake(take_builder_props(ghost, camera), &shake, report);
        } else {
            declare_rig_inputs(ghost, camera);
        }
    }
}

// ---- Copying

// A property that names another item gets that item's name in the target.
static void copy_property(const GhostMerge *merge, Property property, Bytes *props) {
    const DefinitionKind kind =
        property.type == PROPERTY_TEXT ? rt_property_referent_kind(property.key) : KIND_UNKNOWN;
    int referent = -1;
    if (kind != KIND_UNKNOWN) {
        ByteCursor value = property.value;
        referent =
            rt_name_map_find(&merge->ghost->items_by_name[kind], rt_cursor_read_text(&value));
    }
    if (referent >= 0)
        rt_properties_put_text(
            props, property.key,
            take_builder_item_name(merge->target, merge->target_items[referent]));
    else
        rt_properties_put(props, property);
}

// A value that is the index of another item becomes that item's index in the target.
static void remap_references(const GhostMerge *merge, const TrackLayout *layout, double *row) {
    for (const Setting *value = layout->values; value->key; value++) {
        double *cell = &row[rt_track_value_column(value)];
        if (rt_track_value_referent_kind(value) == KIND_UNKNOWN || !(*cell >= 0))
            continue;
        const bool is_item = *cell < (double)merge->ghost->items.count;
        *cell = is_item ? merge->target_items[(size_t)*cell] : -1;
    }
}

// The first recording has such sounds too, and they would be doubled: the level's loops, and
// whatever is heard everywhere.
static bool is_ambient_sound(const BuilderItem *item, const double *row) {
    if (item->kind == KIND_SOUND_LOOP)
        return item->rows.items[SOUND_ENTITY] < 0;
    return item->kind == KIND_ONE_SHOT && row[SOUND_ENTITY] < 0 &&
           row[SOUND_POSITION] == NO_POSITION;
}

static void copy_rows(const GhostMerge *merge, const BuilderItem *from, BuilderItem *to) {
    const TrackLayout *layout = rt_track_layout(from->kind);
    for (size_t at = 0; at < from->rows.count; at += layout->width) {
        if (is_ambient_sound(from, from->rows.items + at))
            continue;
        double *row = rows_append(&to->rows, from->rows.items + at, layout->width);
        remap_references(merge, layout, row);
    }
}

// Of the ghost's header only the environment is copied, and only if `copies_environment`.
static void copy_item(const GhostMerge *merge, size_t index, bool copies_environment) {
    const BuilderItem *from = &merge->ghost->items.items[index];
    BuilderItem *to = &merge->target->items.items[merge->target_items[index]];
    ByteCursor cursor = rt_bytes_cursor(&from->props);
    for (Property property; rt_properties_next(&cursor, &property);) {
        if (index != HEADER_ITEM ||
            (copies_environment && rt_property_has_flag(property.key, SETTING_FLAG_ENVIRONMENT)))
            copy_property(merge, property, &to->props);
    }
    if (from->kind == KIND_ENTITY)
        rt_properties_put_number(&to->props, "ghost", merge->target->ghost_count);
    if (!to->content.count)
        rt_bytes_put(&to->content, from->content.items, from->content.count);
    copy_rows(merge, from, to);
}

// ---- The recordings as wholes

typedef struct {
    double start, end;
    bool is_start_declared; // by the header
} RecordingSpan;

static RecordingSpan recording_span(const TakeBuilder *builder) {
    RecordingSpan span = {.start = INFINITY, .end = -INFINITY};
    for (int i = 0; i < (int)builder->items.count; i++) {
        const double *last_row = take_builder_last_row(builder, i);
        if (last_row) {
            span.start = fmin(span.start, builder->items.items[i].rows.items[ROW_TIME]);
            span.end = fmax(span.end, last_row[ROW_TIME]);
        }
    }
    const double declared_start =
        rt_properties_get_number(&builder->items.items[HEADER_ITEM].props, "start", NAN);
    span.is_start_declared = !isnan(declared_start);
    if (span.is_start_declared)
        span.start = declared_start;
    return span;
}

static void merge_spans(TakeBuilder *target, const TakeBuilder *ghost, Report *report) {
    const RecordingSpan target_span = recording_span(target);
    const RecordingSpan ghost_span = recording_span(ghost);
    if (target_span.is_start_declared || ghost_span.is_start_declared)
        rt_properties_put_number(take_builder_props(target, HEADER_ITEM), "start",
                                 fmin(target_span.start, ghost_span.start));
    if (ghost_span.start > target_span.end || ghost_span.end < target_span.start)
        rt_warn(report,
                "a ghost runs from %g s to %g s, and so never meets the replay before it (%g s to "
                "%g s)",
                ghost_span.start, ghost_span.end, target_span.start, target_span.end);
}

// A level's path may have been recorded on any system, and with or without its folders.
static const char *level_file_name(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++) {
        if (*at == '/' || *at == '\\')
            name = at + 1;
    }
    return name;
}

bool take_builder_add_ghost(TakeBuilder *builder, TakeBuilder *ghost, Report *report) {
    const char *level = rt_properties_get_text(take_builder_props(builder, HEADER_ITEM), "level");
    const char *ghost_level =
        rt_properties_get_text(take_builder_props(ghost, HEADER_ITEM), "level");
    if (level && ghost_level && strcmp(level_file_name(level), level_file_name(ghost_level)) != 0)
        return rt_fail(report, "it was recorded on %s, so it cannot play with a replay on %s",
                       ghost_level, level);
    const bool copies_environment = !level && ghost_level;
    merge_spans(builder, ghost, report);
    assign_entity_cameras(ghost);
    declare_camera_defaults(ghost, report);

    builder->ghost_count++;
    GhostMerge merge = {
        .target = builder,
        .ghost = ghost,
        .recording_number = builder->ghost_count + 1,
        .target_items = rt_alloc(ghost->items.count, sizeof(int)),
    };
    add_items(&merge);
    for (size_t i = 0; i < ghost->items.count; i++)
        copy_item(&merge, i, copies_environment);
    free(merge.target_items);
    return true;
}
