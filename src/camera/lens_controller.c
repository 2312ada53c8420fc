// Pulls focus between targets, and fits the near plane and the aperture to the scene's scale.
#include "camera/lens_controller.h"

#include "shot/subject.h"

static const double SENSOR_HEIGHT_METRES = 0.024; // as on 35 mm film
// For a camera that frames nothing in particular.
static const double DEFAULT_ORTHO_DEPTH_METRES = 10;
// The near plane is no further than the larger of these fractions of the subject's size and
// distance.
static const double NEAR_PLANE_PER_SIZE = 1.0 / 30, NEAR_PLANE_PER_DISTANCE = 1.0 / 50;
// No real lens focuses much nearer than this. For a nearer subject, the whole camera is scaled
// down.
static const double MIN_FOCUS_IN_FOCAL_LENGTHS = 5;
static const double MIN_DEPTH_IN_NEAR_PLANES = 2.5;

// A change of focus to a target or, without one, to a distance.
typedef struct {
    double start_seconds, ease_seconds; // film time
    TrackedPoint *target;
    double distance_metres;
} FocusKey;

struct LensController {
    const CameraContext *context;
    FocusKey *focus_keys;   // in order of time. The first holds from before the clip starts
    size_t focus_key_count; // 0 for a pinhole
    double subject_size;    // 0 if it is unknown
    const PathSpline *path; // or NULL
    double *key_exposures;  // stops, for each of the path's keys
};

static bool add_focus_key(LensController *lens, CameraContext *context, FocusPull pull) {
    FocusKey key = {.start_seconds = pull.start_seconds,
                    .ease_seconds = pull.ease_seconds,
                    .distance_metres = pull.focus.distance_metres};
    if (key.distance_metres <= 0) { // no distance is given, so the focus is on a target
        key.target = !pull.focus.target.is_set && context->focus
                         ? context->focus
                         : context_track_target(context, pull.focus.target, "focus");
        if (!key.target)
            return false;
    }
    // Insert the key in order of time.
    size_t index = lens->focus_key_count++;
    for (; index > 0 && lens->focus_keys[index - 1].start_seconds > key.start_seconds; index--)
        lens->focus_keys[index] = lens->focus_keys[index - 1];
    lens->focus_keys[index] = key;
    return true;
}

static bool has_focus(FocusTarget focus) {
    return focus.target.is_set || focus.distance_metres > 0;
}

static size_t path_key_count(const LensController *lens) {
    return lens->path ? lens->path->count : 0;
}

static PathKey read_path_key(const LensController *lens, size_t index) {
    PathKey key = {0};
    setting_list_read_item(lens->context->settings.path_keys, index, &key);
    return key;
}

// The focus is pulled to a key's on the way from the key before.
static bool add_focus_of_path_keys(LensController *lens, CameraContext *context) {
    for (size_t i = 0; i < path_key_count(lens); i++) {
        const Waypoint *waypoints = lens->path->waypoints;
        const FocusPull pull = {
            .start_seconds = i > 0 ? waypoints[i - 1].clip_seconds : -INFINITY,
            .ease_seconds = i > 0 ? waypoints[i].clip_seconds - waypoints[i - 1].clip_seconds : 0,
            .focus = read_path_key(lens, i).focus};
        if (has_focus(pull.focus) && !add_focus_key(lens, context, pull))
            return rt_fail_in(context->report, "camera.keys[%zu]", i);
    }
    return true;
}

static bool add_focus_keys(LensController *lens, CameraContext *context) {
    const LensSettings *settings = &context->clip->settings.lens;
    const size_t pull_count = setting_list_count(settings->focus_pulls);
    lens->focus_keys = POOL_NEW(&context->pool, pull_count + path_key_count(lens) + 1, FocusKey);
    if (!add_focus_key(lens, context,
                       (FocusPull){.start_seconds = -INFINITY, .focus = settings->focus}))
        return false;
    for (size_t i = 0; i < pull_count; i++) {
        FocusPull pull = {0};
        setting_list_read_item(settings->focus_pulls, i, &pull);
        if (!add_focus_key(lens, context, pull))
            return rt_fail_in(context->report, "pulls[%zu]", i);
    }
    return add_focus_of_path_keys(lens, context);
}

