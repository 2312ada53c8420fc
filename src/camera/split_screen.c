#include "camera/split_screen.h"

#include "camera/bullet_time.h"
#include "camera/curve_filters.h"
#include "camera/follower.h"
#include "camera/voronoi_split.h"
#include "camera/wall_avoidance.h"
#include "take/properties.h"

static const double USUAL_SMOOTHING = 0.4, USUAL_PITCH = 32 * RADIANS_PER_DEGREE;
static const double USUAL_SIZES = 3, USUAL_BACKING_OFF = 1.25;

struct SplitScreen {
    CameraContext *crew;
    int count;
    TrackedPoint *subjects[MAX_SPLIT_VIEWS];
    Camera *
        parts[MAX_SPLIT_VIEWS]; // a follow camera on each: a grid's views, or else only their shake
    Follower *trail;            // for the heading
    BakedCurve *tilts;          // radians by which all views look further down; or NULL
    Vec3 arm;
    VoronoiSplitParams plan;
    ScreenPartition grid;
};

static bool has_subject(const SplitScreen *split, int body) {
    for (int i = 0; i < split->count; i++) {
        if (split->subjects[i]->body == body)
            return true;
    }
    return false;
}

static bool add_subject(SplitScreen *split, TrackedPoint *mark) {
    if (!mark || has_subject(split, mark->body))
        return mark != NULL;
    if (split->count == MAX_SPLIT_VIEWS)
        return rt_fail(split->crew->report,
                       "a split shows at most %d subjects; choose them with subject and group",
                       MAX_SPLIT_VIEWS);
    split->subjects[split->count++] = crew_watch(split->crew, mark);
    return true;
}

// Players are what has a label or a camera of its own, as ghosts do.
static bool is_player(const Scene *scene, const Body *body) {
    const Bytes *props =
        body->track < 0 ? NULL
                        : &rt_take_catalog(scene->take)->definitions.items[body->track].properties;
    return props && body_is_root_entity(body) &&
           (rt_properties_get_text(props, "label") || rt_properties_get_text(props, "camera"));
}

static bool find_subjects(SplitScreen *split) {
    CameraContext *crew = split->crew;
    const json_t *group = crew->settings.group;
    bool found = add_subject(split, crew_subject(crew));
    for (size_t i = 0; found && i < name_list_count(group); i++)
        found = add_subject(split, crew_entity(crew, name_list_at(group, i), "group"));
    EACH (body, crew->scene->bodies) {
        if (found && !group && is_player(crew->scene, body))
            found = add_subject(split, crew_entity(crew, body->name, "group"));
    }
    return found && (split->count > 1 ||
                     rt_fail(crew->report, "a split needs a second subject; name it in group"));
}

static bool create_parts(SplitScreen *split, double smoothing) {
    const CameraContext *crew = split->crew;
    for (int i = 0; i < split->count; i++) {
        CameraSettings settings = crew->settings;
        Vec3 tile = box_size(partition_view_bounds(&split->grid, i));
        settings.type = CAMERA_FOLLOW;
        settings.subject = crew->scene->bodies.items[split->subjects[i]->body].name;
        settings.group = NULL;
        settings.smoothing_seconds = smoothing;
        settings.avoids_walls &= settings.split_layout == LAYOUT_GRID;
        split->parts[i] =
            camera_create_part(crew->clip, &settings, crew->aspect * tile.x / tile.y, crew->report);
        if (!split->parts[i])
            return false;
    }
    return true;
}

// `shared` is set to the view that is aimed at the subjects' mean, from no distance.
static VoronoiSplit part_tilted(SplitScreen *split, CameraTime cue, double tilt, View *shared) {
    const CameraContext *crew = split->crew;
    double yaw = trail_at(split->trail, cue.moment).yaw +
                 crew->settings.angle_degrees * RADIANS_PER_DEGREE + bullet_angle(crew, cue);
    Quat look = quat_mul(rt_quat_look_along(vec_scale(split->arm, -1)), pitch_rotation(-tilt));
    *shared = (View){.rotation = quat_mul(yaw_rotation(yaw), look), crew->fov};
    Vec3 places[MAX_SPLIT_VIEWS];
    for (int i = 0; i < split->count; i++) {
        places[i] = mark_at(split->subjects[i], cue.moment);
        shared->position = vec_lerp(shared->position, places[i], 1.0 / (i + 1));
    }
    for (int i = 0; i < split->count; i++)
        places[i] = view_to_eye_space(*shared, places[i]);
    return parting_solve(&split->plan, places);
}

