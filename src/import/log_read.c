// Imports a log, Retake's text format of one JSON object a line. docs/log-format.md describes it.
#include <errno.h>
#include <string.h>

#include "base/encoding.h"
#include "import/appearance.h"
#include "import/convert_axes.h"
#include "import/importer.h"
#include "import/log_assets.h"
#include "import/log_keys.h"
#include "io/read.h"
#include "io/setting_values.h"
#include "model/effect_keys.h"
#include "os/file.h"

#define WHITESPACE " \t\r\n"

enum { MAX_LINE_MIB = 1, MAX_LINE_BYTES = MAX_LINE_MIB << 20 };

// Where an entity appears in the log. It may be used before it is declared, so names are checked at
// the end.
typedef struct {
    size_t first_line;
    size_t declaration_line; // 0 until it is declared
} EntityLines;

typedef struct {
    const char *path;
    TakeBuilder *builder;
    Report *report;
    LogAssets assets;
    size_t line_number; // from 1
    bool has_header, has_samples;
    Axes axes;
    ARRAY(EntityLines) entity_lines; // indexed as the builder's items are
} LogReader;

bool log_recognise(const char *start, size_t size) {
    (void)size;
    start = rt_skip_bom(start);
    return start[strspn(start, WHITESPACE)] == '{';
}

// NULL unless the line has text under `key`.
static const char *text_at(const json_t *line, const char *key) {
    return json_string_value(json_object_get(line, key));
}

static bool has_key(const json_t *line, const char *key) {
    return json_object_get(line, key) != NULL;
}

// The entity's item in the builder. It notes the line if this is the entity's first.
static int find_or_add_entity(LogReader *reader, const char *name) {
    int entity = take_builder_find_or_add(reader->builder, KIND_ENTITY, name);
    while (reader->entity_lines.count <= (size_t)entity)
        PUSH(reader->entity_lines, (EntityLines){.first_line = reader->line_number});
    return entity;
}

// ---- Declarations

// A null stores nothing.
static bool store_property(LogReader *reader, int item, const char *key, const json_t *value) {
    Bytes *properties = take_builder_props(reader->builder, item);
    double numbers[MAX_PROPERTY_NUMBERS];
    const size_t count = json_array_size(value);
    if (json_is_number(value)) {
        rt_properties_put_number(properties, key, json_number_value(value));
    } else if (count && count <= MAX_PROPERTY_NUMBERS &&
               rt_json_get_numbers(value, numbers, count)) {
        rt_properties_put_numbers(properties, key, numbers, count);
    } else if (json_is_boolean(value)) {
        rt_properties_put_boolean(properties, key, json_is_true(value));
    } else if (json_is_string(value)) {
        rt_properties_put_text(properties, key, json_string_value(value));
        if (rt_property_names_asset(key))
            return log_assets_load(&reader->assets, key, json_string_value(value));
    }
    return true;
}

// Stores the values of a checked line, or of an object in it, as an item's properties. `section` is
// the object's path, or "" for the line itself.
static bool store_properties(LogReader *reader, int item, const char *section, json_t *object) {
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        char key[64];
        snprintf(key, sizeof key, "%s%s%s", section, *section ? "." : "", name);
        bool is_stored = json_is_object(value) ? store_properties(reader, item, key, value)
                                               : store_property(reader, item, key, value);
        if (!is_stored)
            return false;
    }
    return true;
}

static bool check_cube_faces(const json_t *header, const char *key, Report *report) {
    const size_t count = json_object_size(json_object_get(header, key));
    return count == 0 || count == CUBE_FACE_COUNT ||
           rt_fail(report, "%s needs all of right, left, up, down, front and back", key);
}

