// A camera that moves through keys. path_spline.h gives its position, and this file its rotation
// and zoom.
//
// Key space is what the keys are given in: the world, or else the position and yaw of the entity
// that they are relative to.
#include "camera/bullet_time.h"
#include "camera/controller.h"
#include "camera/follower.h"
#include "camera/unwrapped_rotation.h"

// A key this near to an end of the clip counts as being there.
static const double END_TOLERANCE_SECONDS = 1e-3;

// A key's rotation and zoom, with what it leaves out filled in.
typedef struct {
    const TrackedPoint *look_at; // or NULL
    Quat rotation;               // in key space, if there is no `look_at`
    double roll_degrees, fov_degrees;
    UnwrappedRotation yaw_to_next_key;
} ResolvedPathKey;

typedef struct {
    CameraContext *context;
    PathSpline spline;
    ResolvedPathKey *keys; // one for each of the spline's waypoints
    Follower *parent;      // of the entity that the keys are relative to, or NULL
    bool goes_upside_down; // and so has no meaningful yaw
    // The picture's half height in metres at the focus, if the zoom keeps that constant; or NAN.
    double held_half_height;
} PathCamera;

// ---- Evaluating

// Returns a key-space position in world space, with the rotation from key space to world space.
static View from_key_space(const PathCamera *camera, CameraTime time, Vec3 position) {
    if (!camera->parent) {
        const View view = {.position = position, .rotation = QUAT_IDENTITY};
        return bullet_time_orbit_in_world(camera->context, time, view);
    }
    const FollowerPose pose = follower_evaluate(camera->parent, time.world);
    const Quat yaw = yaw_rotation(pose.yaw);
    return (View){.position = vec_add(pose.subject, quat_rotate(yaw, position)), .rotation = yaw};
}

static View key_space(void *state, CameraTime time) {
    return from_key_space(state, time, (Vec3){0});
}

// The camera's position, with key space's rotation.
static View base_view(const PathCamera *camera, CameraTime time) {
    return from_key_space(camera, time, path_spline_position(&camera->spline, time.clip_seconds));
}

// The rotation that a key asks for from the camera's present position. So a key that looks at an
// entity keeps tracking it.
static Quat key_rotation(const ResolvedPathKey *key, View base, SampleTime world_time,
                         Vec3 eye_ray) {
    if (!key->look_at)
        return quat_mul(base.rotation, key->rotation);
    return aim_rotation(vec_sub(tracked_point_position(key->look_at, world_time), base.position),
                        eye_ray);
}

// Yaw and tilt are interpolated separately, which keeps a level camera level between its keys.
static Quat interpolate_rotation(const PathCamera *camera, const PathSpan *span, View base,
                                 CameraTime time, Vec3 eye_ray) {
    double yaws[4]; // of the two keys before the time and the two after
    Quat tilts[4];
    Quat rotation = QUAT_IDENTITY;
    const ResolvedPathKey *previous = NULL;
    for (int i = 0; i < 4; i++) {
        const ResolvedPathKey *key = &camera->keys[span->indices[i]];
        const bool repeats_aim = previous && key->look_at && key->look_at == previous->look_at;
        if (!repeats_aim)
            rotation = key_rotation(key, base, time.world, eye_ray);
        yaws[i] = camera->goes_upside_down ? 0 : rotation_yaw(rotation);
        tilts[i] = rotation_without_yaw(rotation, yaws[i]);
        if (previous) {
            const double yaw_change =
                key == previous ? 0
                                : unwrapped_rotation_yaw(&previous->yaw_to_next_key,
                                                         time.clip_seconds, yaws[i] - yaws[i - 1]);
            yaws[i] = yaws[i - 1] + yaw_change;
        }
        previous = key;
    }
    const Vec3 no_spins[4] = {{0}};
    return quat_mul(yaw_rotation(rt_curve_interpolate_number(&span->knots, yaws, span->time)),
                    rt_curve_interpolate_rotation(&span->knots, tilts, no_spins, span->time));
}

