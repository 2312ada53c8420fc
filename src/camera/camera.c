// Puts a camera together, and evaluates its stages in order: the controller of its type, refitting
// to a narrow picture, bullet time's orbit, wall avoidance and shake.
#include "camera/camera.h"

#include <assert.h>

#include "camera/bullet_time.h"
#include "camera/camera_internal.h"
#include "camera/controller.h"
#include "camera/cutaway.h"
#include "camera/interest_points.h"
#include "camera/lens_controller.h"
#include "camera/refit.h"
#include "camera/rig_camera.h"
#include "camera/shake.h"
#include "camera/split_screen.h"
#include "camera/wall_avoidance.h"
#include "shot/automatic_camera.h"

// A first-person camera hides its subject while it is nearer than this times the subject's size.
static const double HIDE_SUBJECT_WITHIN_SIZES = 0.6;

static ControllerInit *const controller_inits[CAMERA_TYPE_COUNT] = {
    [CAMERA_GAME] = game_camera_init,        [CAMERA_FIXED] = fixed_camera_init,
    [CAMERA_FOLLOW] = follow_camera_init,    [CAMERA_ORBIT] = follow_camera_init,
    [CAMERA_LOCK_ON] = lock_on_camera_init,  [CAMERA_MOUNTED] = mounted_camera_init,
    [CAMERA_FIRST_PERSON] = rig_camera_init, [CAMERA_THIRD_PERSON] = rig_camera_init,
    [CAMERA_PATH] = path_camera_init,        [CAMERA_FILE] = file_camera_init,
};

struct Camera {
    CameraContext context;
    double picture_aspect; // if the context's aspect differs, the controller's view is refitted
    CameraController controller;
    SplitScreen *split_screen;     // replaces the controller; or NULL
    Cutaways *cutaways;            // or NULL
    WallAvoidance *wall_avoidance; // or NULL
    // The view also changes with film time, so wall avoidance is baked in that, not in world time.
    bool avoids_walls_in_film_time;
    CameraShake shake;
    LensController *lens;
    RecentPools *recent_pools; // shared by all of the film's cameras
};

// ---- The stages before wall avoidance

static FocusedView evaluate_before_walls(Camera *camera, CameraTime time) {
    const CameraContext *context = &camera->context;
    View view = camera->controller.evaluate(camera->controller.state, time);
    const Vec3 focus =
        context->focus ? tracked_point_position(context->focus, time.world) : view.position;
    if (context->aspect != camera->picture_aspect) {
        const double focus_size = context->focus ? tracked_point_size(context->focus) : 1;
        view = refit_view(view, camera->picture_aspect, focus, focus_size);
    }
    if (!camera->controller.applies_bullet_time_orbits && !camera->cutaways)
        view = bullet_time_orbit_subject(context, time, focus, view);
    return (FocusedView){.view = view, .focus = focus, .world_time = time.world.time};
}

static FocusedView desired_view_at(void *user, double time) {
    Camera *camera = user;
    CameraContext *context = &camera->context;
    return evaluate_before_walls(camera, camera->avoids_walls_in_film_time
                                             ? context_time_from_clip(context, time)
                                             : context_time_from_world(context, time));
}

// ---- Setting up

// A key that the camera would ignore is probably a mistake, so it is an error.
static bool check_keys_apply(const CameraContext *context) {
    for (size_t i = 0;; i++) {
        const char *key = settings_given_key(&context->clip->settings, "camera", i);
        if (!key)
            return true;
        if (!camera_key_applies(key, context->settings.type)) {
            char type_names[128];
            camera_types_describe(camera_key_types(key), type_names, sizeof type_names);
            return rt_fail(context->report,
                           "%s is for a camera of type %s, which this is not; set camera.type", key,
                           type_names);
        }
    }
}

static void choose_type(CameraContext *context) {
    CameraSettings *settings = &context->settings;
    settings->type = automatic_camera_type(settings->file != NULL, &context->recorded);
    if (settings->type == CAMERA_GAME && settings->subject && context->reports_choices)
        rt_note(context->report,
                "using the game's camera; to follow \"%s\", set camera.type=follow",
                settings->subject);
}

// A camera that frames its subject itself needs at most a wider lens for a narrow picture. Any
// other composes for the reference aspect, and its view is refitted afterwards.
static void prepare_refit(CameraContext *context) {
    const CameraType type = context->settings.type;
    if (!context->clip->settings.refits_cameras || context->aspect >= REFERENCE_ASPECT ||
        type == CAMERA_LOCK_ON || type == CAMERA_FILE || type == CAMERA_SPLIT ||
        !isnan(context->settings.coverage))
        return;
    if (type == CAMERA_FOLLOW || type == CAMERA_ORBIT)
        context->fov_degrees = refit_fov(context->fov_degrees, context->aspect);
    else
        context->aspect = REFERENCE_ASPECT;
}

