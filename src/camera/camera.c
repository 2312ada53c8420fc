#include "camera/camera.h"

#include "base/choice.h"
#include "camera/follow.h"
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

// The recorded camera that goes with a subject: with ghosts or several players, each has its own.
// Failing that it is the main one, or else the first.
static const char *recorded_camera_name(Take *take, const char *subject) {
    const Catalog *catalog = rt_take_catalog(take);
    int wanted = rt_take_find(take, KIND_ENTITY, subject);
    const char *name = NULL;
    for (int track = 0; track < (int)catalog->definitions.count; track++) {
        const Definition *definition = &catalog->definitions.items[track];
        Kind kind = definition->kind;
        if (kind == KIND_FOCUS && wanted >= 0) {
            Rows rows = rt_take_rows(take, track, rt_take_start(take), rt_take_start(take));
            if (rows.count && rows.first[FOCUS_SUBJECT] == wanted)
                return definition->name;
        }
        if ((kind == KIND_CAMERA || kind == KIND_SHAKEN || kind == KIND_FOCUS) &&
            (!name || strcmp(definition->name, MAIN_CAMERA) == 0))
            name = definition->name;
    }
    return name ? name : MAIN_CAMERA;
}

static int choose_subject(const Camera *camera, const char *recorded, bool announce,
                          Report *report) {
    const Scene *scene = camera->scene;
    if (camera->settings.subject)
        return scene_find(scene, camera->settings.subject, report);
    Take *take = scene->take;
    int track = rt_take_find(take, KIND_ENTITY, rt_props_text(rt_take_header(take), "subject"));
    int focus = rt_take_find(take, KIND_FOCUS, recorded);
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
    static const struct {
        const char *name, *keys;
    } types[] = {
        [CAMERA_GAME] = {"game", ""},
        [CAMERA_FIXED] = {"fixed", "pos|rot|look_at"},
        [CAMERA_FOLLOW] = {"follow", "distance|height|half_life|turn_half_life|heading"},
    };
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        for (CameraType other = CAMERA_GAME; other < COUNT_OF(types); other++) {
            if (other != type && rt_choice_place(types[other].keys, key) >= 0)
                return rt_fail(report,
                               "%s is for a %s camera, and this is a %s camera; set "
                               "camera.type",
                               key, types[other].name, types[type].name);
        }
    }
    return true;
}

static bool set_up_fixed(Camera *camera, const char *recorded, bool announce, Report *report) {
    const CameraSettings *settings = &camera->settings;
    bool has_aim = settings->look_at.entity || !isnan(settings->look_at.point.x);
    if (isnan(settings->pos.x))
        return rt_fail(report, "a fixed camera needs a pos");
    if (has_aim && !isnan(settings->rot.x))
        return rt_fail(report, "give a fixed camera rot or look_at, not both");
    if (!settings->look_at.entity && (has_aim || !isnan(settings->rot.x)))
        return true;
    camera->aimed_body = has_aim ? scene_find(camera->scene, settings->look_at.entity, report)
                                 : choose_subject(camera, recorded, announce, report);
    if (camera->aimed_body < 0)
        return false;
    camera->aimed_centre = box_centre(scene_bounds(camera->scene, camera->aimed_body));
    return true;
}

static bool set_up(Camera *camera, const Clip *clip, bool announce, Report *report) {
    Take *take = camera->scene->take;
    CameraSettings *settings = &camera->settings;
    if (settings->subject && scene_find(camera->scene, settings->subject, report) < 0)
        return false;
    const char *recorded = recorded_camera_name(take, settings->subject);
    int unshaken = rt_take_find(take, KIND_CAMERA, recorded);
    camera->game_track = unshaken >= 0 ? unshaken : rt_take_find(take, KIND_SHAKEN, recorded);
    camera->trauma_track = rt_take_find(take, KIND_TRAUMA, recorded);
    if (camera->trauma_track < 0 && rt_take_find(take, KIND_FOCUS, recorded) < 0)
        camera->trauma_track = rt_take_find(take, KIND_TRAUMA, MAIN_CAMERA);
    if (settings->type == CAMERA_AUTO) {
        settings->type = camera->game_track >= 0 ? CAMERA_GAME : CAMERA_FOLLOW;
        if (settings->type == CAMERA_GAME && settings->subject && announce)
            rt_note(report, "using the game's camera; to follow \"%s\", set camera.type=follow",
                    settings->subject);
    }
    // A camera that was recorded only after its shake must not be shaken twice.
    camera->shakes = settings->type != CAMERA_GAME || unshaken >= 0;
    if (!check_keys(json_object_get(clip->json, "camera"), settings->type, report))
        return false;
    if (settings->type == CAMERA_GAME)
        return camera->game_track >= 0 ||
               rt_fail(report, "the replay holds no game camera; use a follow or fixed camera");
    if (isnan(settings->fov))
        settings->fov = DEFAULT_FOV;
    if (settings->type == CAMERA_FIXED)
        return set_up_fixed(camera, recorded, announce, report);
    int body = choose_subject(camera, recorded, announce, report);
    if (body >= 0)
        camera->follow = follow_create(camera->scene, body, settings);
    return body >= 0;
}

Camera *camera_create(const Scene *scene, const Clip *clip, bool announce, Report *report) {
    Camera *camera = rt_alloc(1, sizeof *camera);
    *camera = (Camera){scene, clip->settings.camera, .aimed_body = -1};
    const ShakeSettings *change = &clip->settings.shake;
    Shake *shake = &camera->shake;
    *shake = rt_props_shake(rt_take_header(scene->take));
    shake->max_angle = vec_scale(shake->max_angle, change->scale);
    shake->max_offset = vec_scale(shake->max_offset, change->scale);
    if (change->seed != SEED_RECORDED)
        shake->seed = (uint32_t)change->seed;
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
        view = rt_shake_apply(&camera->shake, trauma, moment.time, view);
    return (Framing){view, trauma};
}
