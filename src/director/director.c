#include "director/director.h"

#include <retake/feel.h>

#include "base/json.h"
#include "base/word_list.h"
#include "camera/prepared_shot.h"
#include "director/descriptions.h"
#include "director/evaluation.h"
#include "director/input_settings.h"
#include "director/sequence.h"

static const double WHIM = 0.3; // the most that the seed adds to a score

static bool check_cameras(const json_t *names, Report *report) {
    for (size_t i = 0; i < name_list_count(names); i++) {
        if (rt_word_list_find(ANGLE_NAMES, name_list_at(names, i)) < 0)
            return rt_fail(report, "director.cameras: expected some of %s, not \"%s\"", ANGLE_NAMES,
                           name_list_at(names, i));
    }
    return true;
}

// A glance can miss a post, so what is chosen is tried in full, until all that is chosen has been.
static void choose_angles(const EvaluationResources *studio, const DirectedClipContext *briefs,
                          const CameraCandidates *angles, size_t count, CameraCandidate **chosen) {
    for (bool is_settled = false; !is_settled;) {
        sequence_choose(angles, count, chosen);
        is_settled = true;
        for (size_t i = 0; i < count; i++) {
            if (chosen[i]->verdict.is_thorough)
                continue;
            double glanced = chosen[i]->verdict.score;
            audition(studio, &briefs[i], chosen[i], true);
            // A small change would only start another round.
            if (fabs(chosen[i]->verdict.score - glanced) < 0.25)
                chosen[i]->verdict.score = glanced;
            is_settled = false;
        }
    }
}

// A great moment of another's, too far off to be seen beside the subject.
static bool calls_for_cutaway(const SubjectMotion *course, const PlannedClip *slot) {
    const Highlight *highlight = slot->highlight;
    if (!highlight || !highlight->is_others || highlight->worth < 0.75)
        return false;
    const Scene *scene = course->reel->scene;
    return scene_place_body(scene, highlight->other, sample_time_at(slot->span.from)).exists &&
           vec_distance(scene_body_centre(scene, highlight->other, sample_time_at(highlight->time)),
                        course_place(course, highlight->time)) >
               15 * fmax(course->subject.watched.size, scene_body_size(scene, highlight->other));
}

static void warn_of_clip(const DirectedClipContext *brief, const CameraCandidate *angle,
                         size_t number, Report *report) {
    if (angle->verdict.is_absent)
        rt_warn(report, "clip %zu: \"%s\" is not there", number, brief->course->name);
    else if (angle->verdict.seen < 0.95)
        rt_warn(report, "clip %zu: no camera was found that keeps \"%s\" in sight", number,
                brief->course->name);
    if (!angle_is_allowed(brief, angle->kind))
        rt_warn(report, "clip %zu: none of director.cameras suits it, so another kind is used",
                number);
}

// `usual` has what all briefs share.
static json_t *cast_clips(const EvaluationResources *studio, const PlannedClips *slots,
                          DirectedClipContext usual, Report *report) {
    const size_t count = slots->count;
    DirectedClipContext *briefs = rt_alloc(count, sizeof *briefs);
    CameraCandidates *angles = rt_alloc(count, sizeof *angles);
    CameraCandidate **chosen = rt_alloc(count, sizeof(CameraCandidate *));
    SubjectMotion *others = rt_alloc(count, sizeof *others);
    double tried = 0;
    for (size_t i = 0; i < count; i++) {
        const PlannedClip *slot = &slots->items[i];
        const Span all = usual.course->span;
        briefs[i] = (DirectedClipContext){usual.course,
                                          usual.style,
                                          usual.aspect,
                                          usual.shake,
                                          usual.flat_arm,
                                          slot,
                                          i == 0,
                                          i + 1 == count,
                                          usual.style->allows_cutaways &&
                                              calls_for_cutaway(usual.course, slot)};
        if (briefs[i].is_cutaway) {
            others[i] = course_create(
                usual.course->reel, slot->highlight->other,
                (Span){fmax(slot->span.from - 1, all.from), fmin(slot->span.to + 1, all.to)});
            briefs[i].course = &others[i];
        }
        angles[i] = angles_for(&briefs[i]);
        EACH (angle, angles[i]) {
            angle->taste += WHIM * retake_random((uint32_t)usual.style->seed + 2, tried++);
            audition(studio, &briefs[i], angle, false);
        }
    }
    choose_angles(studio, briefs, angles, count, chosen);
    json_t *clips = json_array();
    for (size_t i = 0; i < count; i++) {
        char *reason =
            reason_for_clip(&briefs[i], i ? chosen[i - 1] : NULL, chosen[i], angles[i].count);
        json_t *clip = json_pack("{ss}", "description", reason);
        json_object_update(clip, chosen[i]->clip);
        json_array_append_new(clips, clip);
        warn_of_clip(&briefs[i], chosen[i], i + 1, report);
        free(reason);
    }
    for (size_t i = 0; i < count; i++) {
        angles_free(&angles[i]);
        course_free(&others[i]);
    }
    free(others);
    free(angles);
    free(chosen);
    free(briefs);
    return clips;
}