static bool is_first_person_game_camera(const CameraContext *context) {
    return context->settings.type == CAMERA_GAME && context->recorded.is_first_person;
}

static bool init_controller(Camera *camera) {
    CameraContext *context = &camera->context;
    const CameraType type = context->settings.type;
    // A subject's camera may hold only its trauma and its target, and no views.
    if (type == CAMERA_GAME && context_recorded_view_track(context) < 0)
        context->recorded = rt_recorded_camera(context->scene->take,
                                               rt_entity_camera_name(context->scene->take, NULL));
    if (!controller_inits[type](&camera->controller, context))
        return false;

    const bool has_orbits = context->clip->time_map.orbits.count > 0;
    const bool has_entities = context->scene->bodies.count > 1; // the first body is the level
    const bool refits_to_subject = context->aspect != camera->picture_aspect && has_entities;
    if (!context->focus && (has_orbits || refits_to_subject)) {
        context->focus = context_require_subject(context);
        if (!context->focus)
            return false;
    }
    if (context->focus)
        tracked_point_enable_cache(&context->pool, context->focus);

    if (has_orbits && is_first_person_game_camera(context)) {
        camera->cutaways = cutaways_create(context, camera->picture_aspect);
        if (!camera->cutaways)
            return false;
    }

    camera->avoids_walls_in_film_time = has_orbits || type == CAMERA_ORBIT;
    if (context->settings.avoids_walls && camera_key_applies("avoid", type)) {
        const WallAvoidanceParams params = {
            .desired_view_at = desired_view_at,
            .user = camera,
            .segment = &context->segment,
            // A player's view keeps its pitch, as it would in a game.
            .prefers_rising = type != CAMERA_THIRD_PERSON,
        };
        camera->wall_avoidance = wall_avoidance_create(context, params);
    }
    return true;
}

// Sets up what the section `camera` of the settings describes.
static bool init_type(Camera *camera, bool is_nested) {
    CameraContext *context = &camera->context;
    const CameraSettings *settings = &context->settings;
    if (settings->subject &&
        scene_find_body(context->scene, settings->subject, context->report) < 0)
        return rt_fail_in(context->report, "subject");
    if (settings->type == CAMERA_AUTO)
        choose_type(context);
    prepare_refit(context);
    if (!is_nested && !check_keys_apply(context))
        return false;
    if (settings->type != CAMERA_SPLIT)
        return init_controller(camera);
    camera->split_screen = split_screen_create(context);
    return camera->split_screen != NULL;
}

static bool init_stages(Camera *camera, bool is_nested) {
    CameraContext *context = &camera->context;
    if (!interest_points_validate(context))
        return false;
    if (!init_type(camera, is_nested)) {
        // The camera that a nested one is in names the section.
        if (!is_nested)
            rt_fail_in(context->report, "camera");
        return false;
    }
    if (!camera_shake_init(&camera->shake, context))
        return false;
    camera->lens = lens_controller_create(context, camera->controller.path_spline);
    return camera->lens != NULL;
}

typedef struct {
    const CameraSettings *settings;
    double aspect;
    bool reports_choices;
    bool is_nested;
} CameraParams;

static Camera *create_camera(const Clip *clip, CameraParams params, Report *report) {
    Take *take = clip->replay->take;
    const CameraSettings *settings = params.settings;
    Camera *camera = rt_alloc(1, sizeof *camera);
    camera->picture_aspect = params.aspect;
    camera->context = (CameraContext){
        .clip = clip,
        .scene = clip->replay->scene,
        .settings = *settings,
        .recorded = rt_recorded_camera(take, rt_entity_camera_name(take, settings->subject)),
        .aspect = params.aspect,
        .fov_degrees = number_or(settings->fov_degrees, DEFAULT_FOV_DEGREES),
        .report = report,
        .reports_choices = params.reports_choices,
        .segment = {.take = take},
    };
    camera->recent_pools = result_cache_lookup(
        clip->result_cache, "recent pools", (CachedResultType){.size = sizeof(RecentPools)}, NULL);
    recent_pools_use(camera->recent_pools, &camera->context.pool);
    if (init_stages(camera, params.is_nested))
        return camera;
    camera_destroy(camera);
    return NULL;
}

Camera *camera_create(const Clip *clip, ImageSize size, bool reports_choices, Report *report) {
    const CameraParams params = {.settings = &clip->settings.camera,
                                 .aspect = (double)size.width / size.height,
                                 .reports_choices = reports_choices};
    return create_camera(clip, params, report);
}

Camera *camera_create_nested(const Clip *clip, const CameraSettings *settings, double aspect,
                             Report *report) {
    const CameraParams params = {.settings = settings, .aspect = aspect, .is_nested = true};
    return create_camera(clip, params, report);
}

