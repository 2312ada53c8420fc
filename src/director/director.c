// Runs the director's stages in order, and assembles the directed shot.
#include "director/director.h"

#include <retake/feel.h>

#include "base/json.h"
#include "camera/prepared_shot.h"
#include "director/descriptions.h"
#include "director/evaluation.h"
#include "director/input_settings.h"
#include "director/sequence.h"

static const double MAX_RANDOM_BONUS = 0.3; // that the seed adds to a candidate's score
// A thorough evaluation that changes a score by less than this leaves it alone, since the change
// would only start another round.
static const double MIN_SCORE_CHANGE = 0.25;
static const double WARNING_VISIBLE_FRACTION = 0.95;
static const double LENGTH_TOLERANCE_SECONDS = 1e-9;
enum { MAX_LENGTH_CORRECTIONS = 8 };

// ---- Choosing cameras

// Each array has an element for each of the film's clips.
typedef struct {
    size_t clip_count;
    DirectedClipContext *contexts;
    SubjectMotion *cutaway_motions; // zeroed for a clip that is no cutaway
    CameraCandidates *candidates;
    CameraCandidate **chosen;
} CameraSelection;

// A cutaway is a clip that films another body in place of the subject. One is needed if a major
// highlight happens to that body, too far off to be seen beside the subject.
static bool needs_cutaway(const SubjectMotion *motion, const PlannedClip *clip) {
    const double min_importance = 0.75;
    const double min_sizes_apart = 15; // in multiples of the larger body's size
    const Scene *scene = motion->replay->scene;
    const Highlight *highlight = clip->highlight;
    if (!highlight || !highlight->is_about_other || highlight->importance < min_importance ||
        !scene_place_body(scene, highlight->other_body, sample_time_at(clip->range.start)).exists)
        return false;
    const Vec3 other_centre =
        scene_body_centre(scene, highlight->other_body, sample_time_at(highlight->time));
    const double larger_size =
        fmax(subject_motion_size(motion), scene_body_size(scene, highlight->other_body));
    return vec_distance(other_centre, subject_motion_position(motion, highlight->time)) >
           min_sizes_apart * larger_size;
}

// Makes the other body of the clip's highlight its subject. The context then borrows `motion`.
static void make_cutaway(DirectedClipContext *context, SubjectMotion *motion) {
    const double margin_seconds = 1;
    const PlannedClip *clip = context->clip;
    const TimeRange whole = context->motion->range;
    const TimeRange range = {fmax(clip->range.start - margin_seconds, whole.start),
                             fmin(clip->range.end + margin_seconds, whole.end)};
    subject_motion_init(motion, context->motion->replay, clip->highlight->other_body, range);
    context->motion = motion;
    context->is_cutaway = true;
}

// `film_context` has the members that all clips share.
static void selection_init(CameraSelection *selection, const Schedule *schedule,
                           const DirectedClipContext *film_context) {
    const size_t count = schedule->clips.count;
    *selection = (CameraSelection){
        .clip_count = count,
        .contexts = rt_alloc(count, sizeof(DirectedClipContext)),
        .cutaway_motions = rt_alloc(count, sizeof(SubjectMotion)),
        .candidates = rt_alloc(count, sizeof(CameraCandidates)),
        .chosen = rt_alloc(count, sizeof(CameraCandidate *)),
    };
    for (size_t i = 0; i < count; i++) {
        DirectedClipContext *context = &selection->contexts[i];
        *context = *film_context;
        context->clip = &schedule->clips.items[i];
        context->is_first = i == 0;
        context->is_last = i + 1 == count;
        if (context->settings->allows_cutaways && needs_cutaway(context->motion, context->clip))
            make_cutaway(context, &selection->cutaway_motions[i]);
    }
}

static void selection_free(CameraSelection *selection) {
    for (size_t i = 0; i < selection->clip_count; i++) {
        candidates_free(&selection->candidates[i]);
        subject_motion_free(&selection->cutaway_motions[i]);
    }
    free(selection->contexts);
    free(selection->cutaway_motions);
    free(selection->candidates);
    free(selection->chosen);
}

static void generate_and_score(CameraSelection *selection, const EvaluationResources *resources) {
    size_t random_index = 0;
    for (size_t i = 0; i < selection->clip_count; i++) {
        const DirectedClipContext *context = &selection->contexts[i];
        const uint32_t seed = (uint32_t)context->settings->seed + 2;
        selection->candidates[i] = candidates_generate(context);
        EACH (candidate, selection->candidates[i]) {
            candidate->score_bonus += MAX_RANDOM_BONUS * retake_random(seed, (double)random_index);
            random_index++;
            candidate_evaluate(candidate, context, resources, EVALUATION_QUICK);
        }
    }
}

