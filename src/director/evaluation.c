// Measures a camera's view at evenly spaced instants, and weighs the measurements into one score.
//
// A fill is how large the subject looks: its size over the largest size that would fit the frame.
#include "director/evaluation.h"

#include "camera/prepared_shot.h"

enum { QUICK_SAMPLE_COUNT = 11, MAX_SAMPLE_COUNT = 3000 };
enum { QUICK_MAX_LOST_SAMPLES = 2 }; // a quick evaluation gives up at this many
static const double THOROUGH_SAMPLES_PER_SECOND = 90;
static const double MOTION_STEP_SECONDS = 0.01; // over which the camera's motion is measured
static const double END_INSET_SECONDS = 0.002;  // keeps the first and last samples inside the clip

// Each of these outweighs all of a score's other terms.
static const double LOST_SUBJECT_SCORE = -100;
static const double IN_GEOMETRY_SCORE = -200;
static const double INVALID_CLIP_SCORE = -1000;

static const double MIN_VISIBLE_FRACTION = 0.96;
static const double MIN_MEDIUM_FILL = 0.3, MIN_CLOSE_FILL = 0.64;

// Sums over the samples at which the subject exists. Each sample adds roughly 0 to 1.
typedef struct {
    int sample_count;
    double lost;            // the subject is off screen or hidden
    double occlusion;       // foliage, rivals or walls partly cover the subject
    double foreground;      // things much nearer than the subject fill the picture
    double shallowness;     // the background is close behind the subject
    double thirds_distance; // of the subject
    double fill;            // the subject's
    double bad_size;        // the subject is too large or too small, or the lens is too long
    double other_in_frame;  // the clip's other body is on screen
    double front_light;     // the sun is behind the camera
    double steepness;       // the camera looks steeply down
    double flow;            // the picture moves, which is lively
    double whip;            // the camera pans too fast
    double jolt;            // the camera's motion round the subject changes abruptly

    // The remaining members are not sums.
    double first_fill;
    bool enters_geometry;
    Vec3 last_relative_velocity; // the camera's, relative to the subject, over their distance
} ViewTotals;

// A candidate that is ready to play.
typedef struct {
    const DirectedClipContext *context;
    const ObservedBody *subject;
    const Scene *scene;
    CollisionWorld *solids, *foliage;
    const Clip *clip;
    const PreparedClip *prepared_clip;
    ImageSize picture_size;
    int other_body; // or -1
    bool is_thorough;
} CandidateRun;

// The view at one instant, without shake.
typedef struct {
    SampleTime when;
    Lens lens;
    Vec3 camera_position;
    Vec3 subject_centre;
    bool subject_exists;
} ViewSample;

// Both times are film seconds into the clip. The sample stays on the same side of any teleport as
// `anchor_seconds`.
static ViewSample sample_view(const CandidateRun *run, double seconds, double anchor_seconds) {
    const SampleTime when = {.time = clip_world_time(run->clip, seconds),
                             .anchor = clip_world_time(run->clip, anchor_seconds)};
    const FilmInstant instant = {.film_time = seconds, .clip_seconds = seconds, .world_time = when};
    const CameraState camera = prepared_clip_evaluate(run->prepared_clip, instant);
    const Placement subject = scene_place_body(run->scene, run->subject->body, when);
    return (ViewSample){
        .when = when,
        .lens = lens_from_view(camera.unshaken_view, camera.optics, run->picture_size),
        .camera_position = camera.unshaken_view.position,
        .subject_centre = affine_transform_point(&subject.world, box_centre(run->subject->bounds)),
        .subject_exists = subject.exists,
    };
}

static double free_fraction(const CandidateRun *run, CollisionWorld *world, const ViewSample *view,
                            SphereCast cast) {
    const CollisionQuery query = {
        .sphere_cast = cast,
        .world_time = view->when.time,
        .subject_body = run->subject->body,
        .subject_size = run->subject->size,
    };
    return collision_free_fraction(world, &query);
}

static bool is_within_ndc(NdcPoint point, double limit) {
    return fabs(point.x) < limit && fabs(point.y) < limit;
}

// ---- Measuring one sample

