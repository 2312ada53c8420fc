// Chooses a split screen's subjects, and gives each its view.
#include "camera/split_screen.h"

#include "camera/bullet_time.h"
#include "camera/camera_internal.h"
#include "camera/curve_filters.h"
#include "camera/follower.h"
#include "camera/voronoi_split.h"
#include "take/decode.h"

static const double DEFAULT_SMOOTHING_SECONDS = 0.4;
static const double DEFAULT_ELEVATION = 32 * RADIANS_PER_DEGREE;
// These three are in multiples of the largest subject's size.
static const double DEFAULT_DISTANCE_SIZES = 3, MIN_DISTANCE_SIZES = 1e-3,
                    SUBJECT_RADIUS_SIZES = 0.3;
// By default the camera backs off to this many times its distance before views split.
static const double DEFAULT_MAX_DISTANCE_RATIO = 1.25;

static const double TILT_STEP = 10 * RADIANS_PER_DEGREE, MAX_ELEVATION = 80 * RADIANS_PER_DEGREE;
static const double TILT_POINTS_PER_SECOND = 15, TILT_EASE_SECONDS = 0.7;

struct SplitScreen {
    CameraContext *context;
    int subject_count;
    TrackedPoint *subjects[MAX_SPLIT_VIEWS];
    // A follow camera on each subject. A grid shows their views; other layouts use only their
    // shake.
    Camera *cameras[MAX_SPLIT_VIEWS];
    ScreenPartition grid;

    // These are for the Voronoi layouts, which are all but the grid.
    VoronoiSplitParams voronoi;
    Vec3 arm;
    Follower *follower; // for the heading
    BakedCurve *tilts;  // radians by which all views look further down, to see over walls; or NULL
};

static bool is_grid(const SplitScreen *split) {
    return split->context->settings.split_layout == LAYOUT_GRID;
}

// ---- Voronoi layouts

typedef struct {
    View centre; // at the subjects' mean, with the rotation of all views
    VoronoiSplit split;
} VoronoiViews;

static VoronoiViews solve_with_tilt(SplitScreen *split, CameraTime time, double tilt) {
    const CameraContext *context = split->context;
    const double yaw = follower_evaluate(split->follower, time.world).yaw +
                       context->settings.angle_degrees * RADIANS_PER_DEGREE +
                       bullet_time_orbit_angle(context, time);
    const Quat look =
        quat_mul(rt_quat_look_along(vec_scale(split->arm, -1)), pitch_rotation(-tilt));
    View centre = {.rotation = quat_mul(yaw_rotation(yaw), look),
                   .fov_degrees = context->fov_degrees};
    Vec3 positions[MAX_SPLIT_VIEWS];
    for (int i = 0; i < split->subject_count; i++) {
        positions[i] = tracked_point_position(split->subjects[i], time.world);
        centre.position = vec_lerp(centre.position, positions[i], 1.0 / (i + 1)); // a running mean
    }
    for (int i = 0; i < split->subject_count; i++)
        positions[i] = view_to_eye_space(centre, positions[i]);
    return (VoronoiViews){.centre = centre,
                          .split = voronoi_split_solve(&split->voronoi, positions)};
}

static VoronoiViews solve_views(SplitScreen *split, CameraTime time) {
    const double tilt =
        split->tilts ? baked_curve_evaluate_scalar(split->tilts, time.world.time) : 0;
    return solve_with_tilt(split, time, tilt);
}

static View voronoi_view(const VoronoiViews *views, int view_index) {
    const Vec3 offset =
        vec_add(views->split.shifts[view_index], (Vec3){0, 0, views->split.distance});
    View view = views->centre;
    view.position = vec_add(view.position, quat_rotate(view.rotation, offset));
    return view;
}