static bool read_header(LogReader *reader, json_t *line) {
    Report *report = reader->report;
    const json_t *version = json_object_get(line, "retake_log");
    if (!version)
        return rt_fail(report, "a log starts with a header line, such as {\"retake_log\":1}");
    if (json_number_value(version) > LOG_VERSION)
        return rt_fail(report, "log version %g needs a newer Retake; this one reads %d",
                       json_number_value(version), LOG_VERSION);
    if (!log_check_keys(LOG_LINE_HEADER, line, report))
        return false;
    if (!check_cube_faces(line, "sky", report) || !check_cube_faces(line, "ambient_faces", report))
        return false;
    if (has_key(line, "sky") && has_key(line, "panorama"))
        return rt_fail(report, "give a sky of six pictures or a panorama, not both");
    const json_t *look = json_object_get(line, "look"), *grid = json_object_get(line, "light_grid");
    const int tone_curve = rt_choices_find(rt_tone_curve_names, text_at(look, "tone_curve"));
    if (tone_curve == RETAKE_TONE_RECORDED && !has_key(look, "tone_table"))
        return rt_fail(report, "the tone curve \"recorded\" needs look.tone_table");
    if (json_object_size(grid) && !has_key(grid, "image"))
        return rt_fail(report, "light_grid needs its \"image\"");

    reader->has_header = true;
    json_object_del(line, "retake_log");
    if (has_key(line, "axes"))
        reader->axes = (Axes)rt_choices_find(rt_axes_names, text_at(line, "axes"));
    if (reader->axes != RETAKE_AXES_GLTF) // the take is converted, so its header must not name them
        json_object_del(line, "axes");
    if (has_key(line, "subject"))
        find_or_add_entity(reader, text_at(line, "subject"));
    return store_properties(reader, HEADER_ITEM, "", line);
}

// Checks the rules that involve more than one of an entity's keys.
static bool check_entity_keys_agree(const LogReader *reader, const json_t *line) {
    Report *report = reader->report;
    const bool has_model = has_key(line, "model") || has_key(line, "stand_in");
    if (has_model && (has_key(line, "shape") || has_key(line, "size")))
        return rt_fail(report, "a model has no shape or size; resize it with \"scale\"");
    if (has_model && has_key(line, "image"))
        return rt_fail(report, "an image is for a shape; a model has its own");
    if (!effect_check_keys(json_object_get(line, "effect"), report))
        return false;

    const bool has_joint = has_key(line, "joint"), has_socket = has_key(line, "socket");
    const Bytes *header = take_builder_props(reader->builder, HEADER_ITEM);
    if ((has_joint || has_socket) && !text_at(line, "parent") &&
        !rt_properties_has(header, "level"))
        return rt_fail(report, "a joint or a socket needs the \"parent\" whose model has it");
    if (has_joint && has_socket)
        return rt_fail(report, "give a joint to move it, or a socket to ride on it, not both");
    return true;
}

static bool declare_entity(LogReader *reader, json_t *line) {
    const char *name = text_at(line, "entity");
    const int entity = find_or_add_entity(reader, name);
    EntityLines *lines = &reader->entity_lines.items[entity];
    if (lines->declaration_line)
        return rt_fail(reader->report, "the entity \"%s\" was already declared on line %zu", name,
                       lines->declaration_line);
    lines->declaration_line = reader->line_number;
    if (!check_entity_keys_agree(reader, line))
        return false;
    if (text_at(line, "parent"))
        find_or_add_entity(reader, text_at(line, "parent"));
    const char *beam_end = text_at(json_object_get(line, "effect"), "to");
    if (beam_end)
        find_or_add_entity(reader, beam_end);
    json_object_del(line, "entity");
    if (!store_properties(reader, entity, "", line))
        return false;
    if (has_key(line, "stand_in") && !has_key(line, "model"))
        appearance_set_painted_stand_in(reader->builder, entity, text_at(line, "stand_in"),
                                        (size_t)entity);
    return true;
}

static bool declare_track(LogReader *reader, json_t *line, DefinitionKind kind) {
    const char *name_key = rt_track_layout(kind)->log_key;
    const char *name = text_at(line, name_key);
    const int item = take_builder_find_or_add(reader->builder, kind, name);
    if (take_builder_props(reader->builder, item)->count)
        return rt_fail(reader->report, "the %s \"%s\" was already declared", name_key, name);
    json_object_del(line, name_key);
    return store_properties(reader, item, "", line);
}

static bool declare_input(LogReader *reader, json_t *line) {
    return declare_track(reader, line, KIND_INPUT);
}

