// A view is made in stages: the operator of its type, refitting, bullet time's orbit, walls, shake.
#include "camera/camera.h"

#include "camera/bullet_time.h"
#include "camera/interest_points.h"
#include "camera/refit.h"
#include "camera/rig_camera.h"
#include "camera/shake.h"
#include "camera/split_screen.h"
#include "camera/wall_avoidance.h"

static OperatorSetUp *const set_ups[CAMERA_TYPE_COUNT] = {
    [CAMERA_GAME] = game_set_up,           [CAMERA_FIXED] = fixed_set_up,
    [CAMERA_FOLLOW] = follow_set_up,       [CAMERA_ORBIT] = follow_set_up,
    [CAMERA_LOCK_ON] = lock_on_set_up,     [CAMERA_MOUNTED] = mounted_set_up,
    [CAMERA_FIRST_PERSON] = driven_set_up, [CAMERA_THIRD_PERSON] = driven_set_up,
    [CAMERA_PATH] = path_set_up,           [CAMERA_FILE] = file_set_up};

struct Camera {
    CameraContext crew;
    CameraController hands;
    double aspect; // of the picture; if the crew's is another, the view is refitted
    bool is_on_film_clock;
    WallAvoidance *clearance; // or NULL
    CameraShake shaker;
    LensController *focuser;
    SplitScreen *split;  // which stands in for the operator; or NULL
    bool is_part;        // of one
    RecentPools *recent; // of all the film's cameras
};

static bool is_key_of(const char *key, CameraType type) {
    unsigned tags = camera_key_types(key);
    return !tags || tags & 1U << type;
}

// A key that the camera would ignore is a mistake worth hearing of.
static bool check_keys(json_t *json, CameraType type, Report *report) {
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        char owners[128];
        if (is_key_of(key, type))
            continue;
        camera_types_describe(camera_key_types(key), owners, sizeof owners);
        return rt_fail(report, "%s is for a camera of type %s, which this is not; set camera.type",
                       key, owners);
    }
    return true;
}

static void choose_type(CameraContext *crew) {
    CameraSettings *settings = &crew->settings;
    if (settings->type != CAMERA_AUTO)
        return;
    bool is_recorded = crew->recorded.unshaken_track >= 0 || crew->recorded.shaken_track >= 0;
    settings->type = settings->file ? CAMERA_FILE : is_recorded ? CAMERA_GAME : CAMERA_FOLLOW;
    if (settings->type == CAMERA_GAME && settings->subject && crew->announces)
        rt_note(crew->report, "using the game's camera; to follow \"%s\", set camera.type=follow",
                settings->subject);
}

// Cameras that frame their subject themselves need at most a wider lens.
static void plan_refit(CameraContext *crew) {
    CameraType type = crew->settings.type;
    if (!crew->clip->settings.refits_cameras || crew->aspect >= REFERENCE_ASPECT ||
        type == CAMERA_LOCK_ON || type == CAMERA_FILE || type == CAMERA_SPLIT ||
        !isnan(crew->settings.coverage))
        return;
    if (type == CAMERA_FOLLOW || type == CAMERA_ORBIT)
        crew->fov = refit_fov(crew->fov, crew->aspect);
    else
        crew->aspect = REFERENCE_ASPECT;
}

static FocusedView sight_at(Camera *camera, CameraTime cue) {
    const CameraContext *crew = &camera->crew;
    View view = camera->hands.view(camera->hands.self, cue);
    Vec3 focus = crew->focus ? mark_at(crew->focus, cue.moment) : view.position;
    if (crew->aspect != camera->aspect)
        view = refit_view(view, camera->aspect, focus, crew->focus ? mark_size(crew->focus) : 1);
    if (!camera->hands.carries_itself)
        view = bullet_turn(crew, cue, focus, view);
    return (FocusedView){view, focus, cue.moment.time};
}

static FocusedView sight_for_clearance(void *user, double time) {
    Camera *camera = user;
    return sight_at(camera, (camera->is_on_film_clock ? crew_cue_at_film
                                                      : crew_cue_at_world)(&camera->crew, time));
}