void camera_destroy(Camera *camera) {
    if (!camera)
        return;
    cutaways_destroy(camera->cutaways);
    split_screen_destroy(camera->split_screen);
    recent_pools_remove(camera->recent_pools, &camera->context.pool);
    pool_free(&camera->context.pool);
    segment_free(&camera->context.segment);
    free(camera);
}

// ---- Evaluating

// Moves to the instant's segment, and returns the instant clamped to it.
static CameraTime seek(Camera *camera, FilmInstant instant) {
    Segment *segment = &camera->context.segment;
    recent_pools_use(camera->recent_pools, &camera->context.pool);
    segment_seek(segment, instant.world_time.anchor);
    return (CameraTime){.clip_seconds = instant.clip_seconds,
                        .world = {.time = segment_clamp(segment, instant.world_time.time),
                                  .anchor = instant.world_time.anchor}};
}

CameraState camera_evaluate(Camera *camera, FilmInstant instant) {
    Camera *cutaway = cutaways_camera_at(camera->cutaways, instant);
    if (cutaway)
        return camera_evaluate(cutaway, instant);
    const CameraTime time = seek(camera, instant);
    if (camera->split_screen)
        return split_screen_evaluate(camera->split_screen, camera->lens, instant, time);

    const FocusedView desired = evaluate_before_walls(camera, time);
    View view = desired.view;
    if (camera->wall_avoidance) {
        const double wall_time =
            camera->avoids_walls_in_film_time ? time.clip_seconds : time.world.time;
        const double full_weight = 1;
        view = wall_avoidance_apply(camera->wall_avoidance, wall_time, view, desired.focus,
                                    full_weight);
    }
    if (camera->controller.adjust_after_walls)
        view = camera->controller.adjust_after_walls(camera->controller.state, time, view);
    const int hidden_body = camera_hidden_body(camera, instant, view.position, desired.focus);
    return (CameraState){.view = camera_apply_shake(camera, instant, view),
                         .trauma = camera_trauma(camera, instant.world_time.time),
                         .focus = desired.focus,
                         .hidden_body = hidden_body,
                         .shows_view_models = hidden_body != LEVEL_BODY &&
                                              is_first_person_game_camera(&camera->context),
                         .optics =
                             lens_controller_evaluate(camera->lens, time, view, desired.focus),
                         .unshaken_view = view};
}

ScreenPartition camera_partition(Camera *camera, FilmInstant instant) {
    if (camera->split_screen)
        return split_screen_partition(camera->split_screen, seek(camera, instant));
    return (ScreenPartition){.aspect = camera->picture_aspect, .cell_count = 1};
}

View camera_apply_shake(const Camera *camera, FilmInstant instant, View view) {
    return camera_shake_apply(&camera->shake, instant.world_time.time, instant.film_time, view);
}

// `column` is FOCUS_SUBJECT or FOCUS_TARGET.
static int recorded_focus_body(const CameraContext *context, int column, double world_time) {
    const double *row =
        rt_sample_latest_row(context->scene->take, context->recorded.focus_track, world_time);
    return context_focus_row_body(context, row, column);
}

// A game may change whose view it shows, and leave that view for a while, as at a death.
static int find_recorded_viewer(const CameraContext *context, SampleTime time, Vec3 position) {
    const double *row =
        rt_sample_latest_row(context->scene->take, context->recorded.focus_track, time.anchor);
    const int body =
        row ? context_focus_row_body(context, row, FOCUS_SUBJECT) : context_named_subject(context);
    const bool is_near =
        body > LEVEL_BODY && vec_distance(position, scene_body_centre(context->scene, body, time)) <
                                 HIDE_SUBJECT_WITHIN_SIZES * scene_body_size(context->scene, body);
    return is_near ? body : LEVEL_BODY;
}

int camera_hidden_body(const Camera *camera, FilmInstant instant, Vec3 position, Vec3 focus) {
    const CameraContext *context = &camera->context;
    if (is_first_person_game_camera(context))
        return find_recorded_viewer(context, instant.world_time, position);
    if (context->settings.type != CAMERA_FIRST_PERSON || context->settings.draws_subject)
        return LEVEL_BODY;
    const double radius = HIDE_SUBJECT_WITHIN_SIZES * tracked_point_size(context->focus);
    return vec_distance(position, focus) < radius ? context->focus->body : LEVEL_BODY;
}

// ---- What the camera does over time

double camera_trauma(const Camera *camera, double world_time) {
    return camera_shake_trauma(&camera->shake, world_time);
}

double camera_exposure_stops(const Camera *camera, double clip_seconds) {
    return lens_controller_exposure_stops(camera->lens, clip_seconds);
}

bool camera_is_recorded_first_person(const Camera *camera) {
    return is_first_person_game_camera(&camera->context);
}

