#include <string.h>

#include "shot/settings_reference.h"
#include "shot/shot.h"

static const char INTRODUCTION[] =
    "# Settings\n\n"
    "Every key of a [shot](shots.md). `retake settings` prints this page, and `retake schema` "
    "prints "
    "[the same as a JSON Schema](shot.schema.json).\n\n"
    "A dot is nesting: `blur.shutter` is `{\"blur\": {\"shutter\": 180}}`, or `--set "
    "blur.shutter=180`. "
    "`[]` marks the keys of a list's items.\nAxes are right-handed with +Y up, and units are "
    "metres, "
    "seconds and degrees. A *time* is world seconds, or [an event](time.md#times-by-event).\n";

static const struct {
    FieldReader *read;
    const char *words;
} KINDS[] = {{SETTING_BOOLEAN, "true or false"},
             {SETTING_TEXT, "text"},
             {SETTING_VECTOR, "`[x,y,z]`"},
             {SETTING_ROTATION, "`[x,y,z,w]`"},
             {SETTING_LIST, "list"},
             {SETTING_CLIPS, "list"},
             {SETTING_IMAGE_SIZE, "`\"WxH\"`"},
             {SETTING_FRAME_RATE, "number or `\"N/D\"`"},
             {SETTING_ENTITY_OR_POINT, "name or `[x,y,z]`"},
             {SETTING_WORLD_TIME, "time"},
             {SETTING_SCREEN_POINT, "`[x,y]`"},
             {SETTING_ENTITY_OR_NULL, "name or `null`"},
             {SETTING_NAMES, "name or names"},
             {SETTING_VERSION, "1"},
             {SETTING_COLOR, "`\"#rrggbb\"`"},
             {SETTING_COLORS, "colour or colours"},
             {SETTING_FOCUS_TARGET, "name, `[x,y,z]` or metres"},
             {SETTING_FILE, "file or `null`"},
             {SETTING_TABLE_COLUMN, "name or number"},
             {SETTING_MODEL_MAP, "`{name: model}`"},
             {SETTING_NAMES_OR_BOOLEAN, "true, false or names"}};

const char *setting_section_title(const Setting *field) {
    static const struct {
        const char *first_key, *title;
    } sections[] = {{"retake_shot", "The file"},
                    {"from", "Time"},
                    {"output.size", "Output"},
                    {"blur.quality", "Blur"},
                    {"look.exposure", "Look"},
                    {"lens.f_stop", "Lens"},
                    {"trails.entities", "Trails and ghosts"},
                    {"overlays.font", "Overlays"},
                    {"camera.type", "Camera"},
                    {"camera.rig.stand.offset", "The rig"},
                    {"interest.recorded", "Points of interest"},
                    {"shake.scale", "Shake"},
                    {"sound.music", "Sound"},
                    {"director.length", "Director"},
                    {"review.jump", "Review"},
                    {"import.columns.time", "Import"}};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (strcmp(field->key, sections[i].first_key) == 0)
            return sections[i].title;
    }
    return NULL;
}

json_t *setting_default_json(const Setting *field) {
    if (field->initial)
        return json_loads(field->initial, JSON_DECODE_ANY, NULL);
    const char *dot = strchr(field->key, '.');
    if (!dot)
        return NULL;
    json_t *preset = json_loads(rt_embedded_find(preset_files, "cinematic"), 0, NULL);
    json_t *section = json_object_getn(preset, field->key, (size_t)(dot - field->key));
    json_t *value = json_incref(json_object_get(section, dot + 1));
    json_decref(preset);
    return value;
}

// Limits that are there only to keep the arithmetic sound would be clutter.
static void write_range(FILE *stream, const Setting *field) {
    const double vast = 1e4;
    bool is_whole = field->type == SETTING_INTEGER;
    if (field->min <= -vast)
        fputs(is_whole ? "whole number" : "number", stream);
    else if (field->max >= vast && !is_whole)
        fputs(field->min > 0 ? "above 0" : "0 or more", stream);
    else
        fprintf(stream, "%g to %g", field->min, field->max);
}

static void write_values(FILE *stream, const Setting *field) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (KINDS[i].read == field->type) {
            fputs(KINDS[i].words, stream);
            return;
        }
    }
    if (!field->choices)
        write_range(stream, field);
    for (const char *choice = field->choices; choice && *choice;) {
        size_t length = strcspn(choice, "|");
        fprintf(stream, "`%.*s`%s", (int)length, choice, choice[length] ? ", " : "");
        choice += length + (choice[length] != '\0');
    }
}

static void write_row(FILE *stream, const char *list, const Setting *field, bool names_types) {
    fprintf(stream, "| `%s%s%s` | ", list, *list ? "[]." : "", field->key);
    write_values(stream, field);
    fputs(" | ", stream);
    json_t *initial = setting_default_json(field);
    if (json_is_string(initial))
        fprintf(stream, "`%s`", json_string_value(initial));
    else if (initial)
        rt_json_write(stream, initial);
    json_decref(initial);
    char types[128];
    camera_types_describe(names_types ? field->flags : 0, types, sizeof types);
    fprintf(stream, " | %s%s%s%s |\n", *types ? "*" : "", types, *types ? ":* " : "", field->help);
}

void settings_write_markdown(FILE *stream) {
    fputs(INTRODUCTION, stream);
    for (const Setting *field = shot_settings; field->key; field++) {
        bool is_rig = strncmp(field->key, "camera.rig.", 11) == 0;
        if (setting_section_title(field))
            fprintf(stream,
                    "\n## %s\n\n%s| Key | Values | Default | Meaning |\n|---|---|---|---|\n",
                    setting_section_title(field),
                    is_rig ? "For `game`, `first_person` and `third_person`. Each replaces [the "
                             "recording's](feel-kit.md#the-rig).\n\n"
                           : "");
        if (field->help)
            write_row(stream, "", field, !is_rig);
        for (const Setting *item = field->item_settings; item && item->key; item++)
            write_row(stream, field->key, item, false);
    }
}