static View evaluate_within_keys(const PathCamera *camera, CameraTime time) {
    const CameraContext *context = camera->context;
    const PathSpan span = path_spline_span(&camera->spline, time.clip_seconds);
    double roll_angles[4];
    double fovs[4];
    for (int i = 0; i < 4; i++) {
        const ResolvedPathKey *key = &camera->keys[span.indices[i]];
        roll_angles[i] = key->roll_degrees * RADIANS_PER_DEGREE;
        fovs[i] = key->fov_degrees;
    }
    View view = base_view(camera, time);
    if (isnan(camera->held_half_height)) {
        view.fov_degrees = rt_curve_interpolate_number(&span.knots, fovs, span.time);
    } else {
        const Vec3 focus = tracked_point_position(context->focus, time.world);
        view.fov_degrees = fov_to_fit(camera->held_half_height, vec_distance(view.position, focus));
    }
    const double roll_angle = rt_curve_interpolate_number(&span.knots, roll_angles, span.time);
    const Quat roll = rt_quat_from_rotation_vector((Vec3){0, 0, roll_angle});
    const NdcPoint aim_ndc = ndc_from_setting(context->settings.screen_position, (NdcPoint){0});
    const Vec3 eye_ray = ndc_to_ray(aim_ndc, fov_tangents(view.fov_degrees, context->aspect));
    view.rotation =
        quat_mul(interpolate_rotation(camera, &span, view, time, quat_rotate(roll, eye_ray)), roll);
    return view;
}

// The time of an end of the path that `clip_seconds` is beyond, if the camera is still moving there
// and the clip ends there too; or NAN. A blend takes over from a camera that stays at its end.
static double passed_open_end(const PathCamera *camera, double clip_seconds) {
    const Clip *clip = camera->context->clip;
    const Waypoint *first = camera->spline.waypoints, *last = first + camera->spline.count - 1;
    if (clip_seconds < first->clip_seconds && first->clip_seconds <= END_TOLERANCE_SECONDS &&
        !first->is_eased)
        return first->clip_seconds;
    const bool ends_with_clip =
        last->clip_seconds >= clip->time_map.length_seconds - END_TOLERANCE_SECONDS;
    if (clip_seconds > last->clip_seconds && ends_with_clip && !last->is_eased &&
        !clip->blends_into_next)
        return last->clip_seconds;
    return NAN;
}

// The shutter and transitions reach past the clip's ends, where the camera goes on as it was going:
// its path is reflected through its end.
static View evaluate(void *state, CameraTime time) {
    const PathCamera *camera = state;
    const double end_seconds = passed_open_end(camera, time.clip_seconds);
    if (isnan(end_seconds))
        return evaluate_within_keys(camera, time);
    const View end = evaluate_within_keys(
        camera, (CameraTime){.clip_seconds = end_seconds, .world = time.world});
    time.clip_seconds = 2 * end_seconds - time.clip_seconds;
    const View inside = evaluate_within_keys(camera, time);
    return (View){
        .position = vec_lerp(inside.position, end.position, 2),
        .rotation = quat_mul(quat_mul(end.rotation, quat_inverse(inside.rotation)), end.rotation),
        .fov_degrees = clamp(end.fov_degrees * end.fov_degrees / inside.fov_degrees, 0.01, 179)};
}

// The entity's body that a key looks at, or -1.
static int key_body(const ResolvedPathKey *key) {
    return key->look_at && key->look_at->body > LEVEL_BODY ? key->look_at->body : -1;
}

// On the way from one entity to another, the camera is aimed at neither.
static int aimed_body(void *state, double clip_seconds) {
    const PathCamera *camera = state;
    const PathSpan span = path_spline_span(&camera->spline, clip_seconds);
    const int start_body = key_body(&camera->keys[span.indices[1]]);
    const int end_body = key_body(&camera->keys[span.indices[2]]);
    if (span.time <= span.knots.times[1])
        return start_body;
    if (span.time >= span.knots.times[2])
        return end_body;
    return start_body == end_body ? start_body : -1;
}

// ---- Setting up

