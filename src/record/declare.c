// Numbering what a recording names: assets, cameras, inputs and words.
#include <string.h>

#include "record/asset.h"
#include "record/recorder.h"

static uint32_t find(const RetakeRecorder *recorder, DefinitionKind kind, const char *name) {
    int number = name ? rt_name_map_find(&recorder->names[kind], name) : -1;
    return number < 0 ? 0 : (uint32_t)number;
}

static uint32_t add_definition(RetakeRecorder *recorder, DefinitionKind kind, const char *name,
                               const Bytes *props) {
    uint32_t number = (uint32_t)recorder->definitions.count;
    if (!rt_catalog_check_definition_count((size_t)number + 1, &recorder->last_error))
        return 0;
    Bytes data = {.has_failed = props->has_failed};
    rt_bytes_put_text(&data, name);
    rt_bytes_put(&data, props->items, props->count);
    DefinitionState known;
    memset(&known, 0, sizeof known);
    known.kind = kind;
    known.name = strdup(name);
    bool kept = known.name && TRY_PUSH(recorder->definitions, known);
    if (!kept)
        free(known.name);
    bool added =
        (kept && !data.has_failed && rt_name_map_try_set(&recorder->names[kind], name, (int)number))
            ? rt_recorder_order(recorder,
                                (RecordCommand){RECORD_COMMAND_DEFINE, kind, .size = data.count},
                                data.items)
            : rt_recorder_out_of_memory(recorder);
    rt_bytes_free(&data);
    return added ? number : 0;
}

uint32_t rt_recorder_define(RetakeRecorder *recorder, DefinitionKind kind, const char *name,
                            Bytes *props) {
    uint32_t number = add_definition(recorder, kind, name, props);
    ByteCursor cursor = rt_bytes_cursor(props);
    for (Property prop; is_recording(recorder) && rt_properties_next(&cursor, &prop);) {
        if (rt_property_names_asset(prop.key))
            rt_recorder_named(recorder, KIND_ASSET, rt_cursor_read_text(&prop.value));
    }
    rt_bytes_free(props);
    return number;
}

uint32_t rt_recorder_named(RetakeRecorder *recorder, DefinitionKind kind, const char *name) {
    uint32_t number = find(recorder, kind, name);
    if (number || (kind != KIND_EVENT && !rt_check_text(name, "a name", &recorder->last_error)))
        return number;
    return add_definition(recorder, kind, name, &(Bytes){0});
}

uint32_t rt_recorder_input(RetakeRecorder *recorder, const char *name, bool is_delta) {
    uint32_t input = find(recorder, KIND_INPUT, name);
    if (!input && rt_check_text(name, "an input's name", &recorder->last_error)) {
        Bytes props = {0};
        if (is_delta)
            rt_properties_put_text(&props, "kind", "delta");
        input = rt_recorder_define(recorder, KIND_INPUT, name, &props);
        if (input)
            recorder->definitions.items[input].input.is_delta = is_delta;
    }
    if (!input || recorder->definitions.items[input].input.is_delta == is_delta)
        return input;
    rt_fail(&recorder->last_error, "the input \"%s\" cannot be both a level and a delta", name);
    return 0;
}

RetakeStatus retake_declare_asset(RetakeRecorder *recorder, const char *name, const void *data,
                                  size_t size) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    Report *report = &recorder->last_error;
    bool valid = rt_check_text(name, "an asset's name", report) &&
                 rt_asset_check(name, (ByteCursor){data, data ? size : 0}, report);
    uint32_t asset = valid ? rt_recorder_named(recorder, KIND_ASSET, name) : 0;
    valid = asset && (!recorder->definitions.items[asset].has_content ||
                      rt_fail(report, "%s was already given, or read as a file", name));
    if (valid)
        recorder->definitions.items[asset].has_content = true;
    return rt_recorder_outcome(
        recorder,
        valid && rt_recorder_order(
                     recorder, (RecordCommand){RECORD_COMMAND_ASSET, .track = asset, .size = size},
                     data));
}

void rt_recorder_load_assets(RetakeRecorder *recorder) {
    for (; is_recording(recorder) && recorder->assets_seen < recorder->definitions.count;
         recorder->assets_seen++) {
        DefinitionState *known = &recorder->definitions.items[recorder->assets_seen];
        if (known->kind != KIND_ASSET || known->has_content)
            continue;
        known->has_content = true;
        rt_recorder_order(recorder,
                          (RecordCommand){RECORD_COMMAND_LOAD_ASSET,
                                          .track = (uint32_t)recorder->assets_seen,
                                          .size = strlen(known->name) + 1},
                          known->name);
    }
}