// A quick evaluation can miss a thin obstacle. So the chosen candidates are evaluated thoroughly,
// and the choice is made again, until it holds only thoroughly evaluated ones.
static void choose_sequence(CameraSelection *selection, const EvaluationResources *resources) {
    bool is_settled = false;
    while (!is_settled) {
        sequence_choose(selection->candidates, selection->clip_count, selection->chosen);
        is_settled = true;
        for (size_t i = 0; i < selection->clip_count; i++) {
            CameraCandidate *candidate = selection->chosen[i];
            if (candidate->evaluation.is_thorough)
                continue;
            const double quick_score = candidate->evaluation.score;
            candidate_evaluate(candidate, &selection->contexts[i], resources, EVALUATION_THOROUGH);
            if (fabs(candidate->evaluation.score - quick_score) < MIN_SCORE_CHANGE)
                candidate->evaluation.score = quick_score;
            is_settled = false;
        }
    }
}

static void warn_about_clip(const CameraSelection *selection, size_t index, Report *report) {
    const DirectedClipContext *context = &selection->contexts[index];
    const CameraCandidate *chosen = selection->chosen[index];
    const size_t number = index + 1;
    if (chosen->evaluation.is_subject_absent)
        rt_warn(report, "clip %zu: \"%s\" is not there", number, context->motion->name);
    else if (chosen->evaluation.visible_fraction < WARNING_VISIBLE_FRACTION)
        rt_warn(report, "clip %zu: no camera was found that keeps \"%s\" in sight", number,
                context->motion->name);
    if (!candidate_kind_is_allowed(context->settings, chosen->kind))
        rt_warn(report, "clip %zu: none of director.cameras suits it, so another kind is used",
                number);
}

static json_t *create_clip_json(const CameraSelection *selection, size_t index) {
    const CameraCandidate *previous = index > 0 ? selection->chosen[index - 1] : NULL;
    char *description =
        describe_directed_clip(&selection->contexts[index], previous, selection->chosen[index],
                               selection->candidates[index].count);
    json_t *json = json_pack("{ss}", "description", description);
    json_object_update(json, selection->chosen[index]->clip_json);
    free(description);
    return json;
}

// Gives each planned clip a camera, and stores them as the shot's `clips`.
static void add_clips(json_t *shot, const Schedule *schedule,
                      const DirectedClipContext *film_context, ReplayCache *replays,
                      Report *report) {
    const EvaluationResources resources = {
        .replays = replays,
        .output_json = json_object_get(shot, "output"),
        .foliage = collision_world_create_foliage(film_context->motion->replay->scene),
    };
    CameraSelection selection;
    selection_init(&selection, schedule, film_context);
    generate_and_score(&selection, &resources);
    choose_sequence(&selection, &resources);
    json_t *clips = json_array();
    for (size_t i = 0; i < selection.clip_count; i++) {
        json_array_append_new(clips, create_clip_json(&selection, i));
        warn_about_clip(&selection, i, report);
    }
    json_object_set_new(shot, "clips", clips);
    selection_free(&selection);
    collision_world_destroy(resources.foliage);
}

// ---- The film's exact length

static bool has_climax_effect(const Clip *clip) {
    return clip->time_effects.slow_motion.count || clip->time_effects.bullet_time.count;
}

// The longest clip without a climax effect, or else the first clip.
static const Clip *clip_to_adjust(const Timeline *timeline) {
    const Clip *best = &timeline->clips.items[0];
    EACH (clip, timeline->clips) {
        if (!has_climax_effect(clip) &&
            (has_climax_effect(best) || clip->length_seconds > best->length_seconds))
            best = clip;
    }
    return best;
}

// Changes one clip's duration in `shot` by the error in the length of its timeline. Returns false
// if there is no error to correct.
static bool correct_length(json_t *shot, const Timeline *timeline, double length_seconds) {
    double missing_seconds = length_seconds;
    EACH (clip, timeline->clips)
        missing_seconds -= clip->length_seconds;
    if (fabs(missing_seconds) <= LENGTH_TOLERANCE_SECONDS)
        return false;
    const Clip *clip = clip_to_adjust(timeline);
    const double duration =
        number_or(clip->settings.duration_seconds, clip->time_map.to - clip->time_map.from);
    json_t *clip_json = json_array_get(json_object_get(shot, "clips"), clip->index);
    json_object_set_new(clip_json, "duration", json_real(duration + missing_seconds));
    return true;
}

// Rounding leaves the sum of the clips' lengths slightly wrong.
static bool fit_length(json_t *json, double length_seconds, ReplayCache *replays, Report *report) {
    bool is_valid = true;
    bool was_changed = true;
    for (int i = 0; was_changed && i < MAX_LENGTH_CORRECTIONS; i++) {
        Shot *shot = shot_create();
        Timeline timeline = {0};
        is_valid =
            shot_add_json(shot, json, report) && timeline_build(&timeline, shot, replays, report);
        was_changed = is_valid && correct_length(json, &timeline, length_seconds);
        timeline_free(&timeline);
        shot_destroy(shot);
    }
    return is_valid;
}