// What a key leaves out, it takes from the key before.
static bool resolve_key(PathCamera *camera, size_t index, const PathKey *given) {
    CameraContext *context = camera->context;
    Waypoint *waypoints = camera->spline.waypoints;
    const bool has_position = !isnan(given->position.x);
    if (index == 0 && !has_position)
        return rt_fail(context->report, "the first key needs a pos");
    waypoints[index] = (Waypoint){
        .clip_seconds = given->clip_seconds,
        .position = has_position ? given->position : waypoints[index - 1].position,
        .is_eased = given->is_eased || (context->settings.is_eased &&
                                        (index == 0 || index + 1 == camera->spline.count))};

    ResolvedPathKey *key = &camera->keys[index];
    *key = index > 0 ? camera->keys[index - 1]
                     : (ResolvedPathKey){.fov_degrees = context->fov_degrees};
    key->roll_degrees = number_or(given->roll_degrees, key->roll_degrees);
    key->fov_degrees = number_or(given->fov_degrees, key->fov_degrees);
    if (!isnan(given->rotation.x)) {
        key->look_at = NULL;
        key->rotation = quat_normalize(given->rotation);
        camera->goes_upside_down |= is_upside_down(key->rotation);
    } else if (given->look_at.is_set || index == 0) {
        const EntityOrPoint target =
            given->look_at.is_set ? given->look_at : context->settings.look_at;
        TrackedPoint *point = context_track_target(context, target, "look_at");
        if (!point)
            return false;
        context_cut_on_teleports(context, point);
        key->look_at = point;
        if (!context->focus)
            context->focus = point;
    }
    return true;
}

// By default the first key is at the clip's start, and the last at its end. `latest_seconds` is the
// time of the latest key so far that has one.
static bool resolve_key_time(PathCamera *camera, size_t index, double *latest_seconds) {
    Report *report = camera->context->report;
    const double clip_length = camera->context->clip->time_map.length_seconds;
    Waypoint *waypoint = &camera->spline.waypoints[index];
    if (isnan(waypoint->clip_seconds)) {
        if (index == 0) {
            waypoint->clip_seconds = 0;
        } else if (index + 1 == camera->spline.count) {
            if (clip_length <= *latest_seconds)
                return rt_fail(
                    report,
                    "it needs an \"at\", as the clip ends at %g s, and an earlier key is at %g s",
                    clip_length, *latest_seconds);
            waypoint->clip_seconds = clip_length;
        } else {
            return true;
        }
    }
    if (waypoint->clip_seconds <= *latest_seconds)
        return rt_fail(report, "at: %g s must be later than the key before, at %g s",
                       waypoint->clip_seconds, *latest_seconds);
    *latest_seconds = waypoint->clip_seconds;
    return true;
}

static bool resolve_keys(PathCamera *camera) {
    const CameraContext *context = camera->context;
    double latest_seconds = -INFINITY;
    for (size_t i = 0; i < camera->spline.count; i++) {
        PathKey given = {0};
        setting_list_read_item(context->settings.path_keys, i, &given);
        if (!resolve_key(camera, i, &given) || !resolve_key_time(camera, i, &latest_seconds))
            return rt_fail_in(context->report, "keys[%zu]", i);
    }
    const double start_seconds = camera->spline.waypoints[0].clip_seconds;
    const double clip_length = context->clip->time_map.length_seconds;
    if (start_seconds > clip_length + END_TOLERANCE_SECONDS)
        rt_warn(context->report,
                "a path starts at %g s, but its clip ends at %g s; a key's \"at\" is film "
                "seconds into the clip, not world time",
                start_seconds, clip_length);
    return true;
}

typedef struct {
    const PathCamera *camera;
    const ResolvedPathKey *from, *to;
} PathKeyPair;

static Quat yaw_between_keys(void *user, double clip_seconds) {
    const PathKeyPair *pair = user;
    const CameraTime time = context_seek(pair->camera->context, clip_seconds);
    const View base = base_view(pair->camera, time);
    const Vec3 forward = {0, 0, -1};
    return yaw_rotation(rotation_yaw(key_rotation(pair->to, base, time.world, forward)) -
                        rotation_yaw(key_rotation(pair->from, base, time.world, forward)));
}