// Rounding leaves the sum a little out. The longest clip in real time takes that up, or else the
// last.
static bool fit_length(json_t *json, double length, ReplayCache *reels, Report *report) {
    bool valid = true;
    double left = INFINITY;
    for (int round = 0; valid && fabs(left) > 1e-9 && round < 8; round++) {
        Shot *shot = shot_create();
        Timeline timeline = {0};
        valid =
            shot_load_json(shot, json, report) && timeline_build(&timeline, shot, reels, report);
        const Clip *best = NULL;
        left = length;
        EACH (clip, timeline.clips) {
            bool is_slowed =
                clip->time_effects.slow_motion.count || clip->time_effects.bullet_time.count;
            left -= clip->length_seconds;
            best = !best || (!is_slowed && (clip->length_seconds > best->length_seconds ||
                                            best->time_effects.slow_motion.count ||
                                            best->time_effects.bullet_time.count))
                       ? clip
                       : best;
        }
        if (valid && best && fabs(left) > 1e-9)
            json_object_set_new(json_array_get(json_object_get(json, "clips"), best->index),
                                "duration",
                                json_real(number_or(best->settings.duration_seconds,
                                                    best->time_map.to - best->time_map.from) +
                                          left));
        timeline_free(&timeline);
        shot_destroy(shot);
    }
    return valid;
}

static bool check_present(const SubjectMotion *course, Report *report) {
    for (size_t i = 0; i < course->count; i++) {
        if (runner_exists(&course->subject, i))
            return true;
    }
    return rt_fail(report,
                   "\"%s\" is not there from %.3f s to %.3f s; choose another --subject or time",
                   course->name, course->span.from, course->span.to);
}

static bool direct_course(json_t *shot, SubjectMotion *course, const PreparedShot *plain,
                          ReplayCache *reels, Report *report) {
    const Settings *settings = &plain->timeline.clips.items->settings;
    const ImageSize picture = plain->timeline.output.picture_size;
    DirectorSettings style = settings->director;
    DirectedClipContext usual = {course, &style, (double)picture.width / picture.height,
                                 settings->shake.scale};
    style.typical_clip_seconds = fmax(style.typical_clip_seconds, style.min_clip_seconds);
    style.allows_cutaways &= !settings->camera.subject;
    if (camera_recording_is_orthographic(plain->clips->camera, &usual.flat_arm) &&
        style.climax_effect)
        style.climax_effect = CLIMAX_EFFECT_SLOW_MOTION;
    Highlights highlights = {0};
    bool valid =
        check_present(course, report) && highlights_find(&highlights, course, style.events, report);
    if (valid) {
        double length = style.length_seconds;
        PlannedClips slots = schedule(course, &highlights, &style, &length);
        EvaluationResources studio = {reels, json_object_get(shot, "output"),
                                      collision_world_create_foliage(course->reel->scene)};
        char *reason = reason_for_film(course, &highlights, &slots, length);
        json_object_set_new(shot, "description", json_string(reason));
        json_object_set_new(shot, "clips", cast_clips(&studio, &slots, usual, report));
        valid = fit_length(shot, length, reels, report);
        free(reason);
        collision_world_destroy(studio.foliage);
        free(slots.items);
    }
    free(highlights.items);
    return valid;
}

json_t *director_create_shot(const Shot *wishes, ReplayCache *reels, Report *report) {
    json_t *merged = shot_merge_clip(wishes, SIZE_MAX),
           *plain = wishes_plainly(merged, wishes->overrides), *result = wishes_kept(merged);
    Shot *shot = shot_create();
    PreparedShot shoot = {0};
    bool valid =
        shot_load_json(shot, plain, report) && prepared_shot_init(&shoot, reels, shot, report);
    const Clip *clip = shoot.timeline.clips.items;
    if ((valid = valid && check_cameras(clip->settings.director.cameras, report))) {
        Span span = {fmin(clip->time_map.from, clip->time_map.to),
                     fmax(clip->time_map.from, clip->time_map.to)};
        SubjectMotion course = course_create(clip->replay, shoot.clips->subject_body, span);
        valid = direct_course(result, &course, &shoot, reels, report);
        course_free(&course);
    }
    prepared_shot_free(&shoot);
    shot_destroy(shot);
    json_decref(plain);
    json_decref(merged);
    if (!valid)
        json_decref(result);
    return valid ? result : NULL;
}

void director_explain(const json_t *directed, Report *report) {
    rt_note(report, "%s", json_string_value(json_object_get(directed, "description")));
    size_t i;
    json_t *clip;
    json_array_foreach (json_object_get(directed, "clips"), i, clip)
        rt_note(report, "%2zu. %.1f-%.1f s. %s", i + 1,
                json_number_value(json_object_get(clip, "from")),
                json_number_value(json_object_get(clip, "to")),
                json_string_value(json_object_get(clip, "description")));
}