// ---- The whole shot

static bool check_camera_kinds(const json_t *names, Report *report) {
    for (size_t i = 0; i < name_list_count(names); i++) {
        if (rt_choices_find(candidate_kind_names, name_list_at(names, i)) == NO_CHOICE)
            return rt_fail(report, "director.cameras: expected some of %s, not \"%s\"",
                           rt_choices_join(candidate_kind_names).text, name_list_at(names, i));
    }
    return true;
}

static bool check_subject_exists(const SubjectMotion *motion, Report *report) {
    for (size_t i = 0; i < motion->sample_count; i++) {
        if (trajectory_exists(&motion->subject, i))
            return true;
    }
    return rt_fail(report,
                   "\"%s\" is not there from %.3f s to %.3f s; choose another --subject or time",
                   motion->name, motion->range.start, motion->range.end);
}

static DirectorSettings effective_settings(const Settings *given, bool is_orthographic) {
    DirectorSettings settings = given->director;
    settings.typical_clip_seconds = fmax(settings.typical_clip_seconds, settings.min_clip_seconds);
    if (given->camera.subject)
        settings.allows_cutaways = false;
    // A bullet time orbits, and an orthographic game can be seen from only one side.
    if (is_orthographic && settings.climax_effect != CLIMAX_EFFECT_NONE)
        settings.climax_effect = CLIMAX_EFFECT_SLOW_MOTION;
    return settings;
}

static bool direct_motion(json_t *shot, const SubjectMotion *motion, const PreparedShot *probe,
                          ReplayCache *replays, Report *report) {
    const Settings *given = &probe->timeline.clips.items[0].settings;
    const ImageSize picture_size = probe->timeline.output.picture_size;
    Vec3 orthographic_direction = {0};
    const bool is_orthographic =
        camera_recording_is_orthographic(probe->clips[0].camera, &orthographic_direction);
    const DirectorSettings settings = effective_settings(given, is_orthographic);
    const DirectedClipContext film_context = {
        .motion = motion,
        .settings = &settings,
        .aspect = (double)picture_size.width / picture_size.height,
        .shake_scale = given->shake.scale,
        .orthographic_direction = orthographic_direction,
    };
    Highlights highlights = {0};
    if (!check_subject_exists(motion, report) ||
        !highlights_find(&highlights, motion, settings.events, report))
        return false;

    const Schedule schedule = schedule_plan(motion, &highlights, &settings);
    char *description = describe_directed_film(motion, &highlights, &schedule);
    json_object_set_new(shot, "description", json_string(description));
    free(description);
    add_clips(shot, &schedule, &film_context, replays, report);
    const bool is_valid = fit_length(shot, schedule.length_seconds, replays, report);
    free(schedule.clips.items);
    free(highlights.items);
    return is_valid;
}

// Adds a description and clips to `shot`. `probe` is the prepared result of director_probe_shot.
static bool direct(json_t *shot, const PreparedShot *probe, ReplayCache *replays, Report *report) {
    const Clip *clip = &probe->timeline.clips.items[0];
    if (!check_camera_kinds(clip->settings.director.cameras, report))
        return false;
    const TimeRange range = {fmin(clip->time_map.from, clip->time_map.to),
                             fmax(clip->time_map.from, clip->time_map.to)};
    SubjectMotion motion;
    subject_motion_init(&motion, clip->replay, probe->clips[0].subject_body, range);
    const bool is_valid = direct_motion(shot, &motion, probe, replays, report);
    subject_motion_free(&motion);
    return is_valid;
}

json_t *director_create_shot(const Shot *input, ReplayCache *replays, Report *report) {
    json_t *merged = shot_merge_clip(input, SIZE_MAX); // with no clip's own settings
    json_t *directed = director_kept_settings(merged);
    json_t *probe_json = director_probe_shot(merged, input->overrides);
    Shot *probe_shot = shot_create();
    PreparedShot probe = {0};
    const bool is_valid = shot_add_json(probe_shot, probe_json, report) &&
                          prepared_shot_init(&probe, replays, probe_shot, report) &&
                          direct(directed, &probe, replays, report);
    prepared_shot_free(&probe);
    shot_destroy(probe_shot);
    json_decref(probe_json);
    json_decref(merged);
    if (is_valid)
        return directed;
    json_decref(directed);
    return NULL;
}

void director_explain(const json_t *directed_shot, Report *report) {
    rt_note(report, "%s", json_string_value(json_object_get(directed_shot, "description")));
    size_t index;
    json_t *clip;
    json_array_foreach (json_object_get(directed_shot, "clips"), index, clip)
        rt_note(report, "%2zu. %.1f-%.1f s. %s", index + 1,
                json_number_value(json_object_get(clip, "from")),
                json_number_value(json_object_get(clip, "to")),
                json_string_value(json_object_get(clip, "description")));
}
