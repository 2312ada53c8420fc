#include "camera/shake.h"

#include "base/word_list.h"
#include "camera/composition.h"

// Below this field of view, turning shrinks with it, or a zoom would lose its subject.
static const double LONG_LENS = 20;

// Without trauma to run on, most settings of the shake would change nothing, in silence.
static void warn_of_idle_keys(const CameraShake *shaker, const CameraContext *crew) {
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(crew->clip->merged_json, "shake"), key, value) {
        if (rt_word_list_find(shaker->own ? "scale|handheld|trauma" : "handheld|trauma", key) < 0)
            rt_warn(crew->report, "shake.%s changes nothing, as %s", key,
                    shaker->own ? "the game recorded a shake of its own, and no trauma"
                    : crew->settings.file
                        ? "the file is taken to hold the shake; see camera.shaken"
                        : "the game recorded its camera only with the shake in it");
    }
}

bool shaker_set_up(CameraShake *shaker, CameraContext *crew) {
    ShakeSettings settings = crew->clip->settings.shake;
    const RecordedCamera *recorded = &crew->recorded;
    *shaker = (CameraShake){
        crew->scene->take, shake_with_settings(recorded, &settings), settings.handheld, -1,
        crew->settings.type == CAMERA_FILE
            ? crew->settings.file_includes_shake
            : crew->settings.type == CAMERA_GAME && recorded->unshaken_track < 0};
    shaker->is_players = camera_type_is_player_view(crew->settings.type);
    shaker->scale = settings.scale;
    if (crew->settings.type == CAMERA_GAME && recorded->unshaken_track >= 0 &&
        recorded->shaken_track >= 0 && recorded->trauma_track < 0)
        shaker->own = recorded;
    if ((shaker->is_applied || shaker->own) && !setting_list_count(settings.added_trauma) &&
        crew->announces)
        warn_of_idle_keys(shaker, crew);
    // The stored sums hold unless hits are added or decay at another rate.
    if (shaker->is_applied ||
        (settings.uses_recorded_trauma && !setting_list_count(settings.added_trauma) &&
         isnan(settings.decay))) {
        shaker->track = recorded->trauma_track;
        settings.uses_recorded_trauma = false;
    }
    shaker->hits = trauma_history_for_clip(crew->clip, recorded, &settings, crew->report);
    return shaker->hits != NULL;
}

double shaker_trauma(const CameraShake *shaker, double world_time) {
    return fmin(1, rt_sample_trauma(shaker->take, shaker->track, shaker->shake.decay, world_time) +
                       trauma_history_level_at(shaker->hits, shaker->shake.decay, world_time));
}

// A slow drift with a little tremor. The phases keep the noises from resting together.
static double sway(const NoiseSettings *wobble, uint32_t channel, double film_time) {
    uint32_t seed = (uint32_t)wobble->seed + 16 + 2 * channel;
    double x = wobble->frequency * film_time + 0.29 * (channel + 1);
    return wobble->amount * (0.8 * retake_noise(seed, x) + 0.2 * retake_noise(seed + 1, 2.7 * x));
}

View shaken_as_recorded(Take *take, const RecordedCamera *recorded, double world_time, double scale,
                        View view) {
    View before = rt_sample_camera(take, recorded->unshaken_track, sample_time_at(world_time)),
         after = rt_sample_camera(take, recorded->shaken_track, sample_time_at(world_time));
    Vec3 turn = rt_quat_to_rotation_vector(
        quat_mul(quat_inverse(quat_normalize(before.rotation)), quat_normalize(after.rotation)));
    return (View){
        vec_add(view.position,
                quat_rotate(view.rotation,
                            vec_scale(view_to_eye_space(before, after.position), scale))),
        vec_length(turn) > 1e-11
            ? quat_mul(view.rotation, rt_quat_from_rotation_vector(vec_scale(turn, scale)))
            : view.rotation,
        clamp(view.fov_degrees + scale * (after.fov_degrees - before.fov_degrees), 0.01, 179)};
}

View shaker_apply(const CameraShake *shaker, double world_time, double film_time, View view) {
    double trauma = shaker->is_applied
                        ? trauma_history_level_at(shaker->hits, shaker->shake.decay, world_time)
                        : shaker_trauma(shaker, world_time);
    double steadying = fmin(1, view.fov_degrees / LONG_LENS);
    Shake shake = shaker->shake;
    if (!shaker->is_players)
        shake.max_angle = vec_mul_components(shake.max_angle, (Vec3){steadying, steadying, 1});
    if (shaker->own)
        view = shaken_as_recorded(shaker->take, shaker->own, world_time, shaker->scale, view);
    view = retake_shake_apply(&shake, trauma, world_time, view);
    const NoiseSettings *hand = &shaker->handheld;
    if (hand->amount > 0)
        view.rotation =
            quat_mul(view.rotation, retake_rotation(steadying * sway(hand, 0, film_time),
                                                    steadying * sway(hand, 1, film_time),
                                                    sway(hand, 2, film_time) / 2));
    return view;
}