// A camera's KIND_FOCUS track holds its declaration.
static bool declare_camera(LogReader *reader, json_t *line) {
    return declare_track(reader, line, KIND_FOCUS);
}

// ---- Samples

// Whether the line has any value of a track of this kind.
static bool has_values_of(const json_t *line, DefinitionKind kind) {
    for (const Setting *value = rt_track_layout(kind)->values; value->key; value++) {
        if (has_key(line, value->key))
            return true;
    }
    return false;
}

static double line_time(const json_t *line) {
    return json_number_value(json_object_get(line, "t"));
}

static unsigned line_row_flags(const json_t *line) {
    unsigned flags = 0;
    if (json_is_true(json_object_get(line, "teleport")))
        flags |= ROW_FLAG_TELEPORT;
    if (json_is_true(json_object_get(line, "gone")))
        flags |= ROW_FLAG_GONE;
    return flags;
}

// The number that a row stores for a checked value that is not an array.
static double scalar_cell(LogReader *reader, const Setting *value, const json_t *json) {
    if (json_is_null(json)) // a reference to nothing
        return -1;
    if (json_is_boolean(json))
        return json_is_true(json) ? 1 : 0;
    if (json_is_number(json))
        return json_number_value(json);
    const char *text = json_string_value(json);
    if (value->type == SETTING_COLOR)
        return (double)strtol(text + 1, NULL, 16);
    const DefinitionKind referent_kind = rt_track_value_referent_kind(value);
    if (referent_kind == KIND_ENTITY)
        return find_or_add_entity(reader, text);
    return take_builder_find_or_add(reader->builder, referent_kind, text);
}

static bool add_row(LogReader *reader, DefinitionKind kind, const char *track_name,
                    const json_t *line, unsigned flags) {
    TakeBuilder *builder = reader->builder;
    const int track = take_builder_find_or_add(builder, kind, track_name);
    const double time = line_time(line);
    const double *last_row = take_builder_last_row(builder, track);
    const bool allows_any_order = kind_is_instantaneous(kind) || kind == KIND_TRAUMA;
    if (last_row && time < last_row[ROW_TIME] && !allows_any_order)
        return rt_fail(reader->report, "time runs backwards for \"%s\": %g s comes after %g s",
                       track_name, time, last_row[ROW_TIME]);

    double *row = take_builder_open_row(builder, track, time, flags);
    for (const Setting *value = rt_track_layout(kind)->values; value->key; value++) {
        const json_t *json = json_object_get(line, value->key);
        if (!json)
            continue;
        const size_t width = rt_setting_width(value);
        double cells[ROW_MAX_WIDTH];
        if (!rt_json_get_numbers(json, cells, width))
            cells[0] = scalar_cell(reader, value, json);
        row_set_values(row, rt_track_value_column(value), cells, width);
    }
    if (kind == KIND_ANIMATION)
        rt_rows_complete_animation(&builder->items.items[track].rows);
    reader->has_samples = true;
    return true;
}

// A line can add a row to several tracks of one name. One is the pose. The others, its states, are
// an entity's animation and appearance, or a camera's focus. `state_kinds` ends with KIND_UNKNOWN.
static bool add_pose_and_states(LogReader *reader, const char *name, const json_t *line,
                                DefinitionKind pose_kind, const DefinitionKind *state_kinds) {
    const unsigned flags = line_row_flags(line);
    bool has_state = false;
    for (const DefinitionKind *kind = state_kinds; *kind; kind++)
        has_state |= has_values_of(line, *kind);
    const bool has_pose = !has_state || flags || has_values_of(line, pose_kind);
    if (has_pose && !add_row(reader, pose_kind, name, line, flags))
        return false;
    for (const DefinitionKind *kind = state_kinds; *kind; kind++) {
        if (has_values_of(line, *kind) && !add_row(reader, *kind, name, line, 0))
            return false;
    }
    return true;
}

static const DefinitionKind entity_state_kinds[] = {KIND_ANIMATION, KIND_APPEARANCE, KIND_UNKNOWN};
static const DefinitionKind camera_state_kinds[] = {KIND_FOCUS, KIND_UNKNOWN};