static bool set_up_operator(Camera *camera) {
    CameraContext *crew = &camera->crew;
    const CameraSettings *settings = &crew->settings;
    if (settings->subject && scene_find_body(crew->scene, settings->subject, crew->report) < 0)
        return rt_fail_in(crew->report, "subject");
    choose_type(crew);
    plan_refit(crew);
    if (!camera->is_part && !check_keys(json_object_get(crew->clip->merged_json, "camera"),
                                        settings->type, crew->report))
        return false;
    if (settings->type == CAMERA_SPLIT)
        return (camera->split = split_create(crew)) != NULL;
    if (!set_ups[settings->type](crew, &camera->hands))
        return false;
    bool orbits = crew->clip->time_map.orbits.count > 0;
    bool refits = crew->aspect != camera->aspect && crew->scene->bodies.count > 1;
    if (!crew->focus && (orbits || refits) && !(crew->focus = crew_subject(crew)))
        return false;
    if (crew->focus)
        mark_remember(&crew->pool, crew->focus);
    camera->is_on_film_clock = orbits || settings->type == CAMERA_ORBIT;
    // A player's view keeps its pitch, as it would in a game.
    if (settings->avoids_walls && is_key_of("avoid", settings->type))
        camera->clearance =
            clearance_create(crew, (WallAvoidanceParams){sight_for_clearance, camera, &crew->spell,
                                                         settings->type != CAMERA_THIRD_PERSON});
    return true;
}

static Camera *create(const Clip *clip, const CameraSettings *settings, double aspect,
                      bool announce, Report *report) {
    Take *take = clip->replay->take;
    Camera *camera = rt_alloc(1, sizeof *camera);
    camera->aspect = aspect;
    camera->is_part = settings != &clip->settings.camera;
    camera->crew = (CameraContext){
        clip,           clip->replay->scene,
        *settings,      rt_recorded_camera(take, rt_entity_camera_name(take, settings->subject)),
        camera->aspect, number_or(settings->fov_degrees, DEFAULT_FOV_DEGREES),
        announce,       .report = report,
        .spell = {take}};
    camera->recent = result_cache_get(clip->result_cache, rt_copy_text("recent pools"),
                                      (CachedResultType){.size = sizeof(RecentPools)}, NULL);
    recent_pools_use(camera->recent, &camera->crew.pool);
    if (points_check(&camera->crew) &&
        (set_up_operator(camera) || (!camera->is_part && rt_fail_in(report, "camera"))) &&
        shaker_set_up(&camera->shaker, &camera->crew))
        camera->focuser = focuser_create(&camera->crew);
    if (camera->focuser)
        return camera;
    camera_destroy(camera);
    return NULL;
}

Camera *camera_create(const Clip *clip, ImageSize size, bool announce, Report *report) {
    return create(clip, &clip->settings.camera, (double)size.width / size.height, announce, report);
}

Camera *camera_create_part(const Clip *clip, const CameraSettings *settings, double aspect,
                           Report *report) {
    return create(clip, settings, aspect, false, report);
}

void camera_destroy(Camera *camera) {
    if (!camera)
        return;
    split_destroy(camera->split);
    recent_pools_remove(camera->recent, &camera->crew.pool);
    pool_free(&camera->crew.pool);
    spell_free(&camera->crew.spell);
    free(camera);
}

static CameraTime enter(Camera *camera, FilmInstant timing) {
    Segment *spell = &camera->crew.spell;
    recent_pools_use(camera->recent, &camera->crew.pool);
    spell_enter(spell, timing.moment.anchor);
    return (CameraTime){timing.clip_seconds,
                        {spell_time(spell, timing.moment.time), timing.moment.anchor}};
}

ScreenPartition camera_partition(Camera *camera, FilmInstant timing) {
    return camera->split ? split_divide(camera->split, enter(camera, timing))
                         : (ScreenPartition){camera->aspect, 1};
}

View camera_apply_shake(const Camera *camera, FilmInstant timing, View view) {
    return shaker_apply(&camera->shaker, timing.moment.time, timing.film_time, view);
}

CameraState camera_evaluate(Camera *camera, FilmInstant timing) {
    CameraTime cue = enter(camera, timing);
    if (camera->split)
        return split_frame(camera->split, camera->focuser, timing, cue);
    FocusedView sight = sight_at(camera, cue);
    View view = sight.view;
    if (camera->clearance)
        view = clearance_apply(camera->clearance,
                               camera->is_on_film_clock ? cue.seconds : cue.moment.time, sight, 1);
    if (camera->hands.finish)
        view = camera->hands.finish(camera->hands.self, cue, view);
    return (CameraState){camera_apply_shake(camera, timing, view),
                         camera_trauma(camera, timing.moment.time),
                         sight.focus,
                         camera_hidden_body(camera, view.position, sight.focus),
                         focuser_optics(camera->focuser, cue, view, sight.focus),
                         view};
}

