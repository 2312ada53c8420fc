// Numbering what a recording names: entities, assets, cameras, inputs and words.
#include <string.h>

#include "record/asset.h"
#include "record/recorder.h"

static uint32_t find(const RetakeRecorder *recorder, Kind kind, const char *name) {
    int number = name ? rt_names_find(&recorder->names[kind], name) : -1;
    return number < 0 ? 0 : (uint32_t)number;
}

static uint32_t add_definition(RetakeRecorder *recorder, Kind kind, const char *name,
                               const Bytes *props) {
    uint32_t number = (uint32_t)recorder->known.count;
    if (number == MAX_DEFINITIONS) {
        rt_fail(&recorder->latest, "a take holds at most %d entities and names", MAX_DEFINITIONS);
        return 0;
    }
    Bytes data = {.failed = props->failed};
    rt_put_text(&data, name);
    rt_put(&data, props->items, props->count);
    Known known;
    memset(&known, 0, sizeof known);
    known.kind = kind;
    known.name = strdup(name);
    bool kept = known.name && TRY_PUSH(recorder->known, known);
    if (!kept)
        free(known.name);
    bool added =
        (kept && !data.failed && rt_names_try_set(&recorder->names[kind], name, (int)number))
            ? rt_recorder_order(recorder, (Order){ORDER_DEFINE, kind, .size = data.count},
                                data.items)
            : rt_recorder_out_of_memory(recorder);
    rt_bytes_free(&data);
    return added ? number : 0;
}

uint32_t rt_recorder_define(RetakeRecorder *recorder, Kind kind, const char *name, Bytes *props) {
    uint32_t number = add_definition(recorder, kind, name, props);
    Cursor cursor = rt_cursor(props);
    for (Prop prop; is_recording(recorder) && rt_props_next(&cursor, &prop);) {
        if (rt_key_names_asset(prop.key))
            rt_recorder_named(recorder, KIND_ASSET, rt_get_text(&prop.value));
    }
    rt_bytes_free(props);
    return number;
}

uint32_t rt_recorder_named(RetakeRecorder *recorder, Kind kind, const char *name) {
    uint32_t number = find(recorder, kind, name);
    if (number || (kind != KIND_EVENT && !rt_check_text(name, "a name", &recorder->latest)))
        return number;
    return add_definition(recorder, kind, name, &(Bytes){0});
}

uint32_t rt_recorder_input(RetakeRecorder *recorder, const char *name, bool is_delta) {
    uint32_t input = find(recorder, KIND_INPUT, name);
    if (!input && rt_check_text(name, "an input's name", &recorder->latest)) {
        Bytes props = {0};
        if (is_delta)
            rt_props_put_text(&props, "kind", "delta");
        input = rt_recorder_define(recorder, KIND_INPUT, name, &props);
        if (input)
            recorder->known.items[input].input.is_delta = is_delta;
    }
    if (!input || recorder->known.items[input].input.is_delta == is_delta)
        return input;
    rt_fail(&recorder->latest, "the input \"%s\" cannot be both a level and a delta", name);
    return 0;
}

Known *rt_recorder_entity(RetakeRecorder *recorder, RetakeId entity) {
    if (entity < recorder->known.count && recorder->known.items[entity].kind == KIND_ENTITY)
        return &recorder->known.items[entity];
    rt_fail(&recorder->latest, "%u is not the id of a declared entity", (unsigned)entity);
    return NULL;
}

