#include "camera/shaker.h"

#include "base/choice.h"
#include "camera/compose.h"

// Below this field of view, turning shrinks with it, or a zoom would lose its subject.
static const double LONG_LENS = 20;

// Without trauma to run on, most settings of the shake would change nothing, in silence.
static void warn_of_idle_keys(const Shaker *shaker, const Crew *crew) {
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(crew->clip->json, "shake"), key, value) {
        if (rt_choice_place(shaker->own ? "scale|handheld|trauma" : "handheld|trauma", key) < 0)
            rt_warn(crew->report, "shake.%s changes nothing, as %s", key,
                    shaker->own ? "the game recorded a shake of its own, and no trauma"
                    : crew->settings.file
                        ? "the file is taken to hold the shake; see camera.shaken"
                        : "the game recorded its camera only with the shake in it");
    }
}

bool shaker_set_up(Shaker *shaker, Crew *crew) {
    ShakeSettings settings = crew->clip->settings.shake;
    const RecordedCamera *recorded = &crew->recorded;
    *shaker = (Shaker){crew->scene->take, shake_retuned(recorded, &settings), settings.handheld, -1,
                       crew->settings.type == CAMERA_FILE
                           ? crew->settings.shaken
                           : crew->settings.type == CAMERA_GAME && recorded->unshaken < 0};
    shaker->is_players = camera_is_players(crew->settings.type);
    shaker->scale = settings.scale;
    if (crew->settings.type == CAMERA_GAME && recorded->unshaken >= 0 && recorded->shaken >= 0 &&
        recorded->trauma < 0)
        shaker->own = recorded;
    if ((shaker->is_applied || shaker->own) && !rt_list_size(settings.trauma) && crew->announces)
        warn_of_idle_keys(shaker, crew);
    // The stored sums hold unless hits are added or decay at another rate.
    if (shaker->is_applied ||
        (settings.recorded && !rt_list_size(settings.trauma) && isnan(settings.decay))) {
        shaker->track = recorded->trauma;
        settings.recorded = false;
    }
    shaker->hits = hits_of_clip(crew->clip, recorded, &settings, crew->report);
    return shaker->hits != NULL;
}

double shaker_trauma(const Shaker *shaker, double world_time) {
    return fmin(1, rt_sample_trauma(shaker->take, shaker->track, shaker->shake.decay, world_time) +
                       hits_trauma(shaker->hits, shaker->shake.decay, world_time));
}

// A slow drift with a little tremor. The phases keep the noises from resting together.
static double sway(const Wobble *wobble, uint32_t channel, double film_time) {
    uint32_t seed = (uint32_t)wobble->seed + 16 + 2 * channel;
    double x = wobble->frequency * film_time + 0.29 * (channel + 1);
    return wobble->amount * (0.8 * retake_noise(seed, x) + 0.2 * retake_noise(seed + 1, 2.7 * x));
}

View shaken_as_recorded(Take *take, const RecordedCamera *recorded, double world_time, double scale,
                        View view) {
    View before = rt_sample_camera(take, recorded->unshaken, moment_at(world_time)),
         after = rt_sample_camera(take, recorded->shaken, moment_at(world_time));
    Vec3 turn = rt_turn_from_quat(
        quat_mul(quat_inverse(quat_unit(before.rotation)), quat_unit(after.rotation)));
    return (View){
        vec_add(view.position,
                quat_rotate(view.rotation, vec_scale(seen_from(before, after.position), scale))),
        vec_length(turn) > 1e-11
            ? quat_mul(view.rotation, rt_quat_from_turn(vec_scale(turn, scale)))
            : view.rotation,
        clamp(view.fov_degrees + scale * (after.fov_degrees - before.fov_degrees), 0.01, 179)};
}

View shaker_apply(const Shaker *shaker, double world_time, double film_time, View view) {
    double trauma = shaker->is_applied ? hits_trauma(shaker->hits, shaker->shake.decay, world_time)
                                       : shaker_trauma(shaker, world_time);
    double steadying = fmin(1, view.fov_degrees / LONG_LENS);
    Shake shake = shaker->shake;
    if (!shaker->is_players)
        shake.max_angle = vec_times(shake.max_angle, (Vec3){steadying, steadying, 1});
    if (shaker->own)
        view = shaken_as_recorded(shaker->take, shaker->own, world_time, shaker->scale, view);
    view = retake_shake_apply(&shake, trauma, world_time, view);
    const Wobble *hand = &shaker->handheld;
    if (hand->amount > 0)
        view.rotation =
            quat_mul(view.rotation, retake_rotation(steadying * sway(hand, 0, film_time),
                                                    steadying * sway(hand, 1, film_time),
                                                    sway(hand, 2, film_time) / 2));
    return view;
}
