// Reads a shot's settings from JSON, and answers questions about their table.
#include "shot/settings.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

enum { MIN_PICTURE_SIDE_PIXELS = 2 };

Settings settings_defaults(void) {
    Settings settings = {0};
    rt_settings_store_defaults(shot_settings, &settings);
    return settings;
}

static void read_valid_json(const json_t *json, Settings *settings) {
    Report report = {0};
    bool is_valid = settings_read_validated_json(shot_settings, (json_t *)json, settings, &report);
    assert(is_valid);
    (void)is_valid;
}

Settings settings_from_json(const json_t *json) {
    Settings settings = settings_defaults();
    read_valid_json(json, &settings);
    settings.source_json = json;
    return settings;
}

bool settings_is_given(const Settings *settings, const char *path) {
    return rt_json_get_path(settings->source_json, path) != NULL;
}

const char *settings_given_key(const Settings *settings, const char *section, size_t index) {
    json_t *object = rt_json_get_path(settings->source_json, section);
    void *iterator = json_object_iter(object);
    for (size_t i = 0; iterator && i < index; i++)
        iterator = json_object_iter_next(object, iterator);
    return json_object_iter_key(iterator);
}

RetakeRig settings_apply_rig(const Settings *settings, RetakeRig rig) {
    Settings merged = {.camera.rig = rig};
    read_valid_json(settings->source_json, &merged);
    return merged.camera.rig;
}

// The width of each of the two equal bars that reduce a side to `picture_side`.
static int letterbox_bar_pixels(int frame_side, double picture_side) {
    return (int)round(fmax(frame_side - fmax(picture_side, MIN_PICTURE_SIDE_PIXELS), 0) / 2);
}

OutputSettings output_at_size(OutputSettings output, ImageSize size) {
    const double aspect = output.letterbox_aspect;
    output.size = size;
    output.picture_size = size;
    if (aspect > 0) {
        output.picture_size.width -= 2 * letterbox_bar_pixels(size.width, size.height * aspect);
        output.picture_size.height -= 2 * letterbox_bar_pixels(size.height, size.width / aspect);
    }
    return output;
}

void output_set_pixels(OutputSettings *output, PixelEncoding encoding, bool is_depth) {
    output->pixel_encoding = encoding;
    output->is_depth = is_depth;
    output->has_alpha = output->has_alpha && !is_depth;
}

const Setting *shot_setting_find(const char *key) {
    const Setting *setting = rt_settings_find(shot_settings, key);
    assert(setting);
    return setting;
}

const Setting *shot_setting_first_within(const char *section, const char *key) {
    char path[128];
    snprintf(path, sizeof path, "%s.%s", section, key);
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (rt_setting_is_within(setting, path))
            return setting;
    }
    return NULL;
}

const Setting *timeline_item_setting(TimelineItemKind kind) {
    assert(kind > TIMELINE_ITEM_NONE && kind < TIMELINE_ITEM_KIND_COUNT);
    const Setting *setting = shot_settings;
    while (setting->key && setting->timeline_item != (int)kind)
        setting++;
    assert(setting->key);
    return setting;
}

bool shot_key_has_flag(const char *key, SettingFlag flag) {
    const size_t length = strcspn(key, ".");
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->flags & flag && strncmp(setting->key, key, length) == 0 &&
            strcspn(setting->key, ".") == length)
            return true;
    }
    return false;
}

static bool declares_exclusion(const char *key, const char *excluded_key) {
    const Setting *setting = rt_settings_find(shot_settings, key);
    return setting && setting->excludes && strcmp(setting->excludes, excluded_key) == 0;
}

bool shot_keys_exclude_each_other(const char *key, const char *other_key) {
    return declares_exclusion(key, other_key) || declares_exclusion(other_key, key);
}

static bool includes_camera_type(unsigned camera_types, CameraType type) {
    // No bits means every type.
    return camera_types == 0 || camera_types & 1U << type;
}

bool setting_applies_to_camera(const Setting *setting, CameraType type) {
    return includes_camera_type(setting->camera_types, type);
}

unsigned camera_key_types(const char *key) {
    const Setting *setting = shot_setting_first_within("camera", key);
    return setting ? setting->camera_types : 0;
}

bool camera_key_applies(const char *key, CameraType type) {
    return includes_camera_type(camera_key_types(key), type);
}

void camera_types_describe(unsigned camera_types, char *text, size_t size) {
    assert(size > 0);
    *text = '\0';
    for (CameraType type = 0; type < CAMERA_TYPE_COUNT; type++) {
        if (!(camera_types & 1U << type))
            continue;
        const size_t length = strlen(text);
        const bool is_last = camera_types >> type == 1;
        const char *separator = is_last ? " or " : ", ";
        snprintf(text + length, size - length, "%s%s", length > 0 ? separator : "",
                 camera_type_names[type]);
    }
}
