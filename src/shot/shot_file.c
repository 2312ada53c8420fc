#include "shot/shot_file.h"

#include <string.h>

#include "io/output.h"
#include "io/read.h"
#include "shot/file_references.h"

char *absolute_path(const char *path) {
    char *folder = os_path_folder(path), *real = realpath(folder, NULL);
    char *whole = !real ? rt_copy_text(path)
                        : rt_format("%s/%s", real[1] ? real : "", os_path_base_name(path));
    free(folder);
    free(real);
    return whole;
}

typedef struct {
    char *(*respell)(const char *path, const char *beside, json_t *spellings);
    const char *beside;
    json_t *spellings;
} Respelling;

static void respell(json_t *name, const void *respelling) {
    const Respelling *how = respelling;
    char *path = how->respell(json_string_value(name), how->beside, how->spellings);
    json_string_set_nocheck(name, path);
    free(path);
}

static char *anchored(const char *path, const char *beside, json_t *spellings) {
    char *joined = os_path_beside(beside, path), *whole = absolute_path(joined);
    json_object_set_new_nocheck(spellings, whole, json_string_nocheck(path));
    free(joined);
    return whole;
}

void shot_make_paths_absolute(json_t *shot, const char *beside, json_t *spellings) {
    file_references_visit_all(shot, respell, &(Respelling){anchored, beside, spellings});
}

// A file that shares no folder with the shot, such as an installed game's, will not move with it.
static char *relative(const char *path, const char *beside, json_t *spellings) {
    const char *known = json_string_value(json_object_get(spellings, path));
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == beside[i]; i++)
        shared = path[i] == '/' ? i + 1 : shared;
    if (known || shared <= 1)
        return rt_copy_text(known ? known : path);
    char *way = rt_copy_text(path + shared);
    for (const char *slash = beside + shared; (slash = strchr(slash, '/')); slash++) {
        char *longer = rt_format("../%s", way);
        free(way);
        way = longer;
    }
    return way;
}

// A line for each key, and for each item of a list of objects.
static void write_lines(FILE *stream, json_t *shot) {
    const char *key, *before = "{";
    json_t *value, *item;
    json_object_foreach (shot, key, value) {
        fprintf(stream, "%s\n  \"%s\": ", before, key);
        before = ",";
        size_t i;
        if (!json_is_object(json_array_get(value, 0))) {
            rt_json_write(stream, value);
            continue;
        }
        json_array_foreach (value, i, item) {
            fputs(i ? ",\n    " : "[\n    ", stream);
            rt_json_write(stream, item);
        }
        fputs("\n  ]", stream);
    }
    fputs("\n}\n", stream);
}

bool shot_write(const json_t *shot, ShotDestination destination, Report *report) {
    json_t *file = json_pack("{sf}", "retake_shot", 1.0), *copy = json_deep_copy(shot);
    json_object_update_new(file, copy);
    char *whole = absolute_path(destination.path);
    file_references_visit_all(file, respell,
                              &(Respelling){relative, whole, (json_t *)destination.original_paths});
    OutputFile output;
    bool written = output_open(&output, destination.path, report);
    output.keeps_backup = !destination.is_source_file;
    if (written)
        write_lines(output.stream, file);
    written = output_close(&output, written, report);
    if (written)
        file_references_remember(file, destination.path, report);
    json_decref(file);
    free(whole);
    return written;
}
