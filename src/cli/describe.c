// `retake presets`, `retake settings` and `retake schema`, which say what a shot can hold.
#include <string.h>

#include "cli/cli.h"
#include "shot/settings_reference.h"
#include "shot/shot.h"

static ExitStatus run_presets(const Arguments *arguments, Report *report) {
    (void)arguments;
    for (const EmbeddedFile *preset = preset_files; preset->name; preset++) {
        json_t *json = rt_json_parse(preset->text, strlen(preset->text), report);
        printf("%-13s%s\n", preset->name, json_string_value(json_object_get(json, "description")));
        json_decref(json);
    }
    return STATUS_OK;
}

static ExitStatus run_settings(const Arguments *arguments, Report *report) {
    (void)arguments;
    (void)report;
    settings_write_markdown(stdout);
    return STATUS_OK;
}

static ExitStatus run_schema(const Arguments *arguments, Report *report) {
    (void)arguments;
    (void)report;
    json_t *schema = settings_json_schema();
    json_dumpf(schema, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(schema);
    return STATUS_OK;
}

const Command presets_command = {
    .name = "presets",
    .usage = "",
    .summary = "Lists the shipped presets",
    .run = run_presets,
};

const Command settings_command = {
    .name = "settings",
    .usage = "",
    .summary = "Lists every key of a shot, as Markdown",
    .run = run_settings,
};

const Command schema_command = {
    .name = "schema",
    .usage = "",
    .summary = "Prints the JSON Schema of shots",
    .run = run_schema,
};