static VoronoiSplit part_at(SplitScreen *split, CameraTime cue, View *shared) {
    return part_tilted(split, cue, split->tilts ? grid_value(split->tilts, cue.moment.time) : 0,
                       shared);
}

static View view_of(View shared, const VoronoiSplit *parting, int view) {
    Vec3 own = vec_add(parting->shifts[view], (Vec3){0, 0, parting->distance});
    shared.position = vec_add(shared.position, quat_rotate(shared.rotation, own));
    return shared;
}

// Views that moved apart to avoid a wall would never merge. So they all tilt, as little as shows
// most subjects. It says how many stay hidden.
static int choose_tilt(SplitScreen *split, double time, double *tilt) {
    static const double STEP = 10 * RADIANS_PER_DEGREE, STEEPEST = 80 * RADIANS_PER_DEGREE;
    const CameraTime cue = crew_cue_at_world(split->crew, time);
    const double room = fmax(STEEPEST - atan2(split->arm.y, -split->arm.z), 0);
    int fewest = MAX_SPLIT_VIEWS + 1;
    for (int step = 0; fewest && step * STEP <= room; step++) {
        View shared;
        VoronoiSplit parting = part_tilted(split, cue, step * STEP, &shared);
        int hidden = 0;
        for (int i = 0; i < split->count; i++) {
            const TrackedPoint *mark = split->subjects[i];
            SphereCast glide = {mark_exactly(mark, cue.moment),
                                view_of(shared, &parting, i).position, mark_size(mark) / 8,
                                mark_size(mark) / 4};
            hidden += collision_free_fraction(split->crew->clip->replay->solids,
                                              &(CollisionQuery){glide, cue.moment.time, mark->body,
                                                                mark_size(mark)}) < 1;
        }
        *tilt = hidden < fewest ? step * STEP : *tilt;
        fewest = hidden < fewest ? hidden : fewest;
    }
    return fewest;
}

static void sample_tilt(void *user, double time, double *point) {
    choose_tilt(user, time, point);
}

static void plan_parting(SplitScreen *split) {
    CameraContext *crew = split->crew;
    const CameraSettings *settings = &crew->settings;
    double size = 0;
    for (int i = 0; i < split->count; i++)
        size = fmax(size, mark_size(split->subjects[i]));
    split->arm = crew_arm(crew, USUAL_SIZES * size / mark_size(crew->focus));
    split->arm.z = fmin(split->arm.z, -1e-3 * size);
    if (isnan(settings->height))
        split->arm.y = -split->arm.z * tan(USUAL_PITCH);
    double nearest = vec_length(split->arm);
    split->plan = (VoronoiSplitParams){
        split->count,
        fov_tangents(crew->fov, crew->aspect),
        settings->projection == PROJECTION_ORTHOGRAPHIC,
        settings->split_layout == LAYOUT_CENTERED,
        nearest,
        settings->split_layout == LAYOUT_ZOOM
            ? INFINITY
            : fmax(nearest, number_or(settings->max_distance, USUAL_BACKING_OFF * nearest)),
        0.3 * size,
        settings->group_fill};
    split->trail = trail_create(
        crew, (FollowerParams){crew->focus, settings->heading ? settings->heading : HEADING_WORLD,
                               settings->turn_half_life});
    BakedCurveParams tilts = {15, 1, .spell = &crew->spell, .user = split, .sample = sample_tilt};
    const double start = crew_visit(crew, 0).moment.time;
    if (!split->plan.is_flat && crew->announces &&
        choose_tilt(split, start, &(double){0}) == split->count)
        rt_warn(crew->report, "walls hide every subject of the split; give a shorter distance and "
                              "max_distance, or the layout grid");
    if (settings->avoids_walls && !split->plan.is_flat)
        split->tilts = filter_swell(&crew->pool, grid_create(&crew->pool, tilts), 0.7);
}

