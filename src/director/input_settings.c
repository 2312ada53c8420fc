// Filters the user's settings by the flags in the table of settings.
#include "director/input_settings.h"

static void remove_directed_keys(json_t *json) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (json, next, key, value) {
        if (shot_key_has_flag(key, SETTING_FLAG_DIRECTED))
            json_object_del(json, key);
    }
}

// Also removes the sections that this leaves empty.
static void remove_default_values(json_t *json, const json_t *defaults) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (json, next, key, value) {
        const json_t *default_value = json_object_get(defaults, key);
        if (json_is_object(value) && json_is_object(default_value))
            remove_default_values(value, default_value);
        if (json_equal(value, default_value) || (json_is_object(value) && !json_object_size(value)))
            json_object_del(json, key);
    }
}

json_t *director_kept_settings(const json_t *merged) {
    Shot *default_shot = shot_create();
    json_t *defaults = shot_merge_clip(default_shot, SIZE_MAX); // with no clip's own settings
    // Even the default size is kept, since the cameras are framed for it.
    rt_json_remove_path(defaults, "output.size");

    json_t *kept = json_deep_copy(merged);
    remove_directed_keys(kept);
    remove_default_values(kept, defaults);
    json_t *subject = rt_json_get_path(merged, "camera.subject");
    if (subject)
        rt_json_set_path(kept, "camera.subject", json_incref(subject));
    json_decref(defaults);
    shot_destroy(default_shot);
    return kept;
}

// In a shot with clips, an override of `from` or `to` is not among the merged settings.
static void copy_time(json_t *probe, const char *key, const json_t *merged,
                      const json_t *overrides) {
    json_t *override = json_object_get(overrides, key);
    json_object_set(probe, key, override ? override : json_object_get(merged, key));
}

json_t *director_probe_shot(const json_t *merged, const json_t *overrides) {
    json_t *probe = director_kept_settings(merged);
    copy_time(probe, "from", merged, overrides);
    copy_time(probe, "to", merged, overrides);
    json_object_set_new(probe, "camera",
                        json_pack("{sssO*}", "type", "follow", "subject",
                                  rt_json_get_path(merged, "camera.subject")));
    json_object_set_new(probe, "duration", json_real(1)); // so that any range of time is valid
    return probe;
}