static int count_hidden_subjects(SplitScreen *split, CameraTime time, double tilt) {
    const VoronoiViews views = solve_with_tilt(split, time, tilt);
    int hidden_count = 0;
    for (int i = 0; i < split->subject_count; i++) {
        const TrackedPoint *subject = split->subjects[i];
        const double size = tracked_point_size(subject);
        const CollisionQuery query = {
            .sphere_cast = {.from = tracked_point_unsmoothed_position(subject, time.world),
                            .to = voronoi_view(&views, i).position,
                            .radius = size / 8,
                            .back_face_tolerance = size / 4},
            .world_time = time.world.time,
            .subject_body = subject->body,
            .subject_size = size};
        if (collision_free_fraction(split->context->clip->replay->collision_world, &query) < 1)
            hidden_count++;
    }
    return hidden_count;
}

typedef struct {
    double tilt;
    int hidden_count; // of the subjects that are still behind walls
} TiltChoice;

// Views that moved separately to avoid a wall would never merge again. So they all tilt together,
// by the least that shows the most subjects.
static TiltChoice choose_tilt(SplitScreen *split, double world_time) {
    const CameraTime time = context_time_from_world(split->context, world_time);
    const double max_tilt = fmax(MAX_ELEVATION - atan2(split->arm.y, -split->arm.z), 0);
    TiltChoice best = {.hidden_count = MAX_SPLIT_VIEWS + 1};
    for (int step = 0; best.hidden_count > 0 && step * TILT_STEP <= max_tilt; step++) {
        const double tilt = step * TILT_STEP;
        const int hidden_count = count_hidden_subjects(split, time, tilt);
        if (hidden_count < best.hidden_count)
            best = (TiltChoice){.tilt = tilt, .hidden_count = hidden_count};
    }
    return best;
}

static void bake_tilt(void *split, double world_time, double *point) {
    *point = choose_tilt(split, world_time).tilt;
}

static double choose_max_distance(const CameraSettings *settings, double min_distance) {
    if (settings->split_layout == LAYOUT_ZOOM)
        return INFINITY;
    return fmax(min_distance,
                number_or(settings->max_distance, DEFAULT_MAX_DISTANCE_RATIO * min_distance));
}

static void prepare_wall_avoidance(SplitScreen *split, double start_time) {
    CameraContext *context = split->context;
    if (context->reports_choices &&
        choose_tilt(split, start_time).hidden_count == split->subject_count)
        rt_warn(context->report,
                "walls hide every subject of the split; give a shorter distance and "
                "max_distance, or the layout grid");
    if (!context->settings.avoids_walls)
        return;
    const BakedCurveParams params = {.points_per_second = TILT_POINTS_PER_SECOND,
                                     .channel_count = 1,
                                     .segment = &context->segment,
                                     .user = split,
                                     .bake_point = bake_tilt};
    split->tilts = curve_upper_envelope(&context->pool, baked_curve_create(&context->pool, params),
                                        TILT_EASE_SECONDS);
}

static void prepare_voronoi(SplitScreen *split) {
    CameraContext *context = split->context;
    const CameraSettings *settings = &context->settings;
    double size = 0;
    for (int i = 0; i < split->subject_count; i++)
        size = fmax(size, tracked_point_size(split->subjects[i]));
    split->arm = context_compute_arm(context, DEFAULT_DISTANCE_SIZES * size /
                                                  tracked_point_size(context->focus));
    split->arm.z = fmin(split->arm.z, -MIN_DISTANCE_SIZES * size);
    if (isnan(settings->height))
        split->arm.y = -split->arm.z * tan(DEFAULT_ELEVATION);
    const double min_distance = vec_length(split->arm);
    split->voronoi = (VoronoiSplitParams){
        .subject_count = split->subject_count,
        .tangents = fov_tangents(context->fov_degrees, context->aspect),
        .is_orthographic = settings->projection == PROJECTION_ORTHOGRAPHIC,
        .centres_subjects = settings->split_layout == LAYOUT_CENTERED,
        .min_distance = min_distance,
        .max_distance = choose_max_distance(settings, min_distance),
        .subject_radius = SUBJECT_RADIUS_SIZES * size,
        .fill = settings->group_fill,
    };
    const FollowerParams follower_params = {
        .subject = context->focus,
        .heading = settings->heading == HEADING_AUTO ? HEADING_WORLD : settings->heading,
        .turn_half_life = settings->turn_half_life};
    split->follower = follower_create(context, follower_params);
    const CameraTime start = context_seek(context, 0);
    if (!split->voronoi.is_orthographic)
        prepare_wall_avoidance(split, start.world.time);
}