LensController *lens_controller_create(CameraContext *context, const PathSpline *path) {
    const LensSettings *settings = &context->clip->settings.lens;
    const bool frames_entity = context->focus && context->focus->body > LEVEL_BODY;
    LensController *lens = POOL_NEW(&context->pool, 1, LensController);
    lens->context = context;
    lens->path = path;
    lens->key_exposures = POOL_NEW(&context->pool, path_key_count(lens) + 1, double);
    bool sets_focus = setting_list_count(settings->focus_pulls) || has_focus(settings->focus);
    for (size_t i = 0; i < path_key_count(lens); i++) {
        const PathKey key = read_path_key(lens, i);
        lens->key_exposures[i] =
            number_or(key.exposure_stops, i > 0 ? lens->key_exposures[i - 1] : 0);
        sets_focus |= has_focus(key.focus);
    }
    lens->subject_size =
        frames_entity ? tracked_point_size(context->focus) : subject_largest_size(context->clip);
    if (settings->f_stop <= 0) { // a pinhole
        if (sets_focus && context->reports_choices)
            rt_warn(context->report,
                    "lens: all is sharp whatever the focus, since there is no f_stop");
        return lens;
    }
    if (!add_focus_keys(lens, context)) {
        rt_fail_in(context->report, "lens");
        return NULL;
    }
    return lens;
}

static double choose_near_plane(const LensController *lens, double subject_distance) {
    if (lens->subject_size == 0)
        return DEFAULT_NEAR_PLANE;
    return fmin(DEFAULT_NEAR_PLANE, fmax(NEAR_PLANE_PER_SIZE * lens->subject_size,
                                         NEAR_PLANE_PER_DISTANCE * subject_distance));
}

// A point beside or behind the camera gets a quarter of its distance, so that focus never jumps.
static double positive_depth(View view, Vec3 point, double near_plane) {
    const Vec3 eye_point = view_to_eye_space(view, point);
    return fmax(fmax(-eye_point.z, vec_length(eye_point) / 4),
                MIN_DEPTH_IN_NEAR_PLANES * near_plane);
}

static double focus_key_weight(const FocusKey *key, double clip_seconds) {
    const double start = key->start_seconds;
    if (key->ease_seconds > 0)
        return smooth_ramp(clip_seconds, start, start + key->ease_seconds);
    return clip_seconds >= start ? 1 : 0;
}

// Pulls are interpolated in 1 / distance, as a focus ring turns.
static double inverse_focus_distance(const LensController *lens, CameraTime time, View view,
                                     double near_plane) {
    double inverse_distance = 0;
    for (size_t i = 0; i < lens->focus_key_count; i++) {
        const FocusKey *key = &lens->focus_keys[i];
        const double weight = i == 0 ? 1 : focus_key_weight(key, time.clip_seconds);
        double depth = key->distance_metres;
        if (key->target)
            depth =
                positive_depth(view, tracked_point_position(key->target, time.world), near_plane);
        inverse_distance += (1 / depth - inverse_distance) * weight;
    }
    return inverse_distance;
}

// The height in metres that the shot or the game gives an orthographic picture, or 0.
static double given_ortho_height(const CameraContext *context, SampleTime world_time) {
    if (!isnan(context->settings.ortho_height))
        return context->settings.ortho_height;
    if (context->settings.type != CAMERA_GAME)
        return 0;
    return rt_sample_ortho_height(context->scene->take, context_recorded_view_track(context),
                                  world_time);
}

Optics lens_controller_evaluate(const LensController *lens, CameraTime time, View view,
                                Vec3 focus) {
    const CameraContext *context = lens->context;
    const ProjectionMode projection = context->settings.projection;
    const double fov_tangent = fov_tangents(view.fov_degrees, 1).y;
    const double ortho_height = given_ortho_height(context, time.world);
    const bool is_orthographic =
        projection == PROJECTION_AUTO ? ortho_height > 0 : projection == PROJECTION_ORTHOGRAPHIC;
    Optics optics = {.ortho_blend = is_orthographic ? 1 : 0,
                     .ortho_depth = DEFAULT_ORTHO_DEPTH_METRES,
                     .near_plane = choose_near_plane(lens, vec_distance(view.position, focus))};
    if (ortho_height > 0)
        optics.ortho_depth = ortho_height / 2 / fov_tangent;
    else if (context->focus)
        optics.ortho_depth = positive_depth(view, focus, optics.near_plane);

    if (lens->focus_key_count) {
        optics.inverse_focus_distance = inverse_focus_distance(lens, time, view, optics.near_plane);
        const double focal_length =
            fmin(SENSOR_HEIGHT_METRES / 2 / fov_tangent,
                 1 / (MIN_FOCUS_IN_FOCAL_LENGTHS * optics.inverse_focus_distance));
        optics.aperture_radius = focal_length / context->clip->settings.lens.f_stop / 2;
    }
    return optics;
}

double lens_controller_exposure_stops(const LensController *lens, double clip_seconds) {
    if (!lens->path)
        return 0;
    const PathSpan span = path_spline_span(lens->path, clip_seconds);
    double stops[4];
    for (int i = 0; i < 4; i++)
        stops[i] = lens->key_exposures[span.indices[i]];
    return rt_curve_interpolate_number(&span.knots, stops, span.time);
}
