// Writes a take's declarations and rows as lines of JSON, and its assets as files.
#include "import/log_write.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

#include "base/json.h"
#include "base/names.h"
#include "import/log_keys.h"
#include "io/output.h"
#include "io/path_set.h"
#include "io/read.h"
#include "model/image.h"
#include "os/file.h"
#include "os/path.h"
#include "take/declarations.h"
#include "take/sound_format.h"

// Each dot in a key is a level of nesting, so a key from a damaged take must not be endless.
enum { MAX_KEY_LENGTH = 256 };

typedef struct {
    json_t *line;
    int track;
    bool precedes_end; // its track ends at the same instant
} PendingLine;

typedef struct {
    Take *take;
    FILE *stream;
    json_t *asset_paths; // what the log calls each asset, by its name; NULL to keep the names
    NameMap file_names;  // those written so far, each with the last number that was added to it
    double pending_time;
    ARRAY(PendingLine) pending_lines; // of that instant
} LogWriter;

static void write_line(const LogWriter *writer, json_t *line) {
    rt_json_write(writer->stream, line);
    fputc('\n', writer->stream);
}

static json_t *property_json(const LogWriter *writer, Property property) {
    ByteCursor *value = &property.value;
    if (property.type == PROPERTY_BOOLEAN)
        return json_boolean(rt_cursor_read_uint(value, 1));
    if (property.type == PROPERTY_TEXT) {
        const char *text = rt_cursor_read_text(value);
        json_t *path = json_object_get(writer->asset_paths, text);
        return path && rt_property_names_asset(property.key) ? json_incref(path)
                                                             : json_string(text);
    }
    if (value->remaining == sizeof(double))
        return json_real(rt_cursor_read_double(value));
    json_t *numbers = json_array();
    while (value->remaining)
        json_array_append_new(numbers, json_real(rt_cursor_read_double(value)));
    return numbers;
}

static void add_properties(const LogWriter *writer, json_t *line, const Bytes *properties) {
    ByteCursor cursor = rt_bytes_cursor(properties);
    Property property;
    while (rt_properties_next(&cursor, &property)) {
        if (strlen(property.key) <= MAX_KEY_LENGTH)
            rt_json_set_path(line, property.key, property_json(writer, property));
    }
}

static void write_header(const LogWriter *writer) {
    json_t *line = json_pack("{sf}", "retake_log", (double)LOG_VERSION);
    add_properties(writer, line, rt_take_header(writer->take));
    write_line(writer, line);
    json_decref(line);
}

static void write_declaration(const LogWriter *writer, const Definition *definition) {
    json_t *line = json_object();
    json_object_set_new(line, rt_track_layout(definition->kind)->log_key,
                        json_string(definition->name));
    add_properties(writer, line, &definition->properties);
    write_line(writer, line);
    json_decref(line);
}

// A camera or an input with no properties is declared by its first sample.
static bool needs_declaration(const Definition *definition) {
    const bool has_properties = definition->properties.count > 0;
    switch (definition->kind) {
    case KIND_ENTITY:
        return true;
    case KIND_INPUT:
        return has_properties || definition->row_count == 0;
    case KIND_FOCUS:
        return has_properties;
    default:
        return false;
    }
}

static json_t *row_value_json(const LogWriter *writer, const Setting *value, const double *row) {
    const double *cells = row + rt_track_value_column(value);
    const DefinitionKind referent_kind = rt_track_value_referent_kind(value);
    if (referent_kind != KIND_UNKNOWN) {
        const Definition *referent = rt_take_definition(writer->take, referent_kind, *cells);
        if (!referent)
            return json_null();
        json_t *path = referent_kind == KIND_ASSET
                           ? json_object_get(writer->asset_paths, referent->name)
                           : NULL;
        return path ? json_incref(path) : json_string(referent->name);
    }
    if (value->type == SETTING_COLOR)
        return json_sprintf("#%06x", (unsigned)clamp(*cells, 0, 0xffffff));
    if (value->type == SETTING_BOOLEAN)
        return json_boolean(*cells != 0);
    if (value->type == SETTING_NUMBER)
        return json_real(*cells);
    return rt_json_number_array(cells, rt_setting_width(value));
}

