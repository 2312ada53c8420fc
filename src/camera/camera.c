#include "camera/camera.h"

#include "base/choice.h"
#include "camera/follow.h"
#include "take/cameras.h"
#include "take/props.h"

static const double DEFAULT_FOV = 55;

struct Camera {
    const Scene *scene;
    CameraSettings settings; // its type is never CAMERA_AUTO
    int game_track;
    Follow *follow;
    int aimed_body; // of a fixed camera, or -1
    Vec3 aimed_centre;
    Shake shake;
    int trauma_track;
    bool shakes;
};

// Takes the shake and the trauma of the recorded camera that goes with an entity.
static RecordedCamera borrow_shake(Camera *camera, const Clip *clip, const char *entity) {
    const Take *take = camera->scene->take;
    const ShakeSettings *change = &clip->settings.shake;
    RecordedCamera recorded = rt_recorded_camera(take, rt_camera_of(take, entity));
    Shake *shake = &camera->shake;
    *shake = recorded.shake;
    shake->max_angle = vec_scale(shake->max_angle, change->scale);
    shake->max_offset = vec_scale(shake->max_offset, change->scale);
    if (change->seed != SEED_RECORDED)
        shake->seed = (uint32_t)change->seed;
    camera->trauma_track = recorded.trauma;
    return recorded;
}

static int choose_subject(const Camera *camera, int focus, bool announce, Report *report) {
    const Scene *scene = camera->scene;
    if (camera->settings.subject)
        return scene_find(scene, camera->settings.subject, report);
    Take *take = scene->take;
    int track = rt_take_find(take, KIND_ENTITY, rt_props_text(rt_take_header(take), "subject"));
    if (track < 0 && focus >= 0) {
        Rows rows = rt_take_rows(take, focus, rt_take_start(take), rt_take_start(take));
        if (rows.count && rt_take_referent(take, KIND_ENTITY, rows.first[FOCUS_SUBJECT]))
            track = (int)rows.first[FOCUS_SUBJECT];
    }
    int body = track >= 0 ? scene->body_of_track[track] : scene_busiest(scene);
    if (body < 0)
        rt_fail(report, "the replay has no entity to aim at; use a fixed camera with pos and rot");
    else if (announce)
        rt_note(report, "following \"%s\", %s", scene->bodies.items[body].name,
                track >= 0 ? "the recording's subject" : "the entity that moves most");
    return body;
}

// A key that the camera would ignore is a mistake worth hearing of.
static bool check_keys(json_t *json, CameraType type, Report *report) {
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        const char *owner = camera_key_owner(key);
        if (owner && rt_choice_place(CAMERA_TYPE_NAMES, owner) != (int)type)
            return rt_fail(report, "%s is for a %s camera, which this is not; set camera.type", key,
                           owner);
    }
    return true;
}

static bool set_up_fixed(Camera *camera, int focus, bool announce, Report *report) {
    const CameraSettings *settings = &camera->settings;
    bool has_aim = settings->look_at.entity || !isnan(settings->look_at.point.x);
    if (isnan(settings->pos.x))
        return rt_fail(report, "a fixed camera needs a pos");
    if (has_aim && !isnan(settings->rot.x))
        return rt_fail(report, "give a fixed camera rot or look_at, not both");
    if (!settings->look_at.entity && (has_aim || !isnan(settings->rot.x)))
        return true;
    camera->aimed_body = has_aim ? scene_find(camera->scene, settings->look_at.entity, report)
                                 : choose_subject(camera, focus, announce, report);
    if (camera->aimed_body < 0)
        return false;
    camera->aimed_centre = box_centre(scene_bounds(camera->scene, camera->aimed_body));
    return true;
}

static bool set_up(Camera *camera, const Clip *clip, bool announce, Report *report) {
    CameraSettings *settings = &camera->settings;
    if (settings->subject && scene_find(camera->scene, settings->subject, report) < 0)
        return false;
    RecordedCamera recorded = borrow_shake(camera, clip, settings->subject);
    camera->game_track = recorded.unshaken >= 0 ? recorded.unshaken : recorded.shaken;
    if (settings->type == CAMERA_AUTO) {
        settings->type = camera->game_track >= 0 ? CAMERA_GAME : CAMERA_FOLLOW;
        if (settings->type == CAMERA_GAME && settings->subject && announce)
            rt_note(report, "using the game's camera; to follow \"%s\", set camera.type=follow",
                    settings->subject);
    }
    // A camera that was recorded only after its shake must not be shaken twice.
    camera->shakes = settings->type != CAMERA_GAME || recorded.unshaken >= 0;
    if (!check_keys(json_object_get(clip->json, "camera"), settings->type, report))
        return false;
    if (settings->type == CAMERA_GAME)
        return camera->game_track >= 0 ||
               rt_fail(report, "the replay holds no game camera; use a follow or fixed camera");
    if (isnan(settings->fov))
        settings->fov = DEFAULT_FOV;
    if (settings->type == CAMERA_FIXED)
        return set_up_fixed(camera, recorded.focus, announce, report);
    int body = choose_subject(camera, recorded.focus, announce, report);
    if (body < 0)
        return false;
    camera->follow = follow_create(camera->scene, body, settings);
    borrow_shake(camera, clip, camera->scene->bodies.items[body].name);
    return true;
}

Camera *camera_create(const Scene *scene, const Clip *clip, bool announce, Report *report) {
    Camera *camera = rt_alloc(1, sizeof *camera);
    *camera = (Camera){scene, clip->settings.camera, .aimed_body = -1};
    if (set_up(camera, clip, announce, report))
        return camera;
    rt_fail_in(report, "camera");
    camera_destroy(camera);
    return NULL;
}

void camera_destroy(Camera *camera) {
    if (camera)
        follow_destroy(camera->follow);
    free(camera);
}

static View fixed_view(const Camera *camera, Moment moment) {
    const CameraSettings *settings = &camera->settings;
    if (!isnan(settings->rot.x))
        return (View){settings->pos, quat_unit(settings->rot)};
    Vec3 aim = settings->look_at.point;
    if (camera->aimed_body >= 0) {
        Affine world = scene_place(camera->scene, camera->aimed_body, moment).world;
        aim = affine_point(&world, camera->aimed_centre);
    }
    return (View){settings->pos, rt_quat_look(vec_sub(aim, settings->pos))};
}

Framing camera_frame(Camera *camera, Moment moment) {
    Take *take = camera->scene->take;
    View view = camera->settings.type == CAMERA_GAME
                    ? rt_sample_camera(take, camera->game_track, moment)
                : camera->follow ? follow_view(camera->follow, moment)
                                 : fixed_view(camera, moment);
    if (!isnan(camera->settings.fov))
        view.fov_degrees = camera->settings.fov;
    double trauma = rt_sample_trauma(take, camera->trauma_track, camera->shake.decay, moment.time);
    if (camera->shakes)
        view = retake_shake_apply(&camera->shake, trauma, moment.time, view);
    return (Framing){view, trauma};
}