// An entity's states end with it, or every later chunk would have to carry their tracks.
static void end_states(TakeBuilder *builder, const char *entity_name, double time) {
    for (const DefinitionKind *kind = entity_state_kinds; *kind; kind++) {
        int track = rt_name_map_find(&builder->items_by_name[*kind], entity_name);
        if (track >= 0 && take_builder_last_row(builder, track)[ROW_TIME] <= time)
            take_builder_open_row(builder, track, time, ROW_FLAG_GONE);
    }
}

static bool add_entity_sample(LogReader *reader, json_t *line) {
    const char *name = text_at(line, "entity");
    const char *model = text_at(line, "model");
    find_or_add_entity(reader, name);
    if ((model && !log_assets_load(&reader->assets, "model", model)) ||
        !add_pose_and_states(reader, name, line, KIND_ENTITY, entity_state_kinds))
        return false;
    if (line_row_flags(line) & ROW_FLAG_GONE)
        end_states(reader->builder, name, line_time(line));
    return true;
}

// A rig is a camera that follows the player. Its tick is what it did in one step of the game, and
// its tuning is its settings.
static bool add_camera_sample(LogReader *reader, json_t *line) {
    const char *name = text_at(line, "camera");
    const bool is_shaken = json_is_true(json_object_get(line, "shaken"));
    const DefinitionKind pose_kind = is_shaken ? KIND_SHAKEN_CAMERA : KIND_CAMERA;
    const bool has_rig_tick = has_values_of(line, KIND_RIG);
    const bool has_rig_tuning = has_values_of(line, KIND_RIG_TUNING);
    if (!has_rig_tick && !has_rig_tuning)
        return add_pose_and_states(reader, name, line, pose_kind, camera_state_kinds);

    const DefinitionKind rig_kind = has_rig_tick ? KIND_RIG : KIND_RIG_TUNING;
    if ((has_rig_tick && has_rig_tuning) || has_values_of(line, pose_kind) ||
        has_values_of(line, KIND_FOCUS))
        return rt_fail(reader->report, "\"%s\" needs a line of its own",
                       rt_track_layout(rig_kind)->values->key);
    return add_row(reader, rig_kind, name, line, line_row_flags(line));
}

static bool add_input_sample(LogReader *reader, json_t *line) {
    if (!has_key(line, "value"))
        return rt_fail(reader->report, "an input's sample needs a \"value\"");
    return add_row(reader, KIND_INPUT, text_at(line, "input"), line, 0);
}

static bool add_value(LogReader *reader, json_t *line) {
    if (has_key(line, "value") == has_key(line, "text"))
        return rt_fail(reader->report,
                       "a line with a \"name\" needs either a \"value\" or a \"text\"");
    return add_row(reader, KIND_VALUE, text_at(line, "name"), line, 0);
}

// A sound whose file cannot be used becomes null, which is silence.
static bool prepare_sound(LogReader *reader, json_t *line) {
    if (text_at(line, "entity") && has_key(line, "pos"))
        return rt_fail(reader->report, "give a sound an \"entity\" or a \"pos\", not both");
    bool is_usable = true;
    const char *name = text_at(line, "sound");
    if (name && !log_assets_load_sound(&reader->assets, name, &is_usable))
        return false;
    if (!is_usable)
        json_object_set_new(line, "sound", json_null());
    return true;
}

static bool add_one_shot(LogReader *reader, json_t *line) {
    return prepare_sound(reader, line) && add_row(reader, KIND_ONE_SHOT, "", line, 0);
}

static bool add_sound_loop(LogReader *reader, json_t *line) {
    TakeBuilder *builder = reader->builder;
    const char *name = text_at(line, "loop");
    const unsigned flags = line_row_flags(line);
    const double *last_row =
        take_builder_last_row(builder, take_builder_find_or_add(builder, KIND_SOUND_LOOP, name));
    const bool is_playing = last_row && !(row_flags(last_row) & ROW_FLAG_GONE);
    if (!is_playing && !flags && !has_key(line, "sound"))
        return rt_fail(reader->report,
                       "the loop \"%s\" is not playing, so this line needs its \"sound\"", name);
    return prepare_sound(reader, line) && add_row(reader, KIND_SOUND_LOOP, name, line, flags);
}

