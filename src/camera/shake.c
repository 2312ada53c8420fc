// Decides which sources of shake a camera has, and applies them to its view.
#include "camera/shake.h"

#include <assert.h>

// Below this field of view, yaw and pitch shrink with it, or a zoom would shake its subject out of
// the frame.
static const double TELEPHOTO_FOV_DEGREES = 20;
// A smaller difference between the two recorded rotations is a rounding error.
static const double MIN_RECORDED_SHAKE_RADIANS = 1e-11;

enum { HANDHELD_YAW, HANDHELD_PITCH, HANDHELD_ROLL };
enum { HANDHELD_SEED_OFFSET = 16 };

static bool key_works_without_trauma(const CameraShake *shake, const char *key) {
    const Setting *setting = shot_setting_first_within("shake", key);
    const unsigned flags = setting ? setting->flags : 0;
    if (flags & SETTING_FLAG_SCALES_RECORDED_SHAKE)
        return shake->recorded_shake_camera != NULL;
    return flags & SETTING_FLAG_NEEDS_NO_TRAUMA;
}

// With no trauma to apply, most of the shake's settings would silently change nothing.
static void warn_of_unused_keys(const CameraShake *shake, const CameraContext *context) {
    const char *reason = "the game recorded its camera only with the shake in it";
    if (shake->recorded_shake_camera)
        reason = "the game recorded a shake of its own, and no trauma";
    else if (context->settings.file)
        reason = "the file is taken to hold the shake; see camera.shaken";
    for (size_t i = 0;; i++) {
        const char *key = settings_given_key(&context->clip->settings, "shake", i);
        if (!key)
            return;
        if (!key_works_without_trauma(shake, key))
            rt_warn(context->report, "shake.%s changes nothing, as %s", key, reason);
    }
}

static bool is_recorded_shake_baked_in(const CameraContext *context) {
    if (context->settings.type == CAMERA_FILE)
        return context->settings.file_includes_shake;
    return context->settings.type == CAMERA_GAME && context->recorded.unshaken_track < 0;
}

bool camera_shake_init(CameraShake *shake, const CameraContext *context) {
    ShakeSettings settings = context->clip->settings.shake;
    const RecordedCamera *recorded = &context->recorded;
    const bool has_shake_without_trauma =
        context->settings.type == CAMERA_GAME && rt_recorded_has_own_shake(recorded);
    *shake = (CameraShake){
        .take = context->scene->take,
        .params = shake_with_settings(recorded, &settings),
        .handheld = settings.handheld,
        .trauma_track = -1,
        .is_recorded_shake_baked_in = is_recorded_shake_baked_in(context),
        .recorded_shake_camera = has_shake_without_trauma ? recorded : NULL,
        .recorded_shake_scale = settings.scale,
        .is_player_view = camera_type_is_player_view(context->settings.type),
    };
    const bool adds_trauma = setting_list_count(settings.added_trauma) > 0;
    if ((shake->is_recorded_shake_baked_in || has_shake_without_trauma) && !adds_trauma &&
        context->reports_choices)
        warn_of_unused_keys(shake, context);

    // The track's stored levels are right unless hits are added, or decay at another rate.
    const bool are_stored_levels_valid =
        settings.uses_recorded_trauma && !adds_trauma && isnan(settings.decay);
    if (shake->is_recorded_shake_baked_in || are_stored_levels_valid) {
        shake->trauma_track = recorded->trauma_track;
        settings.uses_recorded_trauma = false;
    }
    shake->trauma_history =
        trauma_history_for_clip(context->clip, recorded, &settings, context->report);
    return shake->trauma_history != NULL;
}

double camera_shake_trauma(const CameraShake *shake, double world_time) {
    const double decay = shake->params.decay;
    return fmin(1, rt_sample_trauma(shake->take, shake->trauma_track, decay, world_time) +
                       trauma_history_level_at(shake->trauma_history, decay, world_time));
}

// A slow drift with a little tremor. Each axis has its own phase, so that their noises are not all
// zero at once.
static double handheld_degrees(const NoiseSettings *noise, uint32_t axis, double film_time) {
    const double phase_per_axis = 0.29;
    const double tremor_frequency_ratio = 2.7;
    const uint32_t seed = (uint32_t)noise->seed + HANDHELD_SEED_OFFSET + 2 * axis;
    const double cycles = noise->frequency * film_time + phase_per_axis * (axis + 1);
    const double drift = retake_noise(seed, cycles);
    const double tremor = retake_noise(seed + 1, tremor_frequency_ratio * cycles);
    return noise->amount * (0.8 * drift + 0.2 * tremor);
}

View recorded_shake_apply(Take *take, const RecordedCamera *recorded, double world_time,
                          double scale, View view) {
    assert(recorded->unshaken_track >= 0 && recorded->shaken_track >= 0);
    const SampleTime when = sample_time_at(world_time);
    const View unshaken = rt_sample_camera(take, recorded->unshaken_track, when);
    const View shaken = rt_sample_camera(take, recorded->shaken_track, when);

    const Vec3 eye_offset = vec_scale(view_to_eye_space(unshaken, shaken.position), scale);
    view.position = vec_add(view.position, quat_rotate(view.rotation, eye_offset));
    const Vec3 turn = rt_quat_to_rotation_vector(
        quat_mul(quat_inverse(quat_normalize(unshaken.rotation)), quat_normalize(shaken.rotation)));
    if (vec_length(turn) > MIN_RECORDED_SHAKE_RADIANS)
        view.rotation =
            quat_mul(view.rotation, rt_quat_from_rotation_vector(vec_scale(turn, scale)));
    view.fov_degrees =
        fov_clamp(view.fov_degrees + scale * (shaken.fov_degrees - unshaken.fov_degrees));
    return view;
}

View camera_shake_apply(const CameraShake *shake, double world_time, double film_time, View view) {
    const double trauma =
        shake->is_recorded_shake_baked_in
            ? trauma_history_level_at(shake->trauma_history, shake->params.decay, world_time)
            : camera_shake_trauma(shake, world_time);
    const double zoom_scale = fmin(1, view.fov_degrees / TELEPHOTO_FOV_DEGREES);
    Shake params = shake->params;
    if (!shake->is_player_view)
        params.max_angle = vec_mul_components(params.max_angle, (Vec3){zoom_scale, zoom_scale, 1});

    if (shake->recorded_shake_camera)
        view = recorded_shake_apply(shake->take, shake->recorded_shake_camera, world_time,
                                    shake->recorded_shake_scale, view);
    view = retake_shake_apply(&params, trauma, world_time, view);
    const NoiseSettings *handheld = &shake->handheld;
    if (handheld->amount > 0) {
        const double yaw = zoom_scale * handheld_degrees(handheld, HANDHELD_YAW, film_time);
        const double pitch = zoom_scale * handheld_degrees(handheld, HANDHELD_PITCH, film_time);
        const double roll = handheld_degrees(handheld, HANDHELD_ROLL, film_time) / 2;
        view.rotation = quat_mul(view.rotation, retake_rotation(yaw, pitch, roll));
    }
    return view;
}
