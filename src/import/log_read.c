// The log, Retake's text format: one JSON object a line.
#include <errno.h>
#include <string.h>

#include "base/word_list.h"
#include "import/appearance.h"
#include "import/convert_axes.h"
#include "import/importer.h"
#include "import/log_keys.h"
#include "io/read.h"
#include "model/gltf.h"
#include "model/image.h"

#define BLANKS " \t\r\n"

enum { LONGEST_LINE = 1 << 20 };

// An entity may be used before it is declared, so names are checked at the end.
typedef struct {
    size_t first_line, declared_line;
} Mention;

typedef struct {
    const char *path;
    TakeBuilder *draft;
    Report *report;
    PathSet places;
    size_t line;
    bool has_header, has_samples;
    Axes axes;
    ARRAY(Mention) mentions; // by item
} Log;

bool log_recognise(const char *start, size_t size) {
    (void)size;
    start = rt_skip_bom(start);
    return start[strspn(start, BLANKS)] == '{';
}

static const char *text_at(const json_t *line, const char *key) {
    return json_string_value(json_object_get(line, key));
}

static int mention_entity(Log *log, const char *name) {
    int entity = take_builder_find_or_add(log->draft, KIND_ENTITY, name);
    while (log->mentions.count <= (size_t)entity)
        PUSH(log->mentions, (Mention){.first_line = log->line});
    return entity;
}

static bool load_model(const Log *log, const char *path, Bytes *content) {
    Model model;
    bool valid = gltf_pack_and_read_metadata(path, &log->places, content, &model, log->report);
    model_free(&model);
    return valid;
}

static bool load_picture(const Log *log, const char *path, Bytes *content) {
    return io_read_file(path, content, log->report) &&
           (image_check_decodes(rt_bytes_cursor(content), log->report) ||
            rt_fail_in(log->report, "%s", path));
}

static bool load_asset(Log *log, const char *key, const char *name) {
    int asset = take_builder_find_or_add(log->draft, KIND_ASSET, name);
    Bytes *content = &log->draft->items.items[asset].content;
    if (content->count)
        return true;
    char *path = os_path_beside(log->path, name);
    for (char *slash = path + strlen(path) - strlen(name); (slash = strchr(slash, '\\'));)
        *slash = '/'; // a game on Windows writes its paths with backslashes
    bool loaded =
        allowed_paths_check_not_url(name, log->report) &&
        allowed_paths_check(&log->places, NULL, path, log->report) &&
        (rt_word_list_find("model|level", key) < 0 ? load_picture : load_model)(log, path, content);
    free(path);
    return loaded;
}

// Stores a checked line's values as an item's properties.
static bool store_props(Log *log, int item, const char *prefix, json_t *object) {
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        char key[64];
        snprintf(key, sizeof key, "%s%s%s", prefix, name, json_is_object(value) ? "." : "");
        Bytes *props = take_builder_props(log->draft, item);
        double numbers[3];
        if (json_is_number(value))
            rt_properties_put_number(props, key, json_number_value(value));
        else if (rt_json_get_numbers(value, numbers, 3))
            rt_properties_put_numbers(props, key, numbers, 3);
        else if (json_is_boolean(value))
            rt_properties_put_boolean(props, key, json_is_true(value));
        else if (json_is_string(value))
            rt_properties_put_text(props, key, json_string_value(value));
        else if (json_is_object(value) && !store_props(log, item, key, value))
            return false;
        if (rt_property_names_asset(key) && json_is_string(value) &&
            !load_asset(log, key, json_string_value(value)))
            return false;
    }
    return true;
}

static bool read_header(Log *log, json_t *line) {
    const json_t *version = json_object_get(line, "retake_log");
    if (!version)
        return rt_fail(log->report, "a log starts with a header line, such as {\"retake_log\":1}");
    if (json_number_value(version) > LOG_VERSION)
        return rt_fail(log->report, "log version %g needs a newer Retake; this one reads %d",
                       json_number_value(version), LOG_VERSION);
    if (!log_check_keys(LOG_LINE_HEADER, line, log->report))
        return false;
    size_t faces = json_object_size(json_object_get(line, "sky"));
    if (faces > 0 && faces < 6)
        return rt_fail(log->report, "sky needs all of right, left, up, down, front and back");
    if (text_at(line, "axes"))
        log->axes = (Axes)rt_word_list_find(AXES_NAMES, text_at(line, "axes"));
    log->has_header = true;
    json_object_del(line, "retake_log");
    if (log->axes != RETAKE_AXES_GLTF)
        json_object_del(line, "axes");
    if (text_at(line, "subject"))
        mention_entity(log, text_at(line, "subject"));
    return store_props(log, HEADER_ITEM, "", line);
}