// Views that are merged must shake as one, so this averages their shakes. The view with the most
// trauma dominates. `border_strengths` are those between the state's view and each other view.
static void apply_merged_shake(const SplitScreen *split, const double *border_strengths,
                               FilmInstant instant, CameraState *state) {
    const View identity = {.rotation = QUAT_IDENTITY, .fov_degrees = state->view.fov_degrees};
    Vec3 rotation_vector = {0};
    Vec3 offset = {0};
    double total_weight = 0;
    for (int i = 0; i < split->subject_count; i++) {
        const double trauma = camera_trauma(split->cameras[i], instant.world_time.time);
        const double weight = (1 - border_strengths[i]) * (pow(trauma, 4) + 1e-9);
        total_weight += weight;
        const double fraction = total_weight > 0 ? weight / total_weight : 0;
        const View shaken = camera_apply_shake(split->cameras[i], instant, identity);
        rotation_vector =
            vec_lerp(rotation_vector, rt_quat_to_rotation_vector(shaken.rotation), fraction);
        offset = vec_lerp(offset, shaken.position, fraction);
        state->trauma += (trauma - state->trauma) * fraction;
    }
    View *view = &state->view;
    view->position = vec_add(view->position, quat_rotate(view->rotation, offset));
    view->rotation = quat_mul(view->rotation, rt_quat_from_rotation_vector(rotation_vector));
}

static CameraState evaluate_voronoi(SplitScreen *split, const LensController *lens,
                                    FilmInstant instant, CameraTime time) {
    const VoronoiViews views = solve_views(split, time);
    const Vec3 arm = quat_rotate(views.centre.rotation, (Vec3){0, 0, views.split.distance});
    const View view = voronoi_view(&views, instant.view_index);
    // All views take the first one's optics.
    const View first = voronoi_view(&views, 0);
    CameraState state = {
        .view = view,
        .focus = vec_sub(view.position, arm),
        .optics = lens_controller_evaluate(lens, time, first, vec_sub(first.position, arm)),
        .unshaken_view = view};
    apply_merged_shake(split, views.split.partition.border_strengths[instant.view_index], instant,
                       &state);
    return state;
}

// ---- Setting up

static bool has_subject(const SplitScreen *split, int body) {
    for (int i = 0; i < split->subject_count; i++) {
        if (split->subjects[i]->body == body)
            return true;
    }
    return false;
}

// A subject of NULL is an earlier failure.
static bool add_subject(SplitScreen *split, TrackedPoint *subject) {
    if (!subject)
        return false;
    if (has_subject(split, subject->body))
        return true;
    if (split->subject_count == MAX_SPLIT_VIEWS)
        return rt_fail(split->context->report,
                       "a split shows at most %d subjects; choose them with subject and group",
                       MAX_SPLIT_VIEWS);
    context_cut_on_teleports(split->context, subject);
    split->subjects[split->subject_count++] = subject;
    return true;
}

// The subject comes first, and then the group or, without one, the players.
static bool add_subjects(SplitScreen *split) {
    CameraContext *context = split->context;
    const json_t *group = context->settings.group;
    if (!add_subject(split, context_require_subject(context)))
        return false;
    for (size_t i = 0; i < name_list_count(group); i++) {
        if (!add_subject(split, context_track_entity(context, name_list_at(group, i), "group")))
            return false;
    }
    if (!group) {
        EACH (body, context->scene->bodies) {
            if (scene_body_is_player(context->scene, body) &&
                !add_subject(split, context_track_entity(context, body->name, "group")))
                return false;
        }
    }
    if (split->subject_count < 2)
        return rt_fail(context->report, "a split needs a second subject; name it in group");
    return true;
}

