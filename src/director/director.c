#include "director/director.h"

#include <retake/feel.h>

#include "base/choice.h"
#include "base/json.h"
#include "camera/shoot.h"
#include "director/audition.h"
#include "director/reasons.h"
#include "director/sequence.h"

static const double WHIM = 0.3; // the most that the seed adds to a score

// What the director decides, and so takes from no one.
static json_t *without_direction(json_t *json) {
    static const char *const keys[] = {
        "retake_shot", "$schema",     "description", "replay",      "presets", "clips",
        "from",        "to",          "speed",       "duration",    "blend",   "refit",
        "ramps",       "slow_motion", "hit_stop",    "bullet_time", "waver",   "camera"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_del(json, keys[i]);
    return json;
}

static void drop_equal(json_t *json, const json_t *usual) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (json, next, key, value) {
        json_t *other = json_object_get(usual, key);
        if (json_is_object(value) && json_is_object(other))
            drop_equal(value, other);
        if (json_equal(value, other) || (json_is_object(value) && !json_object_size(value)))
            json_object_del(json, key);
    }
}

// The size is kept even if it is the usual one, as the cameras are framed for it.
static json_t *settings_of(const json_t *merged) {
    Shot *blank = shot_create();
    json_t *usual = shot_merge_clip(blank, SIZE_MAX),
           *own = without_direction(json_deep_copy(merged));
    rt_json_remove_path(usual, "output.size");
    drop_equal(own, usual);
    json_t *subject = rt_json_get_path(merged, "camera.subject");
    if (subject)
        rt_json_set_path(own, "camera.subject", json_incref(subject));
    json_decref(usual);
    shot_destroy(blank);
    return own;
}

static bool check_cameras(const json_t *names, Report *report) {
    for (size_t i = 0; i < names_count(names); i++) {
        if (rt_choice_place(ANGLE_NAMES, names_at(names, i)) < 0)
            return rt_fail(report, "director.cameras: expected some of %s, not \"%s\"", ANGLE_NAMES,
                           names_at(names, i));
    }
    return true;
}

// A glance can miss a post, so what is chosen is tried in full, until all that is chosen has been.
static void choose_angles(const Studio *studio, const Brief *briefs, const Angles *angles,
                          size_t count, Angle **chosen) {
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
static bool calls_for_cutaway(const Course *course, const Slot *slot) {
    const Highlight *highlight = slot->highlight;
    if (!highlight || !highlight->is_others || highlight->worth < 0.75)
        return false;
    const Scene *scene = course->reel->scene;
    return scene_place(scene, highlight->other, moment_at(slot->span.from)).exists &&
           vec_distance(scene_centre(scene, highlight->other, moment_at(highlight->time)),
                        course_place(course, highlight->time)) >
               15 * fmax(course->subject.watched.size, scene_size(scene, highlight->other));
}

// `usual` has what all briefs share.
static json_t *cast_clips(const Studio *studio, const Slots *slots, Brief usual, Report *report) {
    const size_t count = slots->count;
    Brief *briefs = rt_alloc(count, sizeof *briefs);
    Angles *angles = rt_alloc(count, sizeof *angles);
    Angle **chosen = rt_alloc(count, sizeof(Angle *));
    Course *others = rt_alloc(count, sizeof *others);
    double tried = 0;
    for (size_t i = 0; i < count; i++) {
        const Slot *slot = &slots->items[i];
        const Span all = usual.course->span;
        briefs[i] = (Brief){usual.course,
                            usual.style,
                            usual.aspect,
                            slot,
                            i == 0,
                            i + 1 == count,
                            usual.style->cutaways && calls_for_cutaway(usual.course, slot)};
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
        if (chosen[i]->verdict.seen < 0.95)
            rt_warn(report, "clip %zu: no camera was found that keeps \"%s\" in sight", i + 1,
                    briefs[i].course->name);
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

static bool direct_course(json_t *shot, Course *course, const Settings *settings, Size picture,
                          Reels *reels, Report *report) {
    DirectorSettings style = settings->director;
    style.shot = fmax(style.shot, style.least_shot);
    style.cutaways &= !settings->camera.subject;
    Highlights highlights = {0};
    bool valid = highlights_find(&highlights, course, style.events, report);
    if (valid) {
        double length = style.length;
        Slots slots = schedule(course, &highlights, &style, &length);
        Studio studio = {reels, json_object_get(shot, "output"),
                         solids_create_foliage(course->reel->scene)};
        char *reason = reason_for_film(course, &highlights, &slots, length);
        json_object_set_new(shot, "description", json_string(reason));
        json_object_set_new(
            shot, "clips",
            cast_clips(&studio, &slots,
                       (Brief){course, &style, (double)picture.width / picture.height}, report));
        free(reason);
        solids_destroy(studio.foliage);
        free(slots.items);
    }
    free(highlights.items);
    return valid;
}

// One plain clip says which subject, stretch of time and shape of picture are meant.
static json_t *plain_shot(const json_t *merged, const json_t *overrides) {
    json_t *plain = settings_of(merged);
    for (int end = 0; end < 2; end++) {
        const char *key = end ? "to" : "from";
        json_t *given = json_object_get(overrides, key);
        json_object_set(plain, key, given ? given : json_object_get(merged, key));
    }
    json_object_set_new(plain, "camera",
                        json_pack("{sssO*}", "type", "follow", "subject",
                                  rt_json_get_path(merged, "camera.subject")));
    json_object_set_new(plain, "duration", json_real(1));
    return plain;
}

json_t *direct(const Shot *wishes, Reels *reels, Report *report) {
    json_t *merged = shot_merge_clip(wishes, SIZE_MAX),
           *plain = plain_shot(merged, wishes->overrides), *result = settings_of(merged);
    Shot *shot = shot_create();
    Shoot shoot = {0};
    bool valid = shot_load_json(shot, plain, report) && shoot_prepare(&shoot, reels, shot, report);
    const Clip *clip = shoot.timeline.clips.items;
    if ((valid = valid && check_cameras(clip->settings.director.cameras, report))) {
        Span span = {fmin(clip->pace.from, clip->pace.to), fmax(clip->pace.from, clip->pace.to)};
        Course course = course_create(clip->reel, shoot.setups->subject, span);
        valid = direct_course(result, &course, &clip->settings, shoot.timeline.output.picture,
                              reels, report);
        course_free(&course);
    }
    shoot_free(&shoot);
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