static bool declare_entity(Log *log, json_t *line) {
    int entity = mention_entity(log, text_at(line, "entity"));
    Mention *mention = &log->mentions.items[entity];
    if (mention->declared_line)
        return rt_fail(log->report, "the entity \"%s\" was already declared on line %zu",
                       text_at(line, "entity"), mention->declared_line);
    mention->declared_line = log->line;
    bool has_model = text_at(line, "model") || text_at(line, "stand_in");
    if (has_model && (text_at(line, "shape") || json_object_get(line, "size")))
        return rt_fail(log->report, "a model has no shape or size; resize it with \"scale\"");
    if (has_model && text_at(line, "image"))
        return rt_fail(log->report, "an image is for a shape; a model has its own");
    if (json_object_get(line, "effect") && !text_at(json_object_get(line, "effect"), "kind"))
        return rt_fail(log->report, "an effect needs its \"kind\"");
    if ((text_at(line, "joint") || text_at(line, "socket")) && !text_at(line, "parent") &&
        !rt_properties_get_text(take_builder_props(log->draft, HEADER_ITEM), "level"))
        return rt_fail(log->report, "a joint or a socket needs the \"parent\" whose model has it");
    if (text_at(line, "joint") && text_at(line, "socket"))
        return rt_fail(log->report, "give a joint to move it, or a socket to ride on it, not both");
    if (text_at(line, "parent"))
        mention_entity(log, text_at(line, "parent"));
    json_object_del(line, "entity");
    if (!store_props(log, entity, "", line))
        return false;
    if (text_at(line, "stand_in") && !text_at(line, "model"))
        appearance_set_painted_stand_in(log->draft, entity, text_at(line, "stand_in"),
                                        (size_t)entity);
    return true;
}

static bool declare(Log *log, json_t *line, DefinitionKind kind) {
    const char *key = rt_track_layout(kind)->log_key;
    int item = take_builder_find_or_add(log->draft, kind, text_at(line, key));
    if (take_builder_props(log->draft, item)->count)
        return rt_fail(log->report, "the %s \"%s\" was already declared", key, text_at(line, key));
    json_object_del(line, key);
    return store_props(log, item, "", line);
}

static bool declare_input(Log *log, json_t *line) {
    return declare(log, line, KIND_INPUT);
}

static bool declare_camera(Log *log, json_t *line) {
    return declare(log, line, KIND_FOCUS);
}

static bool has_values_of(const json_t *line, DefinitionKind kind) {
    for (const Value *value = rt_track_layout(kind)->values; value->key; value++) {
        if (json_object_get(line, value->key))
            return true;
    }
    return false;
}

static unsigned flags_of(const json_t *line) {
    return (json_is_true(json_object_get(line, "teleport")) ? ROW_FLAG_TELEPORT : 0) |
           (json_is_true(json_object_get(line, "gone")) ? ROW_FLAG_GONE : 0);
}

static bool add_row(Log *log, DefinitionKind kind, const char *name, const json_t *line,
                    unsigned flags) {
    int track = take_builder_find_or_add(log->draft, kind, name);
    double time = json_number_value(json_object_get(line, "t"));
    const double *last = take_builder_last_row(log->draft, track);
    if (last && time < last[ROW_TIME] && kind != KIND_EVENT && kind != KIND_TRAUMA)
        return rt_fail(log->report, "time runs backwards for \"%s\": %g s comes after %g s", name,
                       time, last[ROW_TIME]);
    double *row = take_builder_open_row(log->draft, track, time, flags);
    for (const Value *value = rt_track_layout(kind)->values; value->key; value++) {
        const json_t *json = json_object_get(line, value->key);
        if (!json)
            continue;
        double numbers[ROW_MAX_WIDTH] = {json_is_null(json)   ? -1
                                         : json_is_true(json) ? 1
                                                              : json_number_value(json)};
        if (json_is_string(json))
            numbers[0] =
                value->type == VALUE_WORD
                    ? take_builder_find_or_add(log->draft, KIND_WORD, json_string_value(json))
                    : mention_entity(log, json_string_value(json));
        rt_json_get_numbers(json, numbers, value->width);
        row_set_values(row, value->column, numbers, value->width);
    }
    if (kind == KIND_ANIMATION)
        rt_rows_complete_animation(&log->draft->items.items[track].rows);
    log->has_samples = true;
    return true;
}