// Rivals count as spheres. The result rises to 2 as one comes across the subject, and is 4 if the
// camera is inside one.
static double rival_occlusion(const CandidateRun *run, const ViewSample *view) {
    const double radius_per_size = 0.3;
    const double touching_radii = 1.7; // from a rival's centre to the camera
    const double covering_radii = 1.3; // from a rival's centre to the line of sight
    const double max_fraction_along = 0.9;
    const Vec3 to_subject = vec_sub(view->subject_centre, view->camera_position);
    double worst = 0;
    EACH (rival, run->context->motion->rivals) {
        const Placement placement = scene_place_body(run->scene, rival->observed.body, view->when);
        if (!placement.exists)
            continue;
        const Vec3 centre =
            affine_transform_point(&placement.world, box_centre(rival->observed.bounds));
        const Vec3 to_rival = vec_sub(centre, view->camera_position);
        const double fraction_along =
            vec_dot(to_rival, to_subject) / vec_dot(to_subject, to_subject);
        const double radius = radius_per_size * rival->observed.size;
        if (vec_length(to_rival) < touching_radii * radius)
            worst = 4;
        if (fraction_along > 0 && fraction_along < max_fraction_along) {
            const double from_line = vec_distance(to_rival, vec_scale(to_subject, fraction_along));
            worst = fmax(worst, 2 - 2 * from_line / radius / covering_radii);
        }
    }
    return worst;
}

// Casts rays through the upper part of the picture, which is clear of the ground.
static void add_depths(const CandidateRun *run, const ViewSample *view, ViewTotals *totals) {
    static const NdcPoint points[] = {{-0.7, 0}, {0.7, 0}, {-0.5, 0.6}, {0.5, 0.6}, {0, 0.2}};
    const size_t point_count = COUNT_OF(points);
    const double weight = 1 / (double)point_count;
    const double distance = vec_distance(view->camera_position, view->subject_centre);
    const double foreground_depth = 0.6 * distance;
    const double background_depth = 1.5 * distance + 5 * run->subject->size;
    for (size_t i = 0; i < point_count; i++) {
        SphereCast ray = {
            .from = view->camera_position,
            .to = lens_unproject(&view->lens, (Vec3){points[i].x, points[i].y, background_depth}),
        };
        const double depth = background_depth * free_fraction(run, run->solids, view, ray);
        ray.to = vec_lerp(ray.from, ray.to, foreground_depth / background_depth);
        if (depth < foreground_depth || free_fraction(run, run->foliage, view, ray) < 1)
            totals->foreground += weight;
        totals->shallowness += weight * (1 - depth / background_depth);
    }
}

static void add_visibility(const CandidateRun *run, const ViewSample *view, ViewTotals *totals) {
    const double max_subject_ndc = 0.92;
    const double hiding_rival_occlusion = 1.4;
    const double grazing_occlusion = 0.4;
    const double max_thirds_distance = 0.25;
    const double ground_clearance_sizes = 0.02;
    const double size = run->subject->size;
    const NdcPoint ndc = project_to_ndc(&view->lens, view->subject_centre);
    const SphereCast ray = {
        .from = view->subject_centre, .to = view->camera_position, .back_face_tolerance = size / 4};
    SphereCast thick_ray = ray;
    thick_ray.radius = size / 8;

    const bool is_visible =
        is_within_ndc(ndc, max_subject_ndc) && free_fraction(run, run->solids, view, ray) >= 1;
    const bool grazes_wall = free_fraction(run, run->solids, view, thick_ray) < 1;
    const bool is_behind_foliage = free_fraction(run, run->foliage, view, ray) < 1;
    const double by_rivals = rival_occlusion(run, view);
    if (!is_visible || by_rivals > hiding_rival_occlusion)
        totals->lost++;
    totals->occlusion +=
        (grazes_wall ? grazing_occlusion : 0) + (is_behind_foliage ? 1 : 0) + by_rivals;
    totals->thirds_distance +=
        is_visible ? fmin(distance_from_thirds(ndc), max_thirds_distance) : max_thirds_distance;

    // The test for geometry is slow, and a camera that sees the subject seldom fails it.
    if (view->camera_position.y <
            run->context->motion->ground_height + ground_clearance_sizes * size ||
        ((run->is_thorough || !is_visible) &&
         is_in_geometry(run->subject, view->subject_centre, view->camera_position,
                        view->when.time)))
        totals->enters_geometry = true;
}

static bool shows_other_body(const CandidateRun *run, const ViewSample *view) {
    const double max_ndc = 0.85;
    if (run->other_body <= LEVEL_BODY)
        return false;
    const Vec3 centre = scene_body_centre(run->scene, run->other_body, view->when);
    return is_within_ndc(project_to_ndc(&view->lens, centre), max_ndc);
}