// An orthographic game is seen from the direction that it was played in, unless the shot sets the
// projection or the direction.
static void match_orthographic_recording(CameraContext *context) {
    CameraSettings *settings = &context->settings;
    Vec3 to_camera;
    if (settings->projection != PROJECTION_AUTO || !isnan(settings->height) ||
        settings->angle_degrees != 0 || !context_recording_is_orthographic(context, &to_camera))
        return;
    const double default_distance = 2 * DEFAULT_DISTANCE_SIZES * tracked_point_size(context->focus);
    const Vec3 arm = vec_scale(to_camera, number_or(settings->distance, default_distance));
    settings->projection = PROJECTION_ORTHOGRAPHIC;
    settings->heading = HEADING_WORLD;
    settings->angle_degrees = atan2(-arm.x, -arm.z) / RADIANS_PER_DEGREE;
    settings->distance = hypot(arm.x, arm.z);
    settings->height = arm.y;
}

static bool create_cameras(SplitScreen *split) {
    const CameraContext *context = split->context;
    CameraSettings settings = context->settings;
    settings.type = CAMERA_FOLLOW;
    settings.group = NULL;
    // A follow camera does not take the split screen's default smoothing.
    settings.smoothing_seconds = context->clip->settings.camera.smoothing_seconds;
    settings.avoids_walls = settings.avoids_walls && is_grid(split);
    for (int i = 0; i < split->subject_count; i++) {
        const Vec3 tile_size = box_size(partition_view_bounds(&split->grid, i));
        settings.subject = context->scene->bodies.items[split->subjects[i]->body].name;
        split->cameras[i] = camera_create_nested(
            context->clip, &settings, context->aspect * tile_size.x / tile_size.y, context->report);
        if (!split->cameras[i])
            return false;
    }
    return true;
}

SplitScreen *split_screen_create(CameraContext *context) {
    SplitScreen *split = POOL_NEW(&context->pool, 1, SplitScreen);
    split->context = context;
    if (!settings_is_given(&context->clip->settings, "camera.smoothing"))
        context->settings.smoothing_seconds = DEFAULT_SMOOTHING_SECONDS;
    if (!add_subjects(split))
        return NULL;
    context->focus = split->subjects[0];
    match_orthographic_recording(context);
    split->grid = partition_grid(split->subject_count, context->aspect);
    if (!is_grid(split))
        prepare_voronoi(split);
    if (create_cameras(split))
        return split;
    split_screen_destroy(split);
    return NULL;
}

void split_screen_destroy(SplitScreen *split) {
    if (!split)
        return;
    for (int i = 0; i < split->subject_count; i++)
        camera_destroy(split->cameras[i]);
    // The context's pool owns `split` itself.
}

// ---- Evaluating

// A tile's view is extended to cover the whole picture, with its axis at the tile's centre.
static CameraState evaluate_grid(SplitScreen *split, FilmInstant instant) {
    const Box tile = partition_view_bounds(&split->grid, instant.view_index);
    const double image_scale = 2 / box_size(tile).y;
    CameraState state = camera_evaluate(split->cameras[instant.view_index], instant);
    state.view.fov_degrees = fov_of_scaled_image(state.view.fov_degrees, image_scale);
    state.unshaken_view.fov_degrees =
        fov_of_scaled_image(state.unshaken_view.fov_degrees, image_scale);
    state.optics.shift = (NdcPoint){box_centre(tile).x, box_centre(tile).y};
    return state;
}

CameraState split_screen_evaluate(SplitScreen *split, const LensController *lens,
                                  FilmInstant instant, CameraTime time) {
    // A blend may ask for the views of another split screen, which has more.
    if (instant.view_index >= split->subject_count)
        instant.view_index = split->subject_count - 1;
    return is_grid(split) ? evaluate_grid(split, instant)
                          : evaluate_voronoi(split, lens, instant, time);
}

ScreenPartition split_screen_partition(SplitScreen *split, CameraTime time) {
    const CameraSettings *settings = &split->context->settings;
    ScreenPartition partition =
        is_grid(split) ? split->grid : solve_views(split, time).split.partition;
    // The setting is a fraction of the picture's shorter side, and the result is in half heights.
    partition.border_width = 2 * settings->border_width * fmin(partition.aspect, 1);
    partition.border_color = settings->border_color;
    return partition;
}