// A line can feed two tracks: a pose, and a state that has its own times.
static bool add_pose_and_state(Log *log, const char *name, const json_t *line, DefinitionKind pose,
                               DefinitionKind state) {
    bool has_state = has_values_of(line, state);
    bool has_pose = !has_state || has_values_of(line, pose) || flags_of(line);
    return (!has_pose || add_row(log, pose, name, line, flags_of(line))) &&
           (!has_state || add_row(log, state, name, line, 0));
}

static bool sample_entity(Log *log, json_t *line) {
    mention_entity(log, text_at(line, "entity"));
    if (!add_pose_and_state(log, text_at(line, "entity"), line, KIND_ENTITY, KIND_ANIMATION))
        return false;
    // Its animation ends with it, or every later chunk would have to carry that.
    int animation =
        rt_name_map_find(&log->draft->items_by_name[KIND_ANIMATION], text_at(line, "entity"));
    double time = json_number_value(json_object_get(line, "t"));
    if (flags_of(line) & ROW_FLAG_GONE && animation >= 0 &&
        take_builder_last_row(log->draft, animation)[ROW_TIME] <= time)
        take_builder_open_row(log->draft, animation, time, ROW_FLAG_GONE);
    return true;
}

static bool sample_camera(Log *log, json_t *line) {
    DefinitionKind kind =
        json_is_true(json_object_get(line, "shaken")) ? KIND_SHAKEN_CAMERA : KIND_CAMERA;
    bool steps = has_values_of(line, KIND_RIG), tunes = has_values_of(line, KIND_RIG_TUNING);
    if (steps || tunes) {
        if (steps == tunes || has_values_of(line, kind) || has_values_of(line, KIND_FOCUS))
            return rt_fail(log->report, "\"%s\" needs a line of its own",
                           steps ? "rig" : "rig_settings");
        return add_row(log, steps ? KIND_RIG : KIND_RIG_TUNING, text_at(line, "camera"), line,
                       flags_of(line));
    }
    return add_pose_and_state(log, text_at(line, "camera"), line, kind, KIND_FOCUS);
}

static bool sample_input(Log *log, json_t *line) {
    if (!json_object_get(line, "value"))
        return rt_fail(log->report, "an input's sample needs a \"value\"");
    return add_row(log, KIND_INPUT, text_at(line, "input"), line, 0);
}

static bool add_trauma(Log *log, json_t *line) {
    const char *camera = text_at(line, "camera");
    return add_row(log, KIND_TRAUMA, camera ? camera : MAIN_CAMERA_NAME, line, 0);
}

static bool add_event(Log *log, json_t *line) {
    return add_row(log, KIND_EVENT, "", line, 0);
}

// The first of these whose key a line has says what the line is.
static const struct {
    const char *key;
    bool timed;
    LogLineKind kind;
    bool (*read)(Log *log, json_t *line);
} line_kinds[] = {
    {"event", true, LOG_LINE_EVENT, add_event},
    {"trauma", true, LOG_LINE_TRAUMA, add_trauma},
    {"camera", true, LOG_LINE_CAMERA_SAMPLE, sample_camera},
    {"input", true, LOG_LINE_INPUT_SAMPLE, sample_input},
    {"entity", true, LOG_LINE_ENTITY_SAMPLE, sample_entity},
    {"input", false, LOG_LINE_INPUT, declare_input},
    {"entity", false, LOG_LINE_ENTITY, declare_entity},
    {"camera", false, LOG_LINE_CAMERA, declare_camera},
};

static bool read_line(Log *log, json_t *line) {
    if (!log->has_header)
        return read_header(log, line);
    if (json_object_get(line, "retake_log"))
        return rt_fail(log->report, "a second header; keep each recording in a file of its own");
    bool timed = json_object_get(line, "t") != NULL;
    if (!timed && (has_values_of(line, KIND_ENTITY) || has_values_of(line, KIND_INPUT) ||
                   has_values_of(line, KIND_ANIMATION) || has_values_of(line, KIND_CAMERA) ||
                   has_values_of(line, KIND_FOCUS)))
        return rt_fail(log->report, "a sample needs its time, \"t\"");
    for (size_t i = 0; i < COUNT_OF(line_kinds); i++) {
        if (line_kinds[i].timed == timed && json_object_get(line, line_kinds[i].key))
            return log_check_keys(line_kinds[i].kind, line, log->report) &&
                   line_kinds[i].read(log, line);
    }
    return rt_fail(log->report, timed ? "a line with \"t\" needs one of \"entity\", \"camera\", "
                                        "\"input\", \"trauma\" or \"event\""
                                      : "a line needs a time, \"t\", unless it declares an "
                                        "\"entity\", a \"camera\" or an \"input\"");
}

