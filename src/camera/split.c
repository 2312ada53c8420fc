#include "camera/split.h"

#include "camera/bullet.h"
#include "camera/filters.h"
#include "camera/parting.h"
#include "camera/trail.h"
#include "take/props.h"

static const double USUAL_SMOOTHING = 0.4, USUAL_PITCH = 32 * RADIANS_PER_DEGREE;
static const double USUAL_SIZES = 3, USUAL_BACKING_OFF = 1.25;

struct Split {
    Crew *crew;
    int count;
    Mark *subjects[MOST_CELLS];
    Camera *parts[MOST_CELLS]; // a follow camera on each: a grid's views, or else only their shake
    Trail *trail;              // for the heading
    Grid *tilts;               // radians by which all views look further down; or NULL
    Vec3 arm;
    PartingPlan plan;
    Division grid;
};

static bool has_subject(const Split *split, int body) {
    for (int i = 0; i < split->count; i++) {
        if (split->subjects[i]->body == body)
            return true;
    }
    return false;
}

static bool add_subject(Split *split, Mark *mark) {
    if (!mark || has_subject(split, mark->body))
        return mark != NULL;
    if (split->count == MOST_CELLS)
        return rt_fail(split->crew->report,
                       "a split shows at most %d subjects; choose them with subject and group",
                       MOST_CELLS);
    split->subjects[split->count++] = crew_watch(split->crew, mark);
    return true;
}

// Players are what has a label or a camera of its own, as ghosts do.
static bool is_player(const Scene *scene, const Body *body) {
    const Bytes *props = body->track < 0
                             ? NULL
                             : &rt_take_catalog(scene->take)->definitions.items[body->track].props;
    return props && body_is_free(body) &&
           (rt_props_text(props, "label") || rt_props_text(props, "camera"));
}

static bool find_subjects(Split *split) {
    Crew *crew = split->crew;
    const json_t *group = crew->settings.group;
    bool found = add_subject(split, crew_subject(crew));
    for (size_t i = 0; found && i < names_count(group); i++)
        found = add_subject(split, crew_entity(crew, names_at(group, i), "group"));
    EACH (body, crew->scene->bodies) {
        if (found && !group && is_player(crew->scene, body))
            found = add_subject(split, crew_entity(crew, body->name, "group"));
    }
    return found && (split->count > 1 ||
                     rt_fail(crew->report, "a split needs a second subject; name it in group"));
}

static bool create_parts(Split *split, double smoothing) {
    const Crew *crew = split->crew;
    for (int i = 0; i < split->count; i++) {
        CameraSettings settings = crew->settings;
        Vec3 tile = box_size(division_bounds(&split->grid, i));
        settings.type = CAMERA_FOLLOW;
        settings.subject = crew->scene->bodies.items[split->subjects[i]->body].name;
        settings.group = NULL;
        settings.smoothing = smoothing;
        settings.avoid &= settings.layout == LAYOUT_GRID;
        split->parts[i] =
            camera_create_part(crew->clip, &settings, crew->aspect * tile.x / tile.y, crew->report);
        if (!split->parts[i])
            return false;
    }
    return true;
}

// `shared` is set to the view that is aimed at the subjects' mean, from no distance.
static Parting part_tilted(Split *split, Cue cue, double tilt, View *shared) {
    const Crew *crew = split->crew;
    double yaw = trail_at(split->trail, cue.moment).yaw +
                 crew->settings.angle * RADIANS_PER_DEGREE + bullet_angle(crew, cue);
    Quat look = quat_mul(rt_quat_look(vec_scale(split->arm, -1)), pitch_turn(-tilt));
    *shared = (View){.rotation = quat_mul(yaw_turn(yaw), look), crew->fov};
    Vec3 places[MOST_CELLS];
    for (int i = 0; i < split->count; i++) {
        places[i] = mark_at(split->subjects[i], cue.moment);
        shared->position = vec_mix(shared->position, places[i], 1.0 / (i + 1));
    }
    for (int i = 0; i < split->count; i++)
        places[i] = seen_from(*shared, places[i]);
    return parting_solve(&split->plan, places);
}

