#include "import/log_write.h"

#include <ctype.h>
#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/json.h"
#include "import/log_keys.h"
#include "import/take_builder.h"
#include "io/output.h"
#include "io/path_set.h"
#include "io/read.h"
#include "model/image.h"

enum { LONGEST_KEY = 256 }; // each dot in one is a level of nesting

typedef struct {
    Take *take;
    FILE *stream;
    json_t *asset_paths; // by name; NULL to keep the names
    NameMap files;       // written so far, each with the last number that was added to it
} Dump;

static void write_line(const Dump *dump, json_t *line) {
    rt_json_write(dump->stream, line);
    fputc('\n', dump->stream);
    json_decref(line);
}

static json_t *prop_value(const Dump *dump, Property prop) {
    if (prop.type == PROPERTY_BOOLEAN)
        return json_boolean(rt_cursor_read_uint(&prop.value, 1));
    if (prop.type == PROPERTY_TEXT) {
        const char *text = rt_cursor_read_text(&prop.value);
        json_t *path =
            rt_property_names_asset(prop.key) ? json_object_get(dump->asset_paths, text) : NULL;
        return path ? json_incref(path) : json_string(text);
    }
    if (prop.value.remaining == sizeof(double))
        return json_real(rt_cursor_read_double(&prop.value));
    json_t *numbers = json_array();
    while (prop.value.remaining)
        json_array_append_new(numbers, json_real(rt_cursor_read_double(&prop.value)));
    return numbers;
}

static void write_declaration(const Dump *dump, const char *key, json_t *value,
                              const Bytes *props) {
    json_t *line = json_object();
    json_object_set_new(line, key, value);
    ByteCursor cursor = rt_bytes_cursor(props);
    for (Property prop; rt_properties_next(&cursor, &prop);) {
        if (strlen(prop.key) <= LONGEST_KEY)
            rt_json_set_path(line, prop.key, prop_value(dump, prop));
    }
    write_line(dump, line);
}

static json_t *row_value(const Dump *dump, const Value *value, const double *row) {
    const double *cells = row + value->column;
    if (value->type == VALUE_NUMBERS)
        return value->width == 1 ? json_real(*cells) : rt_json_number_array(cells, value->width);
    if (value->type == VALUE_FLAG)
        return json_boolean(*cells != 0);
    const Definition *named =
        rt_take_definition(dump->take, value->type == VALUE_WORD ? KIND_WORD : KIND_ENTITY, *cells);
    return named ? json_string(named->name) : json_null();
}

static void write_row(void *user, int track, const double *row) {
    const Dump *dump = user;
    const Definition *definition = &rt_take_catalog(dump->take)->definitions.items[track];
    const TrackLayout *layout = rt_track_layout(definition->kind);
    if (definition->kind == KIND_ANIMATION && row_flags(row) == ROW_FLAG_GONE)
        return; // the entity's own row says so
    json_t *line = json_pack("{sf}", "t", row[ROW_TIME]);
    bool implied =
        definition->kind == KIND_TRAUMA && strcmp(definition->name, MAIN_CAMERA_NAME) == 0;
    if (layout->log_key && !implied)
        json_object_set_new(line, layout->log_key, json_string(definition->name));
    for (const Value *value = layout->values; value->key; value++) {
        if (row_flags(row) & ROW_FLAG_RECORDED(value->column))
            json_object_set_new(line, value->key, row_value(dump, value, row));
    }
    if (row_flags(row) & ROW_FLAG_TELEPORT)
        json_object_set_new(line, "teleport", json_true());
    if (row_flags(row) & ROW_FLAG_GONE)
        json_object_set_new(line, "gone", json_true());
    if (definition->kind == KIND_SHAKEN_CAMERA)
        json_object_set_new(line, "shaken", json_true());
    write_line(dump, line);
}

static void write_all(Dump *dump) {
    write_declaration(dump, "retake_log", json_real(LOG_VERSION), rt_take_header(dump->take));
    EACH (definition, rt_take_catalog(dump->take)->definitions) {
        bool needed = definition->properties.count || !definition->row_count;
        if (definition->kind == KIND_ENTITY || (definition->kind == KIND_INPUT && needed) ||
            (definition->kind == KIND_FOCUS && definition->properties.count))
            write_declaration(dump, rt_track_layout(definition->kind)->log_key,
                              json_string(definition->name), &definition->properties);
    }
    rt_take_visit_rows(dump->take, -1, write_row, dump);
}

void log_write(Take *take, FILE *stream) {
    write_all(&(Dump){take, stream});
}

// The name comes from the take, so only plain characters of it are trusted with a path.
static char *asset_file_name(Dump *dump, const char *name, ByteCursor content) {
    char stem[64];
    size_t length = 0;
    for (name = os_path_base_name(name); *name && *name != '.' && length + 1 < sizeof stem; name++)
        stem[length++] = isalnum((uint8_t)*name) || *name == '-' ? *name : '_';
    if (!length) // the file would be hidden, and no log may name such a one
        stem[length++] = '_';
    const char *type = image_mime_type(content), *extension = type ? strchr(type, '/') + 1 : "glb";
    char *plain = rt_format("%.*s.%s", (int)length, stem, extension), *file = rt_copy_text(plain);
    while (rt_name_map_find(&dump->files, file) >= 0) {
        int number = rt_name_map_find(&dump->files, plain) + 1;
        rt_name_map_set(&dump->files, plain, number);
        free(file);
        file = rt_format("%.*s-%d.%s", (int)length, stem, number, extension);
    }
    rt_name_map_set(&dump->files, file, 1);
    free(plain);
    return file;
}

static bool write_asset(Dump *dump, const char *name, const char *folder, Report *report) {
    Bytes content = {0};
    bool written = true;
    if (rt_take_read_asset(dump->take, name, &content)) {
        char *file = asset_file_name(dump, name, rt_bytes_cursor(&content));
        char *path = rt_format("%s/%s", folder, file);
        written = (mkdir(folder, 0777) == 0 || errno == EEXIST ||
                   rt_fail(report, "%s: %s", folder, strerror(errno))) &&
                  output_write_derived_file(path, content.items, content.count, report);
        json_object_set_new(dump->asset_paths, name,
                            json_sprintf("%s/%s", os_path_base_name(folder), file));
        free(file);
        free(path);
    }
    rt_bytes_free(&content);
    return written;
}

// It may be a link already, and one that came from a stranger.
static bool check_assets_folder(const char *folder, Report *report) {
    PathSet beside = {0};
    path_set_add_folder_of(&beside, folder);
    char *real = realpath(folder, NULL);
    const bool stays =
        !real || !g_file_test(folder, G_FILE_TEST_IS_SYMLINK) || path_set_contains(&beside, real) ||
        rt_fail(report, "%s is a link to another folder, %s; remove it, or write to another name",
                folder, real);
    free(real);
    path_set_free(&beside);
    return stays;
}

bool log_write_file(Take *take, const char *path, Report *report) {
    OutputFile output;
    bool written = output_open(&output, path, report);
    Dump dump = {take, output.stream, json_object()};
    char *folder = rt_format("%s.files", path);
    written = written && check_assets_folder(folder, report);
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (written && definition->kind == KIND_ASSET)
            written = write_asset(&dump, definition->name, folder, report);
    }
    if (written)
        write_all(&dump);
    json_decref(dump.asset_paths);
    rt_name_map_free(&dump.files);
    free(folder);
    return output_close(&output, written, report);
}
