// Finds the values in force for a clip's camera, and makes sliders of them.
#include "editor/tuning.h"

#include <string.h>

#include "base/sort.h"
#include "editor/edit/edits.h"
#include "shot/trauma.h"

typedef struct {
    // The clip's settings, with what the recording and the camera supply filled in. A setting that
    // would have no effect is NAN.
    Settings settings;
    const char *group_titles[SLIDER_GROUP_COUNT]; // NULL for a group that does not apply
    double subject_size;                          // in metres
} TuningValues;

static void add_follow_values(TuningValues *values, const Camera *camera) {
    const CameraType type = camera_type(camera);
    if (type != CAMERA_FOLLOW && type != CAMERA_ORBIT && type != CAMERA_LOCK_ON)
        return;
    values->group_titles[SLIDER_GROUP_FOLLOW] = type == CAMERA_LOCK_ON ? "Lock-on" : "Follow";
    const FollowValues follow = camera_follow_values(camera);
    CameraSettings *settings = &values->settings.camera;
    settings->half_life = follow.half_life;
    settings->distance = follow.distance;
    settings->height = follow.height;
    settings->fov_degrees = follow.fov_degrees;
    values->subject_size = follow.subject_size;
}

static void add_shake_values(TuningValues *values, const Camera *camera) {
    values->group_titles[SLIDER_GROUP_SHAKE] = "Shake";
    ShakeSettings *settings = &values->settings.shake;
    // The scale has a slider of its own, so the angles are shown without it.
    ShakeSettings unscaled_settings = *settings;
    unscaled_settings.scale = 1;
    const Shake shake = shake_with_settings(camera_recording(camera), &unscaled_settings);
    settings->frequency = shake.frequency;
    settings->decay = shake.decay;
    settings->exponent = shake.exponent;
    settings->max_angle = shake.max_angle;
}

// The rig is Retake's model of a player's camera. Its ticks are the game's record of each step of
// it.
static void add_rig_values(TuningValues *values, const Camera *camera, const Clip *clip) {
    const CameraType type = camera_type(camera);
    const bool has_rig_ticks = camera_has_rig_ticks(camera);
    if (!camera_type_uses_rig(type) && !(type == CAMERA_GAME && has_rig_ticks))
        return;
    values->group_titles[SLIDER_GROUP_RIG] = "Rig";
    values->group_titles[SLIDER_GROUP_SENSITIVITY] = "Sensitivity";
    RetakeRig *rig = &values->settings.camera.rig;
    camera_rig_at(camera, clip->time_map.from, rig);
    // Without the game's ticks, the rig's arm is fitted to its subject, and it has no lock-on.
    if (!has_rig_ticks) {
        rig->stances[RETAKE_STAND].length_a = NAN;
        rig->lock_half_life = NAN;
    }
    const RecordedCamera *recording = camera_recording(camera);
    // The mouse and the stick get sliders only if their input was recorded.
    if (recording->rig_input_tracks[RIG_LOOK_X] < 0)
        rig->mouse.degrees_per_count = NAN;
    if (recording->rig_input_tracks[RIG_STICK_X] < 0) {
        rig->stick_speed.x = NAN;
        rig->stick_dead_zone = NAN;
    }
}

static size_t component_count(const Setting *setting) {
    return setting->type == SETTING_VECTOR ? 3 : 1;
}

// Adds a slider for each component of the setting.
static void add_sliders(TuningSliders *sliders, const Setting *setting,
                        const TuningValues *values) {
    const SettingSlider *range = setting->slider;
    TuningSlider slider = {.setting = setting, .group_title = values->group_titles[range->group]};
    memcpy(slider.values, (const char *)&values->settings + setting->offset,
           component_count(setting) * sizeof(double));
    if (!slider.group_title || isnan(slider.values[0]))
        return;
    const double unit = range->is_in_subject_sizes ? values->subject_size : 1;
    for (size_t i = 0; i < component_count(setting); i++) {
        slider.component = i;
        slider.min = fmin(range->min * unit, slider.values[i]);
        slider.max = fmax(range->max * unit, slider.values[i]);
        PUSH(*sliders, slider);
    }
}

static int compare_sliders(const void *first, const void *second) {
    const TuningSlider *a = first, *b = second;
    const SettingSlider *a_range = a->setting->slider, *b_range = b->setting->slider;
    if (a_range->group != b_range->group)
        return (int)a_range->group - (int)b_range->group;
    if (a_range->order != b_range->order)
        return a_range->order - b_range->order;
    return (int)a->component - (int)b->component;
}

TuningSliders tuning_sliders_for_clip(const ShotSnapshot *snapshot, size_t clip_index) {
    const Clip *clip = &snapshot->prepared_shot.timeline.clips.items[clip_index];
    const Camera *camera = snapshot->prepared_shot.clips[clip_index].camera;
    TuningValues values = {.settings = clip->settings};
    values.settings.camera = *camera_settings(camera);
    add_follow_values(&values, camera);
    add_shake_values(&values, camera);
    add_rig_values(&values, camera, clip);
    TuningSliders sliders = {0};
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->slider && setting_applies_to_camera(setting, camera_type(camera)))
            add_sliders(&sliders, setting, &values);
    }
    stable_sort(sliders.items, sliders.count, sizeof *sliders.items, compare_sliders);
    return sliders;
}

bool tuning_slider_set(Document *document, const Clip *clip, const TuningSlider *slider,
                       double value) {
    double values[3];
    memcpy(values, slider->values, sizeof values);
    values[slider->component] = value;
    const size_t count = component_count(slider->setting);
    json_t *json = count == 1 ? json_real(value) : rt_json_number_array(values, count);
    const bool is_set = edit_set_setting(document, clip, slider->setting->key, json);
    json_decref(json);
    return is_set;
}
