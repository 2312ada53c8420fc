#include <string.h>

#include "shot/describe.h"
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
} KINDS[] = {{rt_read_flag, "true or false"},
             {rt_read_text, "text"},
             {rt_read_vector, "`[x,y,z]`"},
             {rt_read_rotation, "`[x,y,z,w]`"},
             {rt_read_list, "list"},
             {read_clips, "list"},
             {read_size, "`\"WxH\"`"},
             {read_rate, "number or `\"N/D\"`"},
             {read_aim, "name or `[x,y,z]`"},
             {read_when, "time"},
             {read_screen, "`[x,y]`"},
             {read_target, "name or `null`"},
             {read_names, "name or names"},
             {read_version, "1"},
             {rt_read_color, "`\"#rrggbb\"`"},
             {read_colors, "colour or colours"},
             {read_focal, "name, `[x,y,z]` or metres"},
             {read_file, "file or `null`"},
             {read_column, "name or number"},
             {read_models, "`{name: model}`"},
             {read_some, "true, false or names"}};

const char *describe_section(const Field *field) {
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
        if (strcmp(field->path, sections[i].first_key) == 0)
            return sections[i].title;
    }
    return NULL;
}

json_t *describe_default(const Field *field) {
    if (field->initial)
        return json_loads(field->initial, JSON_DECODE_ANY, NULL);
    const char *dot = strchr(field->path, '.');
    if (!dot)
        return NULL;
    json_t *preset = json_loads(rt_embedded_find(preset_files, "cinematic"), 0, NULL);
    json_t *section = json_object_getn(preset, field->path, (size_t)(dot - field->path));
    json_t *value = json_incref(json_object_get(section, dot + 1));
    json_decref(preset);
    return value;
}

// Limits that are there only to keep the arithmetic sound would be clutter.
static void write_range(FILE *stream, const Field *field) {
    const double vast = 1e4;
    bool is_whole = field->read == rt_read_integer;
    if (field->low <= -vast)
        fputs(is_whole ? "whole number" : "number", stream);
    else if (field->high >= vast && !is_whole)
        fputs(field->low > 0 ? "above 0" : "0 or more", stream);
    else
        fprintf(stream, "%g to %g", field->low, field->high);
}

static void write_values(FILE *stream, const Field *field) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (KINDS[i].read == field->read) {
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

static void write_row(FILE *stream, const char *list, const Field *field, bool names_types) {
    fprintf(stream, "| `%s%s%s` | ", list, *list ? "[]." : "", field->path);
    write_values(stream, field);
    fputs(" | ", stream);
    json_t *initial = describe_default(field);
    if (json_is_string(initial))
        fprintf(stream, "`%s`", json_string_value(initial));
    else if (initial)
        rt_json_write(stream, initial);
    json_decref(initial);
    char types[128];
    camera_type_list(names_types ? field->tags : 0, types, sizeof types);
    fprintf(stream, " | %s%s%s%s |\n", *types ? "*" : "", types, *types ? ":* " : "", field->help);
}

void describe_as_page(FILE *stream) {
    fputs(INTRODUCTION, stream);
    for (const Field *field = settings_table; field->path; field++) {
        bool is_rig = strncmp(field->path, "camera.rig.", 11) == 0;
        if (describe_section(field))
            fprintf(stream,
                    "\n## %s\n\n%s| Key | Values | Default | Meaning |\n|---|---|---|---|\n",
                    describe_section(field),
                    is_rig ? "For `game`, `first_person` and `third_person`. Each replaces [the "
                             "recording's](feel-kit.md#the-rig).\n\n"
                           : "");
        if (field->help)
            write_row(stream, "", field, !is_rig);
        for (const Field *item = field->items; item && item->path; item++)
            write_row(stream, field->path, item, false);
    }
}