// As getline, but it stops one byte past the longest line.
static size_t next_line(FILE *file, char *buffer) {
    size_t length = 0;
    for (int byte = 0;
         byte != '\n' && length <= LONGEST_LINE && (byte = getc_unlocked(file)) != EOF;)
        buffer[length++] = (char)byte;
    buffer[length] = 0;
    return length;
}

static bool read_lines(Log *log, FILE *file) {
    char *buffer = rt_alloc(LONGEST_LINE + 2, 1);
    bool valid = true;
    for (size_t length; valid && (length = next_line(file, buffer)) > 0;) {
        const char *text = ++log->line == 1 ? rt_skip_bom(buffer) : buffer;
        if (length > LONGEST_LINE) {
            valid = rt_fail(log->report, "the line is too long; the limit is %d MiB",
                            LONGEST_LINE >> 20);
            break;
        }
        bool ended = buffer[length - 1] == '\n';
        size_t size = (size_t)(buffer + length - ended - text);
        if (strspn(text, BLANKS) >= size)
            continue;
        json_t *line = rt_json_parse(text, size, log->report);
        if (!line && !ended && log->has_samples && text[size - 1] != '}')
            rt_warn(log->report, "%s:%zu: the last line is cut short, and was left out", log->path,
                    log->line);
        else
            valid = line && read_line(log, line) &&
                    rt_catalog_check_definition_count(log->draft->items.count, log->report);
        json_decref(line);
    }
    free(buffer);
    return valid && (!ferror(file) || rt_fail(log->report, "%s", strerror(errno)));
}

static bool fail_undeclared(Log *log, size_t entity) {
    const BuilderItem *items = log->draft->items.items;
    NameSuggestions nearest = {.query = items[entity].name};
    for (size_t i = 0; i < log->mentions.count; i++) {
        if (log->mentions.items[i].declared_line)
            rt_suggestions_offer(&nearest, items[i].name);
    }
    log->line = log->mentions.items[entity].first_line;
    if (nearest.best)
        return rt_fail(log->report,
                       "the entity \"%s\" is never declared; the nearest name is \"%s\"",
                       nearest.query, nearest.best);
    return rt_fail(log->report,
                   "the entity \"%s\" is never declared; add a line with its name, a \"shape\" or "
                   "\"model\", and no \"t\"",
                   nearest.query);
}

static bool check_ancestry(Log *log, size_t entity) {
    const BuilderItem *items = log->draft->items.items;
    const char *parent = rt_properties_get_text(&items[entity].props, "parent");
    for (int depth = 1; parent; depth++) {
        if (depth == MAX_ENTITY_DEPTH) {
            log->line = log->mentions.items[entity].declared_line;
            return rt_fail(log->report, "the parents of \"%s\" form a loop, or go over %d deep",
                           items[entity].name, MAX_ENTITY_DEPTH);
        }
        parent = rt_properties_get_text(
            &items[take_builder_find_or_add(log->draft, KIND_ENTITY, parent)].props, "parent");
    }
    return true;
}

static bool check_entities(Log *log) {
    for (size_t i = 0; i < log->mentions.count; i++) {
        const BuilderItem *item = &log->draft->items.items[i];
        if (item->kind != KIND_ENTITY)
            continue;
        if (!log->mentions.items[i].declared_line)
            return fail_undeclared(log, i);
        if (!check_ancestry(log, i))
            return false;
        if (!item->rows.count && log->has_samples)
            rt_warn(log->report, "%s:%zu: \"%s\" has no pose at any time, so it never appears",
                    log->path, log->mentions.items[i].declared_line, item->name);
    }
    return true;
}

bool log_import(const ImportSource *source, TakeBuilder *draft, Report *report) {
    FILE *file = io_open_input(source->path, report);
    if (!file)
        return false;
    Log log = {.path = source->path, .draft = draft, .report = report};
    path_set_add_folder_of(&log.places, source->path);
    bool valid = (read_lines(&log, file) && check_entities(&log)) ||
                 rt_fail_in(report, "%s:%zu", log.path, log.line);
    if (valid && !log.has_samples)
        valid = rt_fail(report, "%s: the log holds no samples (lines with \"t\")", log.path);
    if (valid)
        take_builder_convert_axes(draft, log.axes);
    free(log.mentions.items);
    path_set_free(&log.places);
    fclose(file);
    return valid;
}
