// Numbering what a recording names, and giving its assets their content.
#include <string.h>

#include "record/asset.h"
#include "record/recorder.h"

uint32_t rt_recorder_find(const RetakeRecorder *recorder, DefinitionKind kind, const char *name) {
    const int number = name ? rt_name_map_find(&recorder->names[kind], name) : -1;
    return number < 0 ? 0 : (uint32_t)number;
}

// Returns false when memory runs out.
static bool remember_definition(RetakeRecorder *recorder, DefinitionKind kind, const char *name) {
    const int number = (int)recorder->definitions.count;
    DefinitionState definition;
    memset(&definition, 0, sizeof definition); // an initialiser zeroes one member of a union
    definition.kind = kind;
    definition.name = rt_try_copy_text(name);
    if (!definition.name || !TRY_PUSH(recorder->definitions, definition)) {
        free(definition.name);
        return false;
    }
    return rt_name_map_try_set(&recorder->names[kind], name, number);
}

static uint32_t add_definition(RetakeRecorder *recorder, DefinitionKind kind, const char *name,
                               const Bytes *properties) {
    const uint32_t number = (uint32_t)recorder->definitions.count;
    if (!rt_catalog_check_definition_count((size_t)number + 1, &recorder->last_error))
        return 0;
    Bytes payload = {.has_failed = properties->has_failed};
    rt_bytes_put_text(&payload, name);
    rt_bytes_put(&payload, properties->items, properties->count);
    const RecordCommand command = {
        .type = RECORD_COMMAND_DEFINE, .kind = (uint8_t)kind, .size = payload.count};
    bool is_added;
    if (payload.has_failed || !remember_definition(recorder, kind, name))
        is_added = rt_recorder_fail_out_of_memory(recorder);
    else
        is_added = rt_recorder_add_command(recorder, command, payload.items);
    rt_bytes_free(&payload);
    return is_added ? number : 0;
}

uint32_t rt_recorder_define(RetakeRecorder *recorder, DefinitionKind kind, const char *name,
                            const Bytes *properties) {
    const uint32_t number = add_definition(recorder, kind, name, properties);
    ByteCursor cursor = rt_bytes_cursor(properties);
    Property property;
    while (is_recording(recorder) && rt_properties_next(&cursor, &property)) {
        if (rt_property_names_asset(property.key))
            rt_recorder_find_or_define(recorder, KIND_ASSET, rt_cursor_read_text(&property.value));
    }
    return number;
}

uint32_t rt_recorder_find_or_define(RetakeRecorder *recorder, DefinitionKind kind,
                                    const char *name) {
    const uint32_t number = rt_recorder_find(recorder, kind, name);
    if (number)
        return number;
    if (!kind_is_instantaneous(kind) && !rt_check_text(name, "a name", &recorder->last_error))
        return 0;
    return add_definition(recorder, kind, name, &(Bytes){0});
}

static bool declare_asset(RetakeRecorder *recorder, const char *name, ByteCursor content) {
    Report *report = &recorder->last_error;
    if (!rt_check_text(name, "an asset's name", report) || !rt_asset_check(name, content, report))
        return false;
    const uint32_t number = rt_recorder_find_or_define(recorder, KIND_ASSET, name);
    if (!number)
        return false;
    DefinitionState *asset = definition_state(recorder, number);
    if (asset->has_content)
        return rt_fail(report, "%s was already given, or read as a file", name);
    asset->has_content = true;
    const RecordCommand command = {
        .type = RECORD_COMMAND_ASSET, .definition = number, .size = content.remaining};
    return rt_recorder_add_command(recorder, command, content.data);
}

RetakeStatus retake_declare_asset(RetakeRecorder *recorder, const char *name, const void *data,
                                  size_t size) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    const ByteCursor content = {.data = data, .remaining = data ? size : 0};
    return rt_recorder_end_call(recorder, declare_asset(recorder, name, content));
}

void rt_recorder_load_assets(RetakeRecorder *recorder) {
    while (is_recording(recorder) &&
           recorder->first_unloaded_definition < recorder->definitions.count) {
        const uint32_t number = (uint32_t)recorder->first_unloaded_definition;
        recorder->first_unloaded_definition++;
        DefinitionState *definition = definition_state(recorder, number);
        if (definition->kind != KIND_ASSET || definition->has_content)
            continue;
        definition->has_content = true;
        const RecordCommand command = {.type = RECORD_COMMAND_LOAD_ASSET,
                                       .definition = number,
                                       .size = strlen(definition->name) + 1};
        rt_recorder_add_command(recorder, command, definition->name);
    }
}