// After a loss every column counts as recorded, even one that stands for the lack of a value.
static bool has_value(DefinitionKind kind, const double *row, size_t column) {
    if (!(row_flags(row) & ROW_FLAG_RECORDED(column)))
        return false;
    if (kind_is_sound(kind) && column == SOUND_POSITION)
        return row[column] != NO_POSITION;
    if (kind == KIND_VALUE)
        return (column == VALUE_TEXT) == (row[VALUE_TEXT] >= 0);
    return kind != KIND_APPEARANCE || column == APPEARANCE_MODEL || row[column] != AS_DECLARED;
}

// The line that ends an entity also ends its animation and appearance, so their last rows must
// come before it, though the take lists them after.
static void write_pending_lines(LogWriter *writer) {
    for (int pass = 0; pass < 2; pass++) {
        EACH (pending, writer->pending_lines) {
            if (pending->precedes_end != (pass == 0))
                continue;
            write_line(writer, pending->line);
            json_decref(pending->line);
        }
    }
    writer->pending_lines.count = 0;
}

static void write_row(void *context, int track, const double *row) {
    LogWriter *writer = context;
    if (row[ROW_TIME] != writer->pending_time)
        write_pending_lines(writer);
    writer->pending_time = row[ROW_TIME];
    const Definition *definition = &rt_take_catalog(writer->take)->definitions.items[track];
    const TrackLayout *layout = rt_track_layout(definition->kind);
    const unsigned flags = row_flags(row);
    if ((definition->kind == KIND_ANIMATION || definition->kind == KIND_APPEARANCE) &&
        flags == ROW_FLAG_GONE) {
        EACH (pending, writer->pending_lines)
            pending->precedes_end |= pending->track == track;
        return; // the entity's own row says so
    }

    json_t *line = json_pack("{sf}", "t", row[ROW_TIME]);
    const bool is_name_implied =
        definition->kind == KIND_TRAUMA && strcmp(definition->name, MAIN_CAMERA_NAME) == 0;
    if (layout->log_key && !is_name_implied)
        json_object_set_new(line, layout->log_key, json_string(definition->name));
    for (const Setting *value = layout->values; value->key; value++) {
        if (has_value(definition->kind, row, rt_track_value_column(value)))
            json_object_set_new(line, value->key, row_value_json(writer, value, row));
    }
    if (flags & ROW_FLAG_TELEPORT)
        json_object_set_new(line, "teleport", json_true());
    if (flags & ROW_FLAG_GONE)
        json_object_set_new(line, "gone", json_true());
    if (definition->kind == KIND_SHAKEN_CAMERA)
        json_object_set_new(line, "shaken", json_true());
    PUSH(writer->pending_lines, (PendingLine){.line = line, .track = track});
}

static void write_lines(LogWriter *writer) {
    write_header(writer);
    EACH (definition, rt_take_catalog(writer->take)->definitions) {
        if (needs_declaration(definition))
            write_declaration(writer, definition);
    }
    rt_take_visit_rows(writer->take, ALL_TRACKS, write_row, writer);
    write_pending_lines(writer);
    free(writer->pending_lines.items);
}

void log_write(Take *take, FILE *stream) {
    write_lines(&(LogWriter){.take = take, .stream = stream});
}

// An asset's name comes from the take, so only its plain characters are trusted in a path.
static void write_safe_stem(const char *asset_name, char *stem, size_t size) {
    const char *name = os_path_base_name(asset_name);
    size_t length = 0;
    for (; *name && *name != '.' && length + 1 < size; name++)
        stem[length++] = g_ascii_isalnum(*name) || *name == '-' ? *name : '_';
    stem[length] = '\0';
    // With no stem the file would be hidden. The others are devices on Windows.
    if (g_regex_match_simple("^(|con|prn|aux|nul|com[0-9]|lpt[0-9])$", stem, G_REGEX_CASELESS, 0))
        g_strlcat(stem, "_", size);
}