static void add_composition(const CandidateRun *run, const ViewSample *view, ViewTotals *totals) {
    const double min_fill = 0.1, max_fill = 1.4;
    const double max_lens_scale = 45;  // a field of view of about 2.5 degrees
    const double max_level_sine = 0.2; // of the angle by which the camera looks down
    const Lens *lens = &view->lens;
    const Vec3 backwards = lens->to_world.z;
    const double distance = vec_distance(view->camera_position, view->subject_centre);
    const FovTangents tangents = {.x = 1 / lens->scale_x, .y = 1 / lens->scale_y};
    const double fill = run->subject->size / 2 / (distance * fitting_half_size(tangents));
    if (totals->sample_count == 0)
        totals->first_fill = fill;
    totals->fill += fill;
    totals->bad_size += fmax(fill - max_fill, 0) + fmax(1 - fill / min_fill, 0) +
                        (lens->scale_y > max_lens_scale ? 1 : 0);
    totals->steepness += fmax(backwards.y - max_level_sine, 0);
    totals->front_light += vec_dot(backwards, run->scene->environment.to_sun);
    if (shows_other_body(run, view))
        totals->other_in_frame++;
}

// `next` is MOTION_STEP_SECONDS after `view`. The previous sample was `interval_seconds` before it.
static void add_motion(const ViewSample *view, const ViewSample *next, double interval_seconds,
                       ViewTotals *totals) {
    const double sideways_weight = 0.4, relative_weight = 0.3;
    const double max_pan_rate = 110 * RADIANS_PER_DEGREE;
    const double max_pictures_per_second = 3.5;
    const double jolt_acceleration = 6, max_jolt = 3;
    const Vec3 backwards = view->lens.to_world.z;
    const Vec3 offset = vec_sub(view->camera_position, view->subject_centre);
    const Vec3 next_offset = vec_sub(next->camera_position, next->subject_centre);
    const Vec3 movement = vec_sub(next->camera_position, view->camera_position);

    // The next two speeds are divided by the camera's distance from the subject, so are per second.
    const double step_times_distance = MOTION_STEP_SECONDS * vec_length(offset);
    const Vec3 relative_velocity = vec_scale(vec_sub(next_offset, offset), 1 / step_times_distance);
    const double sideways_speed = vec_length(vec_cross(movement, backwards)) / step_times_distance;

    const double pan_rate =
        vec_distance(backwards, next->lens.to_world.z) / MOTION_STEP_SECONDS; // radians a second
    const double pictures_per_radian = fmin(view->lens.scale_x, view->lens.scale_y) / 2;
    const double pictures_per_second = pan_rate * pictures_per_radian; // that the pan sweeps across

    totals->flow += tanh(pictures_per_second + sideways_weight * sideways_speed +
                         relative_weight * vec_length(relative_velocity));
    totals->whip += fmax(pan_rate / max_pan_rate - 1, 0) +
                    fmax(pictures_per_second / max_pictures_per_second - 1, 0);
    if (totals->sample_count > 0) {
        const double acceleration =
            vec_distance(relative_velocity, totals->last_relative_velocity) / interval_seconds;
        totals->jolt += fmin(acceleration / jolt_acceleration, max_jolt);
    }
    totals->last_relative_velocity = relative_velocity;
}

// ---- The whole clip

static double end_inset_seconds(const CandidateRun *run) {
    return fmin(END_INSET_SECONDS, run->clip->length_seconds / 4);
}

static ViewTotals measure_clip(const CandidateRun *run) {
    const double length = run->clip->length_seconds;
    const double inset = end_inset_seconds(run);
    const int count = run->is_thorough ? (int)clamp(length * THOROUGH_SAMPLES_PER_SECOND,
                                                    QUICK_SAMPLE_COUNT, MAX_SAMPLE_COUNT)
                                       : QUICK_SAMPLE_COUNT;
    ViewTotals totals = {0};
    for (int i = 0; i < count && (run->is_thorough || totals.lost < QUICK_MAX_LOST_SAMPLES); i++) {
        const double seconds = inset + (length - 2 * inset) * i / (count - 1);
        const ViewSample view = sample_view(run, seconds, seconds);
        if (!view.subject_exists)
            continue;
        const ViewSample next = sample_view(run, seconds + MOTION_STEP_SECONDS, seconds);
        add_visibility(run, &view, &totals);
        add_depths(run, &view, &totals);
        add_composition(run, &view, &totals);
        add_motion(&view, &next, length / (count - 1), &totals);
        totals.sample_count++;
    }
    return totals;
}

