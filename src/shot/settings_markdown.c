// Writes the reference page of settings: a Markdown table for each section.
#include "shot/settings_reference.h"

static const char INTRODUCTION[] =
    "# Settings\n"
    "\n"
    "Every key of a [shot](shots.md). `retake settings` prints this page, and `retake schema` "
    "prints [the same as a JSON Schema](shot.schema.json).\n"
    "\n"
    "A dot is nesting: `blur.shutter` is `{\"blur\": {\"shutter\": 180}}`, or "
    "`--set blur.shutter=180`. `[]` marks the keys of a list's items.\n"
    "Axes are right-handed with +Y up, and units are metres, seconds and degrees. A *time* is "
    "world seconds, or [an event](time.md#times-by-event).\n";

// Numbers and choices have no entry, since their ranges and names describe them.
static const char *const type_descriptions[SETTING_TYPE_COUNT] = {
    [SETTING_BOOLEAN] = "true or false",
    [SETTING_TEXT] = "text",
    [SETTING_VECTOR] = "`[x,y,z]`",
    [SETTING_EXTENTS] = "number or `[r,g,b]`",
    [SETTING_ROTATION] = "`[x,y,z,w]`",
    [SETTING_COLOR] = "`\"#rrggbb\"`",
    [SETTING_LIST] = "list",
    [SETTING_IMAGE_SIZE] = "`\"WxH\"`",
    [SETTING_FRAME_RATE] = "number or `\"N/D\"`",
    [SETTING_WORLD_TIME] = "time",
    [SETTING_SCREEN_POINT] = "`[x,y]`",
    [SETTING_ENTITY_OR_POINT] = "name or `[x,y,z]`",
    [SETTING_ENTITY_OR_NULL] = "name or `null`",
    [SETTING_FOCUS_TARGET] = "name, `[x,y,z]` or metres",
    [SETTING_FILE] = "file or `null`",
    [SETTING_NAMES] = "name or names",
    [SETTING_NAMES_OR_BOOLEAN] = "true, false or names",
    [SETTING_TIMES] = "list of seconds",
    [SETTING_COLORS] = "colour or colours",
    [SETTING_TABLE_COLUMN] = "name or number",
    [SETTING_MODEL_MAP] = "`{name: model}`",
    [SETTING_CLIPS] = "list",
    [SETTING_VERSION] = "1",
};

// Limits this large are there only to keep the arithmetic sound, and would be clutter.
static const double UNINTERESTING_LIMIT = 1e4;

const char *setting_section_title(const Setting *setting) {
    return setting->section ? setting->section->title : NULL;
}

static void write_range(FILE *stream, const Setting *setting) {
    const bool is_integer = setting->type == SETTING_INTEGER;
    if (setting->min <= -UNINTERESTING_LIMIT)
        fputs(is_integer ? "whole number" : "number", stream);
    else if (setting->max >= UNINTERESTING_LIMIT && !is_integer)
        fputs(setting->min > 0 ? "above 0" : "0 or more", stream);
    else
        fprintf(stream, "%g to %g", setting->min, setting->max);
}

static void write_allowed_values(FILE *stream, const Setting *setting) {
    if (type_descriptions[setting->type]) {
        fputs(type_descriptions[setting->type], stream);
    } else if (setting->type == SETTING_CHOICE) {
        for (int i = 0; setting->choices[i]; i++)
            fprintf(stream, "%s`%s`", i > 0 ? ", " : "", setting->choices[i]);
    } else {
        write_range(stream, setting);
    }
}

static void write_default(FILE *stream, const Setting *setting) {
    json_t *json = setting_default_json(setting);
    if (json_is_string(json))
        fprintf(stream, "`%s`", json_string_value(json));
    else if (json)
        rt_json_write(stream, json);
    json_decref(json);
}

// `list` is the setting whose items have this one, or NULL.
static void write_row(FILE *stream, const Setting *list, const Setting *setting,
                      bool names_camera_types) {
    if (list)
        fprintf(stream, "| `%s[].%s` | ", list->key, setting->key);
    else
        fprintf(stream, "| `%s` | ", setting->key);
    write_allowed_values(stream, setting);
    fputs(" | ", stream);
    write_default(stream, setting);
    fputs(" | ", stream);
    if (names_camera_types && setting->camera_types) {
        char types[128];
        camera_types_describe(setting->camera_types, types, sizeof types);
        fprintf(stream, "*%s:* ", types);
    }
    fprintf(stream, "%s |\n", setting->help);
}

static void write_heading(FILE *stream, const SettingSection *section) {
    fprintf(stream, "\n## %s\n\n", section->title);
    if (section->introduction)
        fprintf(stream, "%s\n\n", section->introduction);
    fputs("| Key | Values | Default | Meaning |\n|---|---|---|---|\n", stream);
}

void settings_write_markdown(FILE *stream) {
    fputs(INTRODUCTION, stream);
    // A section's introduction says which cameras it is for, so its rows need not.
    bool has_introduction = false;
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->section) {
            write_heading(stream, setting->section);
            has_introduction = setting->section->introduction != NULL;
        }
        if (setting->help)
            write_row(stream, NULL, setting, !has_introduction);
        for (const Setting *item = setting->item_settings; item && item->key; item++)
            write_row(stream, setting, item, false);
    }
}
