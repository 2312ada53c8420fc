// Rewrites the paths in a shot's JSON, and writes it as a file that people can read.
#include "shot/shot_file.h"

#include "io/output.h"
#include "os/path.h"
#include "shot/file_references.h"

static const double SHOT_FILE_VERSION = 1;

typedef struct {
    const char *shot_path;
    json_t *original_paths; // may be NULL
} AbsolutePathContext;

static void make_reference_absolute(json_t *reference, const void *user) {
    const AbsolutePathContext *context = user;
    const char *original = json_string_value(reference);
    char *joined = os_path_beside(context->shot_path, original);
    char *absolute = os_path_with_real_folder(joined);
    if (context->original_paths)
        json_object_set_new_nocheck(context->original_paths, absolute,
                                    json_string_nocheck(original));
    json_string_set_nocheck(reference, absolute);
    free(absolute);
    free(joined);
}

void shot_make_paths_absolute(json_t *shot, const char *shot_path, json_t *original_paths) {
    const AbsolutePathContext context = {.shot_path = shot_path, .original_paths = original_paths};
    file_references_visit_all(shot, make_reference_absolute, &context);
}

// `user` is a ShotDestination whose path is absolute.
static void make_reference_relative(json_t *reference, const void *user) {
    const ShotDestination *destination = user;
    const char *absolute = json_string_value(reference);
    const char *original =
        json_string_value(json_object_get(destination->original_paths, absolute));
    char *path = original ? rt_copy_text(original) : os_path_relative(absolute, destination->path);
    // A file that shares no folder with the shot, such as an installed game's, will not move with
    // the shot, so its path stays absolute.
    if (path)
        json_string_set_nocheck(reference, path);
    free(path);
}

// Writes a list of objects with a line for each item, and any other value on one line.
static void write_value(FILE *stream, json_t *value) {
    if (!json_is_object(json_array_get(value, 0))) {
        rt_json_write(stream, value);
        return;
    }
    size_t index;
    json_t *item;
    json_array_foreach (value, index, item) {
        fputs(index ? ",\n    " : "[\n    ", stream);
        rt_json_write(stream, item);
    }
    fputs("\n  ]", stream);
}

// Starts a line for each top-level key.
static void write_json(FILE *stream, json_t *shot) {
    const char *separator = "{";
    const char *key;
    json_t *value;
    json_object_foreach (shot, key, value) {
        fprintf(stream, "%s\n  \"%s\": ", separator, key);
        write_value(stream, value);
        separator = ",";
    }
    fputs("\n}\n", stream);
}

// A copy of the shot with its version first, and with its paths as the file will have them.
static json_t *create_file_json(const json_t *shot, ShotDestination destination) {
    json_t *json = json_pack("{sf}", "retake_shot", SHOT_FILE_VERSION);
    json_object_update_new(json, json_deep_copy(shot));
    char *absolute = os_path_with_real_folder(destination.path);
    destination.path = absolute;
    file_references_visit_all(json, make_reference_relative, &destination);
    free(absolute);
    return json;
}

bool shot_write(const json_t *shot, ShotDestination destination, Report *report) {
    json_t *json = create_file_json(shot, destination);
    OutputFile output;
    bool is_written = output_open(&output, destination.path, report);
    output.keeps_backup = !destination.is_source_file;
    if (is_written)
        write_json(output.stream, json);
    is_written = output_close(&output, is_written, report);
    if (is_written)
        file_references_remember(json, destination.path, report);
    json_decref(json);
    return is_written;
}