static Parting part_at(Split *split, Cue cue, View *shared) {
    return part_tilted(split, cue, split->tilts ? grid_value(split->tilts, cue.moment.time) : 0,
                       shared);
}

static View view_of(View shared, const Parting *parting, int view) {
    Vec3 own = vec_add(parting->shifts[view], (Vec3){0, 0, parting->distance});
    shared.position = vec_add(shared.position, quat_rotate(shared.rotation, own));
    return shared;
}

// Views that moved apart to avoid a wall would never merge. So they all tilt, as little as shows
// most subjects. It says how many stay hidden.
static int choose_tilt(Split *split, double time, double *tilt) {
    static const double STEP = 10 * RADIANS_PER_DEGREE, STEEPEST = 80 * RADIANS_PER_DEGREE;
    const Cue cue = crew_cue_at_world(split->crew, time);
    const double room = fmax(STEEPEST - atan2(split->arm.y, -split->arm.z), 0);
    int fewest = MOST_CELLS + 1;
    for (int step = 0; fewest && step * STEP <= room; step++) {
        View shared;
        Parting parting = part_tilted(split, cue, step * STEP, &shared);
        int hidden = 0;
        for (int i = 0; i < split->count; i++) {
            const Mark *mark = split->subjects[i];
            Glide glide = {mark_exactly(mark, cue.moment), view_of(shared, &parting, i).position,
                           mark_size(mark) / 8, mark_size(mark) / 4};
            hidden += solids_cast(split->crew->clip->reel->solids,
                                  &(Cast){glide, cue.moment.time, mark->body, mark_size(mark)}) < 1;
        }
        *tilt = hidden < fewest ? step * STEP : *tilt;
        fewest = hidden < fewest ? hidden : fewest;
    }
    return fewest;
}

static void sample_tilt(void *user, double time, double *point) {
    choose_tilt(user, time, point);
}

static void plan_parting(Split *split) {
    Crew *crew = split->crew;
    const CameraSettings *settings = &crew->settings;
    double size = 0;
    for (int i = 0; i < split->count; i++)
        size = fmax(size, mark_size(split->subjects[i]));
    split->arm = crew_arm(crew, USUAL_SIZES * size / mark_size(crew->focus));
    split->arm.z = fmin(split->arm.z, -1e-3 * size);
    if (isnan(settings->height))
        split->arm.y = -split->arm.z * tan(USUAL_PITCH);
    double nearest = vec_length(split->arm);
    split->plan = (PartingPlan){
        split->count,
        gate_of(crew->fov, crew->aspect),
        settings->projection == PROJECTION_ORTHOGRAPHIC,
        settings->layout == LAYOUT_CENTERED,
        nearest,
        settings->layout == LAYOUT_ZOOM
            ? INFINITY
            : fmax(nearest, given_or(settings->max_distance, USUAL_BACKING_OFF * nearest)),
        0.3 * size,
        settings->fill};
    split->trail = trail_create(
        crew, (TrailPlan){crew->focus, settings->heading ? settings->heading : HEADING_WORLD,
                          settings->turn_half_life});
    GridPlan tilts = {15, 1, .spell = &crew->spell, .user = split, .sample = sample_tilt};
    const double start = crew_visit(crew, 0).moment.time;
    if (!split->plan.is_flat && crew->announces &&
        choose_tilt(split, start, &(double){0}) == split->count)
        rt_warn(crew->report, "walls hide every subject of the split; give a shorter distance and "
                              "max_distance, or the layout grid");
    if (settings->avoid && !split->plan.is_flat)
        split->tilts = filter_swell(&crew->pool, grid_create(&crew->pool, tilts), 0.7);
}

