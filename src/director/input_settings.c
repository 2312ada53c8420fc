#include "director/input_settings.h"

// What the director decides, and so takes from no one.
static json_t *without_direction(json_t *json) {
    static const char *const keys[] = {
        "retake_shot", "$schema",     "description", "replay",      "presets", "clips",
        "from",        "to",          "speed",       "duration",    "blend",   "refit",
        "ramps",       "slow_motion", "hit_stop",    "bullet_time", "waver",   "camera"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_del(json, keys[i]);
    return json;
}

static void drop_equal(json_t *json, const json_t *usual) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (json, next, key, value) {
        json_t *other = json_object_get(usual, key);
        if (json_is_object(value) && json_is_object(other))
            drop_equal(value, other);
        if (json_equal(value, other) || (json_is_object(value) && !json_object_size(value)))
            json_object_del(json, key);
    }
}

// The size is kept even if it is the usual one, as the cameras are framed for it.
json_t *wishes_kept(const json_t *merged) {
    Shot *blank = shot_create();
    json_t *usual = shot_merge_clip(blank, SIZE_MAX),
           *own = without_direction(json_deep_copy(merged));
    rt_json_remove_path(usual, "output.size");
    drop_equal(own, usual);
    json_t *subject = rt_json_get_path(merged, "camera.subject");
    if (subject)
        rt_json_set_path(own, "camera.subject", json_incref(subject));
    json_decref(usual);
    shot_destroy(blank);
    return own;
}

json_t *wishes_plainly(const json_t *merged, const json_t *overrides) {
    json_t *plain = wishes_kept(merged);
    for (int end = 0; end < 2; end++) {
        const char *key = end ? "to" : "from";
        json_t *given = json_object_get(overrides, key);
        json_object_set(plain, key, given ? given : json_object_get(merged, key));
    }
    json_object_set_new(plain, "camera",
                        json_pack("{sssO*}", "type", "follow", "subject",
                                  rt_json_get_path(merged, "camera.subject")));
    json_object_set_new(plain, "duration", json_real(1));
    return plain;
}