static bool add_trauma(LogReader *reader, json_t *line) {
    const char *camera = text_at(line, "camera");
    return add_row(reader, KIND_TRAUMA, camera ? camera : MAIN_CAMERA_NAME, line, 0);
}

static bool add_event(LogReader *reader, json_t *line) {
    return add_row(reader, KIND_EVENT, "", line, 0);
}

// ---- Lines

// The first of these whose key a line has says what the line is.
static const struct {
    const char *key;
    bool has_time;
    LogLineKind kind;
    bool (*read)(LogReader *reader, json_t *line);
} line_handlers[] = {
    {"event", true, LOG_LINE_EVENT, add_event},
    {"loop", true, LOG_LINE_SOUND_LOOP, add_sound_loop},
    {"sound", true, LOG_LINE_ONE_SHOT, add_one_shot},
    {"trauma", true, LOG_LINE_TRAUMA, add_trauma},
    {"camera", true, LOG_LINE_CAMERA_SAMPLE, add_camera_sample},
    {"input", true, LOG_LINE_INPUT_SAMPLE, add_input_sample},
    {"entity", true, LOG_LINE_ENTITY_SAMPLE, add_entity_sample},
    {"name", true, LOG_LINE_VALUE, add_value},
    {"input", false, LOG_LINE_INPUT, declare_input},
    {"entity", false, LOG_LINE_ENTITY, declare_entity},
    {"camera", false, LOG_LINE_CAMERA, declare_camera},
};

static bool has_sample_values(const json_t *line) {
    return has_values_of(line, KIND_ENTITY) || has_values_of(line, KIND_INPUT) ||
           has_values_of(line, KIND_ANIMATION) || has_values_of(line, KIND_CAMERA) ||
           has_values_of(line, KIND_FOCUS) || has_key(line, "sound");
}

static bool read_line(LogReader *reader, json_t *line) {
    Report *report = reader->report;
    if (!reader->has_header)
        return read_header(reader, line);
    if (has_key(line, "retake_log"))
        return rt_fail(report, "a second header; keep each recording in a file of its own");
    const bool has_time = has_key(line, "t");
    if (!has_time && has_sample_values(line))
        return rt_fail(report, "a sample needs its time, \"t\"");
    if (has_key(line, "event") && has_key(line, "sound"))
        return rt_fail(report, "an \"event\" and a \"sound\" each need a line of their own");
    for (size_t i = 0; i < COUNT_OF(line_handlers); i++) {
        if (line_handlers[i].has_time == has_time && has_key(line, line_handlers[i].key))
            return log_check_keys(line_handlers[i].kind, line, report) &&
                   line_handlers[i].read(reader, line);
    }
    if (has_time)
        return rt_fail(report, "a line with \"t\" needs one of \"entity\", \"camera\", \"input\", "
                               "\"name\", \"sound\", \"loop\", \"trauma\" or \"event\"");
    return rt_fail(report, "a line needs a time, \"t\", unless it declares an \"entity\", a "
                           "\"camera\" or an \"input\"");
}

// `buffer` holds `length` bytes, with the line's '\n' if it has one, and then a terminator.
static bool parse_line(LogReader *reader, const char *buffer, size_t length) {
    if (length > MAX_LINE_BYTES)
        return rt_fail(reader->report, "the line is too long; the limit is %d MiB", MAX_LINE_MIB);
    const bool has_newline = buffer[length - 1] == '\n';
    const char *text = reader->line_number == 1 ? rt_skip_bom(buffer) : buffer;
    const char *end = has_newline ? buffer + length - 1 : buffer + length;
    const size_t size = (size_t)(end - text);
    if (strspn(text, WHITESPACE) >= size)
        return true;

    json_t *line = rt_json_parse(text, size, reader->report);
    if (!line) {
        bool is_cut_by_crash = !has_newline && reader->has_samples && end[-1] != '}';
        if (is_cut_by_crash)
            rt_warn(reader->report, "%s:%zu: the last line is cut short, and was left out",
                    reader->path, reader->line_number);
        return is_cut_by_crash;
    }
    bool is_valid = read_line(reader, line) &&
                    rt_catalog_check_definition_count(reader->builder->items.count, reader->report);
    json_decref(line);
    return is_valid;
}