static CutPose cut_pose_at(const CandidateRun *run, double seconds) {
    const ViewSample view = sample_view(run, seconds, seconds);
    return (CutPose){
        .to_camera = vec_normalize(vec_sub(view.camera_position, view.subject_centre)),
        .view_direction = vec_scale(view.lens.to_world.z, -1),
        .line_of_action = subject_motion_line_of_action(run->context->motion, view.when.time),
    };
}

static ShotSize shot_size_for_fill(double fill) {
    if (fill < MIN_MEDIUM_FILL)
        return SHOT_SIZE_WIDE;
    return fill < MIN_CLOSE_FILL ? SHOT_SIZE_MEDIUM : SHOT_SIZE_CLOSE;
}

// How much it matters that the other body is in the frame.
static double other_body_weight(const Highlight *highlight) {
    if (!highlight || highlight->other_body < 0)
        return 0.4;
    return highlight->is_about_other ? 2 * highlight->importance : 1.2;
}

static double weighted_sum(const ViewTotals *totals, const Highlight *highlight) {
    return 0.6 * totals->flow + other_body_weight(highlight) * totals->other_in_frame +
           0.25 * totals->front_light - 30 * totals->lost - 4 * totals->occlusion -
           4 * totals->foreground - 2 * totals->thirds_distance - 3 * totals->bad_size -
           3 * totals->whip - 0.8 * totals->jolt - 2.5 * totals->steepness -
           2 * totals->shallowness;
}

static CandidateEvaluation evaluate_run(const CandidateRun *run, double score_bonus) {
    const double min_other_fraction = 0.6;
    const double wide_highlight_penalty = 0.5; // for each unit of importance
    const Highlight *highlight = run->context->clip->highlight;
    const ViewTotals totals = measure_clip(run);
    const double per_sample = 1 / fmax(totals.sample_count, 1);
    // The film's opening counts as wide if it starts wide.
    const double fill = run->context->is_first ? totals.first_fill : totals.fill * per_sample;
    CandidateEvaluation evaluation = {
        .score = score_bonus,
        .visible_fraction = 1 - totals.lost * per_sample,
        .thirds_distance = totals.thirds_distance * per_sample,
        .shot_size = shot_size_for_fill(fill),
        .shows_other_body = totals.other_in_frame * per_sample > min_other_fraction,
        .is_subject_absent = totals.sample_count == 0,
        .is_thorough = run->is_thorough,
        .first_pose = cut_pose_at(run, end_inset_seconds(run)),
        .last_pose = cut_pose_at(run, run->clip->length_seconds - end_inset_seconds(run)),
    };
    if (totals.enters_geometry)
        evaluation.score += IN_GEOMETRY_SCORE;
    if (evaluation.visible_fraction < MIN_VISIBLE_FRACTION)
        evaluation.score += LOST_SUBJECT_SCORE;
    evaluation.score += per_sample * weighted_sum(&totals, highlight);
    if (evaluation.shot_size == SHOT_SIZE_WIDE && highlight)
        evaluation.score -= wide_highlight_penalty * highlight->importance;
    return evaluation;
}

void candidate_evaluate(CameraCandidate *candidate, const DirectedClipContext *context,
                        const EvaluationResources *resources, EvaluationDepth depth) {
    const bool is_thorough = depth == EVALUATION_THOROUGH;
    Report ignored = {0};
    Shot *shot = shot_create();
    json_t *json =
        json_pack("{sOs[O]}", "output", resources->output_json, "clips", candidate->clip_json);
    PreparedShot prepared = {0};
    if (shot_add_json(shot, json, &ignored) &&
        prepared_shot_init(&prepared, resources->replays, shot, &ignored)) {
        const Clip *clip = &prepared.timeline.clips.items[0];
        const CandidateRun run = {
            .context = context,
            .subject = &context->motion->subject.observed,
            .scene = clip->replay->scene,
            .solids = clip->replay->collision_world,
            .foliage = resources->foliage,
            .clip = clip,
            .prepared_clip = &prepared.clips[0],
            .picture_size = prepared.timeline.output.picture_size,
            .other_body = directed_clip_other_body(context),
            .is_thorough = is_thorough,
        };
        candidate->evaluation = evaluate_run(&run, candidate->score_bonus);
    } else {
        candidate->evaluation =
            (CandidateEvaluation){.score = INVALID_CLIP_SCORE, .is_thorough = is_thorough};
    }
    prepared_shot_free(&prepared);
    shot_destroy(shot);
    json_decref(json);
}