// A flat game can be seen only as it was, unless the shot says otherwise.
static void face_flat_game(CameraContext *crew) {
    CameraSettings *settings = &crew->settings;
    Vec3 arm;
    if (settings->projection != PROJECTION_AUTO || !isnan(settings->height) ||
        settings->angle_degrees != 0 || !crew_is_flat(crew, &arm))
        return;
    arm = vec_scale(arm, number_or(settings->distance, 2 * USUAL_SIZES * mark_size(crew->focus)));
    settings->projection = PROJECTION_ORTHOGRAPHIC;
    settings->heading = HEADING_WORLD;
    settings->angle_degrees = atan2(-arm.x, -arm.z) / RADIANS_PER_DEGREE;
    settings->distance = hypot(arm.x, arm.z);
    settings->height = arm.y;
}

SplitScreen *split_create(CameraContext *crew) {
    SplitScreen *split = POOL_NEW(&crew->pool, 1, SplitScreen);
    *split = (SplitScreen){crew};
    const double smoothing = crew->settings.smoothing_seconds;
    if (!rt_json_get_path(crew->clip->merged_json, "camera.smoothing"))
        crew->settings.smoothing_seconds = USUAL_SMOOTHING;
    if (!find_subjects(split))
        return NULL;
    crew->focus = split->subjects[0];
    face_flat_game(crew);
    split->grid = partition_grid(split->count, crew->aspect);
    if (crew->settings.split_layout != LAYOUT_GRID)
        plan_parting(split);
    if (create_parts(split, smoothing))
        return split;
    split_destroy(split);
    return NULL;
}

void split_destroy(SplitScreen *split) {
    for (int i = 0; split && i < split->count; i++)
        camera_destroy(split->parts[i]);
}

static CameraState frame_tile(SplitScreen *split, FilmInstant timing) {
    Box tile = partition_view_bounds(&split->grid, timing.view_index);
    CameraState framing = camera_evaluate(split->parts[timing.view_index], timing);
    View *views[] = {&framing.view, &framing.unshaken_view};
    for (size_t i = 0; i < COUNT_OF(views); i++)
        views[i]->fov_degrees = fov_of_scaled_image(views[i]->fov_degrees, 2 / box_size(tile).y);
    framing.optics.shift = (NdcPoint){box_centre(tile).x, box_centre(tile).y};
    return framing;
}

// Views that are merged must shake as one, and the hardest hit among them leads.
static void shake_with_kin(const SplitScreen *split, const double *borders, FilmInstant timing,
                           CameraState *framing) {
    const View still = {.rotation = QUAT_IDENTITY, framing->view.fov_degrees};
    Vec3 turn = {0}, offset = {0};
    double total = 0;
    for (int i = 0; i < split->count; i++) {
        double trauma = camera_trauma(split->parts[i], timing.moment.time),
               weight = (1 - borders[i]) * (pow(trauma, 4) + 1e-9);
        View shaken = camera_apply_shake(split->parts[i], timing, still);
        double share = (total += weight) > 0 ? weight / total : 0;
        turn = vec_lerp(turn, rt_quat_to_rotation_vector(shaken.rotation), share);
        offset = vec_lerp(offset, shaken.position, share);
        framing->trauma += (trauma - framing->trauma) * share;
    }
    View *view = &framing->view;
    view->position = vec_add(view->position, quat_rotate(view->rotation, offset));
    view->rotation = quat_mul(view->rotation, rt_quat_from_rotation_vector(turn));
}

CameraState split_frame(SplitScreen *split, const LensController *focuser, FilmInstant timing,
                        CameraTime cue) {
    timing.view_index = timing.view_index < split->count ? timing.view_index : split->count - 1;
    if (split->crew->settings.split_layout == LAYOUT_GRID)
        return frame_tile(split, timing);
    View shared;
    VoronoiSplit parting = part_at(split, cue, &shared);
    Vec3 back = quat_rotate(shared.rotation, (Vec3){0, 0, parting.distance});
    View own = view_of(shared, &parting, timing.view_index), first = view_of(shared, &parting, 0);
    CameraState framing = {
        own, .focus = vec_sub(own.position, back),
        .optics = focuser_optics(focuser, cue, first, vec_sub(first.position, back)), own};
    shake_with_kin(split, parting.division.border_strengths[timing.view_index], timing, &framing);
    return framing;
}

ScreenPartition split_divide(SplitScreen *split, CameraTime cue) {
    const CameraSettings *settings = &split->crew->settings;
    ScreenPartition division = settings->split_layout == LAYOUT_GRID
                                   ? split->grid
                                   : part_at(split, cue, &(View){0}).division;
    division.border_width = 2 * settings->border_width * fmin(division.aspect, 1);
    division.border_color = settings->border_color;
    return division;
}