int camera_hidden_body(const Camera *camera, Vec3 position, Vec3 focus) {
    const CameraContext *crew = &camera->crew;
    bool hides = crew->settings.type == CAMERA_FIRST_PERSON && !crew->settings.draws_subject;
    return hides && vec_distance(position, focus) < 0.6 * mark_size(crew->focus) ? crew->focus->body
                                                                                 : LEVEL_BODY;
}

CameraContext *camera_crew(Camera *camera) {
    return &camera->crew;
}

bool camera_avoids_walls(const Camera *camera) {
    return camera->clearance != NULL;
}

double camera_trauma(const Camera *camera, double world_time) {
    return shaker_trauma(&camera->shaker, world_time);
}

int camera_lock_on_target(const Camera *camera, double world_time) {
    if (camera->hands.target)
        return camera->hands.target(camera->hands.self, world_time);
    return camera_type_is_player_view(camera->crew.settings.type)
               ? crew_recorded_focus(&camera->crew, FOCUS_TARGET, world_time)
               : -1;
}

int camera_subject(const Camera *camera, FilmInstant timing, int usual) {
    const CameraContext *crew = &camera->crew;
    if (crew->settings.subject)
        return scene_find_body(crew->scene, crew->settings.subject, &(Report){0});
    if (camera->hands.aim)
        return camera->hands.aim(camera->hands.self, timing.clip_seconds);
    int recorded = crew->settings.type == CAMERA_GAME
                       ? crew_recorded_focus(crew, FOCUS_SUBJECT, timing.moment.time)
                       : -1;
    return recorded > 0 ? recorded : usual;
}

bool camera_cuts_between(Camera *camera, double from, double to) {
    spell_enter(&camera->crew.spell, from);
    return spell_time(&camera->crew.spell, to) != to;
}

const PathSpline *camera_path_spline(const Camera *camera) {
    return camera->hands.route;
}

View camera_view_to_path_key(Camera *camera, double seconds, View view) {
    View space = camera->hands.key_space(camera->hands.self, crew_visit(&camera->crew, seconds));
    return (View){view_to_eye_space(space, view.position),
                  quat_mul(quat_inverse(space.rotation), view.rotation), view.fov_degrees};
}

const Clip *camera_clip(const Camera *camera) {
    return camera->crew.clip;
}

const CameraSettings *camera_settings(const Camera *camera) {
    return &camera->crew.settings;
}

CameraType camera_type(const Camera *camera) {
    return camera->crew.settings.type;
}

const RecordedCamera *camera_recording(const Camera *camera) {
    return &camera->crew.recorded;
}

bool camera_recording_is_orthographic(const Camera *camera, Vec3 *to_camera) {
    return crew_is_flat(&camera->crew, to_camera);
}

View camera_apply_recorded_shake(const Camera *camera, double world_time, View view) {
    return shaken_as_recorded(camera->crew.scene->take, &camera->crew.recorded, world_time, 1,
                              view);
}

bool camera_has_rig_ticks(const Camera *camera) {
    return crew_has_rig_ticks(&camera->crew);
}

bool camera_rig_at(const Camera *camera, double world_time, RetakeRig *rig) {
    return driven_rig(&camera->crew, world_time, rig);
}

FollowValues camera_follow_values(const Camera *camera) {
    const CameraContext *context = &camera->crew;
    return (FollowValues){.subject_size = mark_size(context->focus),
                          .half_life = context->half_life,
                          .distance = -context->arm.z,
                          .height = context->arm.y,
                          .fov_degrees = context->fov};
}

typedef struct {
    SampleTime moment;
    PlacedInterestPoints points;
} InterestPointCollector;

static void collect_point(void *user, TrackedPoint *tracked, InterestPoint point) {
    InterestPointCollector *collector = user;
    Placement placement = mark_place(tracked, collector->moment);
    if (placement.exists)
        PUSH(collector->points, (PlacedInterestPoint){.point = point,
                                                      .body = tracked->body,
                                                      .position = placement.world.origin});
}

PlacedInterestPoints camera_interest_points(const Camera *camera, SampleTime moment) {
    InterestPointCollector collector = {.moment = moment};
    CameraContext context = {
        .clip = camera->crew.clip, .scene = camera->crew.scene, .report = &(Report){0}};
    points_visit(&context, collect_point, &collector);
    pool_free(&context.pool);
    return collector.points;
}