static bool read_lines(LogReader *reader, FILE *file) {
    const size_t capacity = MAX_LINE_BYTES + 1; // one more byte shows that a line is too long
    char *buffer = rt_alloc(capacity + 1, 1);
    bool is_valid = true;
    while (is_valid) {
        size_t length = os_stream_read_line(file, buffer, capacity);
        if (length == 0)
            break;
        buffer[length] = '\0';
        reader->line_number++;
        is_valid = parse_line(reader, buffer, length);
    }
    if (is_valid && ferror(file))
        is_valid = rt_fail(reader->report, "%s", strerror(errno));
    free(buffer);
    return is_valid;
}

// ---- Checks of the whole log. One that fails sets the reader's line to the one at fault.

static bool fail_undeclared_entity(LogReader *reader, size_t entity) {
    const BuilderItem *items = reader->builder->items.items;
    const char *name = items[entity].name;
    NameSuggestions suggestions = {.query = name};
    for (size_t i = 0; i < reader->entity_lines.count; i++) {
        if (reader->entity_lines.items[i].declaration_line)
            rt_suggestions_offer(&suggestions, items[i].name);
    }
    reader->line_number = reader->entity_lines.items[entity].first_line;
    if (suggestions.best)
        return rt_fail(reader->report,
                       "the entity \"%s\" is never declared; the nearest name is \"%s\"", name,
                       suggestions.best);
    return rt_fail(reader->report,
                   "the entity \"%s\" is never declared; add a line with its name, a \"shape\" or "
                   "\"model\", and no \"t\"",
                   name);
}

static bool check_entity_depth(LogReader *reader, size_t entity) {
    TakeBuilder *builder = reader->builder;
    int ancestor = (int)entity;
    for (int depth = 0; depth < MAX_ENTITY_DEPTH; depth++) {
        const char *parent =
            rt_properties_get_text(take_builder_props(builder, ancestor), "parent");
        if (!parent)
            return true;
        ancestor = take_builder_find_or_add(builder, KIND_ENTITY, parent);
    }
    reader->line_number = reader->entity_lines.items[entity].declaration_line;
    return rt_fail(reader->report, "the parents of \"%s\" form a loop, or go over %d deep",
                   builder->items.items[entity].name, MAX_ENTITY_DEPTH);
}

static bool check_entities(LogReader *reader) {
    for (size_t i = 0; i < reader->entity_lines.count; i++) {
        const BuilderItem *item = &reader->builder->items.items[i];
        if (item->kind != KIND_ENTITY)
            continue;
        const size_t declaration_line = reader->entity_lines.items[i].declaration_line;
        if (!declaration_line)
            return fail_undeclared_entity(reader, i);
        if (!check_entity_depth(reader, i))
            return false;
        if (!item->rows.count && reader->has_samples)
            rt_warn(reader->report, "%s:%zu: \"%s\" has no pose at any time, so it never appears",
                    reader->path, declaration_line, item->name);
    }
    return true;
}

static bool read_log(LogReader *reader, FILE *file) {
    if (!read_lines(reader, file) || !check_entities(reader))
        return rt_fail_in(reader->report, "%s:%zu", reader->path, reader->line_number);
    if (!reader->has_samples)
        return rt_fail(reader->report, "%s: the log holds no samples (lines with \"t\")",
                       reader->path);
    take_builder_convert_axes(reader->builder, reader->axes);
    return true;
}

bool log_import(const ImportSource *source, TakeBuilder *builder, Report *report) {
    FILE *file = io_open_input(source->path, report);
    if (!file)
        return false;
    LogReader reader = {.path = source->path, .builder = builder, .report = report};
    log_assets_init(&reader.assets, source->path, builder, report);
    bool is_valid = read_log(&reader, file);
    free(reader.entity_lines.items);
    log_assets_free(&reader.assets);
    fclose(file);
    return is_valid;
}
