// Finds the files that a log names, checks that it may name them, and reads each once.
#include "import/log_assets.h"

#include "io/allowed_paths.h"
#include "io/read.h"
#include "model/gltf.h"
#include "model/image.h"
#include "os/path.h"
#include "take/sound_format.h"

void log_assets_init(LogAssets *assets, const char *log_path, TakeBuilder *builder,
                     Report *report) {
    *assets = (LogAssets){.log_path = log_path, .builder = builder, .report = report};
    path_set_add_folder_of(&assets->folders, log_path);
}

void log_assets_free(LogAssets *assets) {
    path_set_free(&assets->folders);
    rt_name_map_free(&assets->unusable_sounds);
}

// The path of the file that the log calls `name`, for free(). NULL if the log may not name it.
static char *allowed_path(const LogAssets *assets, const char *name) {
    char *reference = rt_copy_text(name);
    os_path_convert_backslashes(assets->log_path, reference);
    char *path = os_path_beside(assets->log_path, reference);
    free(reference);
    if (allowed_paths_check_not_url(name, assets->report) &&
        allowed_paths_check(&assets->folders, NULL, path, assets->report))
        return path;
    free(path);
    return NULL;
}

static Bytes *asset_content(const LogAssets *assets, const char *name) {
    const int asset = take_builder_find_or_add(assets->builder, KIND_ASSET, name);
    return &assets->builder->items.items[asset].content;
}

static bool load_model(const LogAssets *assets, const char *path, Bytes *content) {
    Model model;
    bool is_valid =
        gltf_pack_and_read_metadata(path, &assets->folders, content, &model, assets->report);
    model_free(&model);
    return is_valid;
}

static bool load_image(const char *path, Bytes *content, Report *report) {
    if (!io_read_file(path, content, report))
        return false;
    return image_check_decodes(rt_bytes_cursor(content), report) || rt_fail_in(report, "%s", path);
}

bool log_assets_load(LogAssets *assets, const char *key, const char *name) {
    Bytes *content = asset_content(assets, name);
    if (content->count)
        return true;
    char *path = allowed_path(assets, name);
    const bool is_loaded = path && (rt_property_has_flag(key, SETTING_FLAG_NAMES_MODEL)
                                        ? load_model(assets, path, content)
                                        : load_image(path, content, assets->report));
    free(path);
    return is_loaded;
}

static bool read_sound(const char *path, Bytes *content, Report *report) {
    if (!io_read_file(path, content, report))
        return false;
    return rt_sound_file_extension(rt_bytes_cursor(content)) ||
           rt_fail(report, "%s is not a sound in " SOUND_FORMAT_NAMES, path);
}

bool log_assets_load_sound(LogAssets *assets, const char *name, bool *is_usable) {
    *is_usable = rt_name_map_find(&assets->unusable_sounds, name) < 0;
    if (!*is_usable || rt_name_map_find(&assets->builder->items_by_name[KIND_ASSET], name) >= 0)
        return true;
    char *path = allowed_path(assets, name);
    if (!path)
        return false;
    Bytes content = {0};
    *is_usable = read_sound(path, &content, assets->report);
    if (*is_usable) {
        *asset_content(assets, name) = content;
    } else {
        rt_warn(assets->report, "%s; that sound is left out", assets->report->message);
        rt_name_map_set(&assets->unusable_sounds, name, 0);
        rt_bytes_free(&content);
    }
    free(path);
    return true;
}
