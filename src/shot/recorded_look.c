// Gives each part of a recording's look the key that it has in a shot.
#include "shot/recorded_look.h"

#include "base/json.h"

static void set_if_recorded(json_t *layer, const char *key, double value) {
    if (!isnan(value))
        rt_json_set_path(layer, key, json_real(value));
}

json_t *recorded_look_layer(const RecordedLook *look) {
    json_t *layer = json_object();
    set_if_recorded(layer, "look.exposure", look->exposure_stops);
    set_if_recorded(layer, "look.bloom", look->bloom);
    set_if_recorded(layer, "look.bloom_threshold", look->bloom_threshold);
    set_if_recorded(layer, "look.vignette", look->vignette);
    set_if_recorded(layer, "look.occlusion", look->ambient_occlusion);
    if (look->tone_curve != NO_CHOICE || look->has_tone_table) {
        const int curve = look->tone_curve == NO_CHOICE ? RETAKE_TONE_RECORDED : look->tone_curve;
        rt_json_set_path(layer, "look.tone_curve", json_string(rt_tone_curve_names[curve]));
    }
    if (json_object_size(layer))
        return layer;
    json_decref(layer);
    return NULL;
}
