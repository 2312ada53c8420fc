// Caches the game's pictures and models, and converts its TGA pictures to PNG.
#include "import/quake3/art.h"

#include <glib.h>
#include <string.h>

#include "model/image.h"

enum { MAX_TEXTURE_SIDE = 4096, MAX_NAMES_IN_WARNING = 8 };

void quake_art_free(QuakeArt *art) {
    quake_files_destroy(art->files);
    shader_library_free(&art->shaders);
    EACH (image, art->images)
        rt_bytes_free(image);
    free(art->images.items);
    rt_name_map_free(&art->image_indices);
    EACH (model, art->models)
        md3_destroy(*model);
    free(art->models.items);
    rt_name_map_free(&art->model_indices);
    string_list_free(&art->missing_names);
    *art = (QuakeArt){0};
}

void quake_art_note_missing(QuakeArt *art, const char *name) {
    EACH (noted, art->missing_names) {
        if (strcmp(*noted, name) == 0)
            return;
    }
    PUSH(art->missing_names, rt_copy_text(name));
}

void quake_art_warn_of_missing(const QuakeArt *art, const char *demo_path) {
    const StringList *names = &art->missing_names;
    if (!names->count)
        return;
    GString *list = g_string_new("");
    for (size_t i = 0; i < MIN(names->count, MAX_NAMES_IN_WARNING); i++)
        g_string_append_printf(list, "%s%.100s", i ? ", " : "", names->items[i]);
    if (names->count > MAX_NAMES_IN_WARNING)
        g_string_append_printf(list, " and %zu more", names->count - MAX_NAMES_IN_WARNING);
    rt_warn(art->report, "%s: the game's files lack %s", demo_path, list->str);
    g_string_free(list, TRUE);
}

// ---- Pictures

// The game reads every TGA from the bottom up, whatever its header says.
static bool convert_tga_to_png(Bytes *file, Report *report) {
    enum { DESCRIPTOR_OFFSET = 17, ALPHA_BITS_MASK = 0x0f };
    if (file->count > DESCRIPTOR_OFFSET)
        file->items[DESCRIPTOR_OFFSET] &= ALPHA_BITS_MASK;
    Image image;
    const bool is_converted =
        image_decode_tga(rt_bytes_cursor(file), MAX_TEXTURE_SIDE, &image, report) &&
        image_encode_png(&image, file, report);
    image_free(&image);
    return is_converted;
}

static bool prepare_image(Bytes *file, Report *report) {
    if (!image_mime_type(rt_bytes_cursor(file)))
        return convert_tga_to_png(file, report);
    Image size;
    return image_read_size(rt_bytes_cursor(file), &size, report) &&
           (MAX(size.width, size.height) <= MAX_TEXTURE_SIDE ||
            rt_fail(report, "the picture is %dx%d; the limit is %d a side", size.width, size.height,
                    MAX_TEXTURE_SIDE));
}

// The normalised name of the picture's file, for free(); or NULL.
static char *find_image_file(const QuakeArt *art, const char *name) {
    static const char *const extensions[] = {".tga", ".jpg", ".jpeg", ".png"};
    char *path = quake_normalise_name(name);
    char *stem = quake_name_stem(name);
    for (size_t i = 0; path && !quake_files_contain(art->files, path); i++) {
        free(path);
        path = i < COUNT_OF(extensions) ? rt_format("%s%s", stem, extensions[i]) : NULL;
    }
    free(stem);
    return path;
}

bool quake_art_has_image(const QuakeArt *art, const char *name) {
    char *path = find_image_file(art, name);
    const bool is_found = path != NULL;
    free(path);
    return is_found;
}

ByteCursor quake_art_image(QuakeArt *art, const char *name) {
    char *path = find_image_file(art, name);
    if (!path) {
        quake_art_note_missing(art, name);
        return (ByteCursor){0};
    }
    int index = rt_name_map_find(&art->image_indices, path);
    if (index < 0) {
        Bytes file = {0};
        if (quake_files_read(art->files, path, &file) && !prepare_image(&file, art->report)) {
            rt_warn(art->report, "%s is left out: %s", path, art->report->message);
            rt_bytes_free(&file);
        }
        index = (int)art->images.count;
        PUSH(art->images, file);
        rt_name_map_set(&art->image_indices, path, index);
    }
    free(path);
    return rt_bytes_cursor(&art->images.items[index]);
}

ByteCursor quake_art_first_stage(QuakeArt *art, const char *shader, Stage *stage) {
    ShaderScript *script = rt_alloc(1, sizeof *script);
    const bool has_script = shader_library_parse(&art->shaders, shader, script) &&
                            script->shading.stages[0].frame_count;
    *stage = script->shading.stages[0];
    if (!has_script)
        *stage = (Stage){.source_factor = FACTOR_SOURCE_ALPHA,
                         .destination_factor = FACTOR_ONE_MINUS_SOURCE_ALPHA};
    const ByteCursor image =
        quake_art_image(art, has_script ? script->stages[0].image_names[0] : shader);
    free(script);
    return image;
}

// ---- Models

const Md3 *quake_art_optional_model(QuakeArt *art, const char *name) {
    int index = rt_name_map_find(&art->model_indices, name);
    if (index >= 0)
        return art->models.items[index];
    Bytes file = {0};
    const bool is_read = quake_files_read(art->files, name, &file);
    Md3 *md3 = is_read ? md3_adopt_file(file, art->report) : NULL;
    if (is_read && !md3)
        rt_warn(art->report, "%s is left out: %s", name, art->report->message);
    rt_name_map_set(&art->model_indices, name, (int)art->models.count);
    PUSH(art->models, md3);
    return md3;
}

const Md3 *quake_art_model(QuakeArt *art, const char *name) {
    if (!quake_files_contain(art->files, name))
        quake_art_note_missing(art, name);
    return quake_art_optional_model(art, name);
}