// A flat game can be seen only as it was, unless the shot says otherwise.
static void face_flat_game(Crew *crew) {
    CameraSettings *settings = &crew->settings;
    Vec3 arm;
    if (settings->projection != PROJECTION_AUTO || !isnan(settings->height) ||
        settings->angle != 0 || !crew_is_flat(crew, &arm))
        return;
    arm = vec_scale(arm, given_or(settings->distance, 2 * USUAL_SIZES * mark_size(crew->focus)));
    settings->projection = PROJECTION_ORTHOGRAPHIC;
    settings->heading = HEADING_WORLD;
    settings->angle = atan2(-arm.x, -arm.z) / RADIANS_PER_DEGREE;
    settings->distance = hypot(arm.x, arm.z);
    settings->height = arm.y;
}

Split *split_create(Crew *crew) {
    Split *split = POOL_NEW(&crew->pool, 1, Split);
    *split = (Split){crew};
    const double smoothing = crew->settings.smoothing;
    if (!rt_json_get_path(crew->clip->json, "camera.smoothing"))
        crew->settings.smoothing = USUAL_SMOOTHING;
    if (!find_subjects(split))
        return NULL;
    crew->focus = split->subjects[0];
    face_flat_game(crew);
    split->grid = division_grid(split->count, crew->aspect);
    if (crew->settings.layout != LAYOUT_GRID)
        plan_parting(split);
    if (create_parts(split, smoothing))
        return split;
    split_destroy(split);
    return NULL;
}

void split_destroy(Split *split) {
    for (int i = 0; split && i < split->count; i++)
        camera_destroy(split->parts[i]);
}

static Framing frame_tile(Split *split, Timing timing) {
    Box tile = division_bounds(&split->grid, timing.view);
    Framing framing = camera_frame(split->parts[timing.view], timing);
    View *views[] = {&framing.view, &framing.unshaken};
    for (size_t i = 0; i < COUNT_OF(views); i++)
        views[i]->fov_degrees = fov_widened(views[i]->fov_degrees, 2 / box_size(tile).y);
    framing.optics.shift = (Spot){box_centre(tile).x, box_centre(tile).y};
    return framing;
}

// Views that are merged must shake as one, and the hardest hit among them leads.
static void shake_with_kin(const Split *split, const double *borders, Timing timing,
                           Framing *framing) {
    const View still = {.rotation = QUAT_IDENTITY, framing->view.fov_degrees};
    Vec3 turn = {0}, offset = {0};
    double total = 0;
    for (int i = 0; i < split->count; i++) {
        double trauma = camera_trauma(split->parts[i], timing.moment.time),
               weight = (1 - borders[i]) * (pow(trauma, 4) + 1e-9);
        View shaken = camera_shake(split->parts[i], timing, still);
        double share = (total += weight) > 0 ? weight / total : 0;
        turn = vec_mix(turn, rt_turn_from_quat(shaken.rotation), share);
        offset = vec_mix(offset, shaken.position, share);
        framing->trauma += (trauma - framing->trauma) * share;
    }
    View *view = &framing->view;
    view->position = vec_add(view->position, quat_rotate(view->rotation, offset));
    view->rotation = quat_mul(view->rotation, rt_quat_from_turn(turn));
}

Framing split_frame(Split *split, const Focuser *focuser, Timing timing, Cue cue) {
    timing.view = timing.view < split->count ? timing.view : split->count - 1;
    if (split->crew->settings.layout == LAYOUT_GRID)
        return frame_tile(split, timing);
    View shared;
    Parting parting = part_at(split, cue, &shared);
    Vec3 back = quat_rotate(shared.rotation, (Vec3){0, 0, parting.distance});
    View own = view_of(shared, &parting, timing.view), first = view_of(shared, &parting, 0);
    Framing framing = {own, .focus = vec_sub(own.position, back),
                       .optics = focuser_optics(focuser, cue, first, vec_sub(first.position, back)),
                       own};
    shake_with_kin(split, parting.division.borders[timing.view], timing, &framing);
    return framing;
}

Division split_divide(Split *split, Cue cue) {
    const CameraSettings *settings = &split->crew->settings;
    Division division =
        settings->layout == LAYOUT_GRID ? split->grid : part_at(split, cue, &(View){0}).division;
    division.border_width = 2 * settings->border * fmin(division.aspect, 1);
    division.border_color = settings->border_color;
    return division;
}