int camera_lock_on_target(const Camera *camera, double world_time) {
    if (camera->controller.lock_on_target)
        return camera->controller.lock_on_target(camera->controller.state, world_time);
    // A first-person camera does not lock on, and its player may look away from the opponent.
    if (camera_type_is_player_view(camera_type(camera)) &&
        !is_first_person_game_camera(&camera->context))
        return recorded_focus_body(&camera->context, FOCUS_TARGET, world_time);
    return -1;
}

int camera_subject(const Camera *camera, FilmInstant instant, int default_body) {
    const Camera *cutaway = cutaways_camera_at(camera->cutaways, instant);
    const CameraContext *context = cutaway ? &cutaway->context : &camera->context;
    if (context->settings.subject)
        return scene_find_body(context->scene, context->settings.subject, &(Report){0});
    if (camera->controller.aimed_body)
        return camera->controller.aimed_body(camera->controller.state, instant.clip_seconds);
    if (context->settings.type != CAMERA_GAME)
        return default_body;
    const int recorded_body = recorded_focus_body(context, FOCUS_SUBJECT, instant.world_time.time);
    return recorded_body > LEVEL_BODY ? recorded_body : default_body;
}

bool camera_cuts_between(Camera *camera, double from_world_time, double to_world_time) {
    segment_seek(&camera->context.segment, from_world_time);
    return !segment_contains(&camera->context.segment, to_world_time);
}

// ---- Settings

CameraContext *camera_context(Camera *camera) {
    return &camera->context;
}

const Clip *camera_clip(const Camera *camera) {
    return camera->context.clip;
}

const CameraSettings *camera_settings(const Camera *camera) {
    return &camera->context.settings;
}

CameraType camera_type(const Camera *camera) {
    return camera->context.settings.type;
}

bool camera_avoids_walls(const Camera *camera) {
    return camera->wall_avoidance != NULL;
}

FollowValues camera_follow_values(const Camera *camera) {
    const CameraContext *context = &camera->context;
    assert(context->settings.type == CAMERA_FOLLOW || context->settings.type == CAMERA_ORBIT ||
           context->settings.type == CAMERA_LOCK_ON);
    return (FollowValues){.subject_size = tracked_point_size(context->focus),
                          .half_life = context->follow_half_life,
                          .distance = -context->follow_arm.z,
                          .height = context->follow_arm.y,
                          .fov_degrees = context->fov_degrees};
}

const PathSpline *camera_path_spline(const Camera *camera) {
    return camera->controller.path_spline;
}

View camera_path_view(Camera *camera, double clip_seconds) {
    assert(camera->controller.key_space);
    return camera->controller.evaluate(camera->controller.state,
                                       context_seek(&camera->context, clip_seconds));
}

View camera_view_to_path_key(Camera *camera, double clip_seconds, View view) {
    assert(camera->controller.key_space);
    const CameraTime time = context_seek(&camera->context, clip_seconds);
    const View key_space = camera->controller.key_space(camera->controller.state, time);
    return (View){.position = view_to_eye_space(key_space, view.position),
                  .rotation = quat_mul(quat_inverse(key_space.rotation), view.rotation),
                  .fov_degrees = view.fov_degrees};
}

PlacedInterestPoints camera_interest_points(const Camera *camera, SampleTime world_time) {
    // A temporary context keeps the tracked points out of the camera's pool, and unsmoothed.
    CameraContext context = {
        .clip = camera->context.clip, .scene = camera->context.scene, .report = &(Report){0}};
    const TrackedInterestPoints points = interest_points_track(&context);
    PlacedInterestPoints placed = {0};
    EACH (point, points) {
        const Placement placement = tracked_point_placement(point->tracked, world_time);
        if (placement.exists)
            PUSH(placed, (PlacedInterestPoint){.point = point->settings,
                                               .body = point->tracked->body,
                                               .position = placement.world.origin});
    }
    pool_free(&context.pool);
    return placed;
}

// ---- The game's own camera

const RecordedCamera *camera_recording(const Camera *camera) {
    return &camera->context.recorded;
}

bool camera_recording_is_orthographic(const Camera *camera, Vec3 *to_camera) {
    return context_recording_is_orthographic(&camera->context, to_camera);
}

View camera_apply_recorded_shake(const Camera *camera, double world_time, View view) {
    const CameraContext *context = &camera->context;
    const double full_scale = 1;
    return recorded_shake_apply(context->scene->take, &context->recorded, world_time, full_scale,
                                view);
}

bool camera_has_rig_ticks(const Camera *camera) {
    return context_has_rig_ticks(&camera->context);
}

bool camera_rig_at(const Camera *camera, double world_time, RetakeRig *rig) {
    return rig_camera_settings_at(&camera->context, world_time, rig);
}