static void unwrap_yaws(PathCamera *camera) {
    const Waypoint *waypoints = camera->spline.waypoints;
    const size_t last = camera->spline.count - 1;
    for (size_t i = 0; i < last; i++) {
        PathKeyPair pair = {.camera = camera, .from = &camera->keys[i], .to = &camera->keys[i + 1]};
        if (pair.from->look_at == pair.to->look_at)
            continue;
        // The yaw between two keys also bends the spans on each side of theirs.
        const UnwrapParams params = {.rotation_at = yaw_between_keys,
                                     .user = &pair,
                                     .start_time = waypoints[i > 0 ? i - 1 : i].clip_seconds,
                                     .end_time =
                                         waypoints[i + 1 < last ? i + 2 : last].clip_seconds,
                                     .reference_time = waypoints[i].clip_seconds};
        camera->keys[i].yaw_to_next_key = unwrapped_rotation_bake(&camera->context->pool, params);
    }
}

// NAN unless the zoom keeps the focus at a constant size.
static double choose_held_half_height(const PathCamera *camera) {
    CameraContext *context = camera->context;
    const CameraSettings *settings = &context->settings;
    if (!isnan(settings->coverage))
        return half_height_for_coverage(context->focus->extent, settings->coverage,
                                        context->aspect);
    if (!settings->has_dolly_zoom)
        return NAN;
    const CameraTime start = context_seek(context, 0);
    const double distance = vec_distance(base_view(camera, start).position,
                                         tracked_point_position(context->focus, start.world));
    return fov_tangents(camera->keys[0].fov_degrees, 1).y * fmax(1e-6, distance);
}

static bool attach_to_parent(PathCamera *camera) {
    CameraContext *context = camera->context;
    const CameraSettings *settings = &context->settings;
    TrackedPoint *parent = context_track_entity(context, settings->relative_to, "relative_to");
    if (!parent)
        return false;
    context_cut_on_teleports(context, parent);
    camera->parent =
        follower_create(context, (FollowerParams){.subject = parent,
                                                  .heading = settings->heading,
                                                  .assumes_z_is_front = true,
                                                  .turn_half_life = settings->turn_half_life});
    return true;
}

static bool looks_at_any_entity(const PathCamera *camera) {
    for (size_t i = 0; i < camera->spline.count; i++) {
        if (key_body(&camera->keys[i]) >= 0)
            return true;
    }
    return false;
}

bool path_camera_init(CameraController *controller, CameraContext *context) {
    const CameraSettings *settings = &context->settings;
    Pool *pool = &context->pool;
    const size_t count = setting_list_count(settings->path_keys);
    if (!count)
        return rt_fail(context->report, "a path camera needs keys");
    PathCamera *camera = POOL_NEW(pool, 1, PathCamera);
    *camera = (PathCamera){.context = context,
                           .spline = {.waypoints = POOL_NEW(pool, count, Waypoint), .count = count},
                           .keys = POOL_NEW(pool, count, ResolvedPathKey)};
    if (settings->relative_to && !attach_to_parent(camera))
        return false;
    if (!resolve_keys(camera))
        return false;
    path_spline_prepare(&camera->spline);

    const bool needs_focus = settings->has_dolly_zoom || !isnan(settings->coverage) ||
                             context->clip->time_map.orbits.count > 0;
    if (needs_focus && !context->focus && !context_focus_on_look_at(context))
        return false;
    camera->held_half_height = choose_held_half_height(camera);
    if (!camera->goes_upside_down)
        unwrap_yaws(camera);
    *controller = (CameraController){.state = camera,
                                     .evaluate = evaluate,
                                     .applies_bullet_time_orbits = !camera->parent,
                                     .path_spline = &camera->spline,
                                     .key_space = key_space,
                                     .aimed_body = looks_at_any_entity(camera) ? aimed_body : NULL};
    return true;
}