static bool describe_entity(RetakeRecorder *recorder, const RetakeEntity *entity, Bytes *props) {
    Report *report = &recorder->latest;
    if (entity->shape && !rt_props_put_choice(props, "shape", SHAPE_NAMES, (int)entity->shape - 1))
        return rt_fail(report, "shape is %d, which is no RetakeShape", (int)entity->shape);
    if (!(entity->transparency >= 0 && entity->transparency <= 1))
        return rt_fail(report, "transparency is %g, not from 0 to 1", entity->transparency);
    if (!rt_members_put(props, rt_entity_members, entity, true, report))
        return false;
    if (rt_props_text(props, "model") && (entity->shape || vec_length(entity->size) > 0))
        return rt_fail(report, "a model has no shape or size; resize it with retake_record_scale");
    int nodes = (rt_props_text(props, "joint") != NULL) + (rt_props_text(props, "socket") != NULL);
    if (nodes > (entity->parent != 0))
        return rt_fail(report, "give a parent, and either a joint or a socket of its model");
    if (entity->transparency > 0)
        rt_props_put_number(props, "opacity", 1 - entity->transparency);
    const Known *parent = entity->parent ? rt_recorder_entity(recorder, entity->parent) : NULL;
    if (parent && parent->entity.depth + 1 >= MAX_ENTITY_DEPTH - 1)
        return rt_fail(report, "its parents go over %d deep", MAX_ENTITY_DEPTH - 2);
    if (parent)
        rt_props_put_text(props, "parent", parent->name);
    rt_axes_props(recorder->axes, props);
    return parent || !entity->parent || rt_fail_in(report, "parent");
}

// `wanted`, or else that with a number. The text is held in `name`.
static const char *free_name(RetakeRecorder *recorder, const char *wanted, Bytes *name) {
    uint32_t first = find(recorder, KIND_ENTITY, wanted);
    rt_put_text(name, wanted);
    while (!name->failed && find(recorder, KIND_ENTITY, (const char *)name->items)) {
        char number[16];
        snprintf(number, sizeof number, " (%u)",
                 ++recorder->known.items[first].entity.namesakes + 1);
        name->count = strlen(wanted);
        rt_put_text(name, number);
    }
    return name->failed ? NULL : (const char *)name->items;
}

RetakeId retake_declare_entity(RetakeRecorder *recorder, const RetakeEntity *entity) {
    if (!is_recording(recorder))
        return 0;
    static const RetakeEntity bare;
    if (!entity)
        entity = &bare;
    const char *wanted = entity->name && *entity->name ? entity->name : "entity";
    Bytes props = {0}, name = {0};
    RetakeId id = 0;
    if (rt_check_text(wanted, "an entity's name", &recorder->latest) &&
        (describe_entity(recorder, entity, &props) ||
         rt_fail_in(&recorder->latest, "%s", wanted)) &&
        (free_name(recorder, wanted, &name) || rt_recorder_out_of_memory(recorder))) {
        Frame frame = rt_axes_entity_frame(recorder->axes, &props);
        id = rt_recorder_define(recorder, KIND_ENTITY, (const char *)name.items, &props);
        Known *known = recorder->known.items;
        if (id) {
            known[id].entity.frame = frame;
            known[id].entity.depth = entity->parent ? known[entity->parent].entity.depth + 1 : 0;
        }
    }
    rt_bytes_free(&props);
    rt_bytes_free(&name);
    rt_recorder_outcome(recorder, id != 0);
    return id;
}

RetakeStatus retake_declare_asset(RetakeRecorder *recorder, const char *name, const void *data,
                                  size_t size) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    Report *report = &recorder->latest;
    bool valid = rt_check_text(name, "an asset's name", report) &&
                 rt_asset_check(name, (Cursor){data, data ? size : 0}, report);
    uint32_t asset = valid ? rt_recorder_named(recorder, KIND_ASSET, name) : 0;
    valid = asset && (!recorder->known.items[asset].has_content ||
                      rt_fail(report, "%s was already given, or read as a file", name));
    if (valid)
        recorder->known.items[asset].has_content = true;
    return rt_recorder_outcome(
        recorder, valid && rt_recorder_order(
                               recorder, (Order){ORDER_ASSET, .track = asset, .size = size}, data));
}

void rt_recorder_load_assets(RetakeRecorder *recorder) {
    for (; is_recording(recorder) && recorder->assets_seen < recorder->known.count;
         recorder->assets_seen++) {
        Known *known = &recorder->known.items[recorder->assets_seen];
        if (known->kind != KIND_ASSET || known->has_content)
            continue;
        known->has_content = true;
        rt_recorder_order(recorder,
                          (Order){ORDER_LOAD, .track = (uint32_t)recorder->assets_seen,
                                  .size = strlen(known->name) + 1},
                          known->name);
    }
}