static const char *asset_extension(ByteCursor content) {
    const char *mime_type = image_mime_type(content);
    if (mime_type)
        return mime_type + strlen("image/");
    const char *sound_extension = rt_sound_file_extension(content);
    return sound_extension ? sound_extension : "glb";
}

// A file name that no other asset has in any letter case, for free().
static char *unique_file_name(LogWriter *writer, const char *asset_name, ByteCursor content) {
    char stem[64];
    write_safe_stem(asset_name, stem, sizeof stem);
    const char *extension = asset_extension(content);
    char *file_name = rt_format("%s.%s", stem, extension);
    char *unnumbered = g_ascii_strdown(file_name, -1);
    char *lower_name = g_strdup(unnumbered);
    while (rt_name_map_find(&writer->file_names, lower_name) >= 0) {
        int number = rt_name_map_find(&writer->file_names, unnumbered) + 1;
        rt_name_map_set(&writer->file_names, unnumbered, number);
        free(file_name);
        g_free(lower_name);
        file_name = rt_format("%s-%d.%s", stem, number, extension);
        lower_name = g_ascii_strdown(file_name, -1);
    }
    rt_name_map_set(&writer->file_names, lower_name, 1);
    g_free(lower_name);
    g_free(unnumbered);
    return file_name;
}

static bool ensure_folder(const char *folder, Report *report) {
    return os_folder_create(folder) || errno == EEXIST || io_fail_from_errno(folder, report);
}

// An asset that the take has lost is skipped, with a warning.
static bool write_asset(LogWriter *writer, const char *name, const char *folder, Report *report) {
    Bytes content = {0};
    bool is_written = true;
    if (rt_take_read_asset(writer->take, name, &content)) {
        char *file_name = unique_file_name(writer, name, rt_bytes_cursor(&content));
        char *path = os_path_join(folder, file_name);
        is_written = ensure_folder(folder, report) &&
                     output_write_derived_file(path, content.items, content.count, report);
        // A log's paths have slashes on every system.
        json_object_set_new(writer->asset_paths, name,
                            json_sprintf("%s/%s", os_path_base_name(folder), file_name));
        free(file_name);
        free(path);
    }
    rt_bytes_free(&content);
    return is_written;
}

// The folder may exist already as a link that came with a stranger's files. Writing through it must
// not leave the log's own folder.
static bool check_folder_is_no_outside_link(const char *folder, Report *report) {
    char *real_path = os_is_link(folder) ? os_path_real(folder) : NULL;
    if (!real_path)
        return true;
    PathSet parent = {0};
    path_set_add_folder_of(&parent, folder);
    const bool is_inside = path_set_contains(&parent, real_path);
    if (!is_inside)
        rt_fail(report, "%s is a link to another folder, %s; remove it, or write to another name",
                folder, real_path);
    path_set_free(&parent);
    free(real_path);
    return is_inside;
}

static bool write_assets(LogWriter *writer, const char *folder, Report *report) {
    if (!check_folder_is_no_outside_link(folder, report))
        return false;
    EACH (definition, rt_take_catalog(writer->take)->definitions) {
        if (definition->kind == KIND_ASSET &&
            !write_asset(writer, definition->name, folder, report))
            return false;
    }
    return true;
}

bool log_write_file(Take *take, const char *path, Report *report) {
    OutputFile output;
    if (!output_open(&output, path, report))
        return false;
    LogWriter writer = {.take = take, .stream = output.stream, .asset_paths = json_object()};
    char *folder = rt_format("%s.files", path);
    const bool are_assets_written = write_assets(&writer, folder, report);
    if (are_assets_written)
        write_lines(&writer);
    json_decref(writer.asset_paths);
    rt_name_map_free(&writer.file_names);
    free(folder);
    return output_close(&output, are_assets_written, report);
}
