// Builds the sentences that say what a clip shows, and why its camera was chosen.
#include "director/descriptions.h"

#include "base/text.h"
#include "director/sequence.h"

static const double ON_THIRDS_DISTANCE = 0.06;

static const char *opening_words(const DirectedClipContext *context) {
    if (context->is_first)
        return "Opens on";
    if (context->clip->is_repeat)
        return "Repeats, slowly,";
    return context->is_cutaway ? "Cuts away to" : "Shows";
}

// What a clip without a highlight shows.
static const char *plain_content(const DirectedClipContext *context) {
    if (context->is_first)
        return "the scene";
    const PlannedClip *next = context->is_last ? NULL : context->clip + 1;
    const bool leads_to_highlight =
        next && next->highlight && next->range.start == context->clip->range.end;
    return leads_to_highlight ? "the lead-up" : "the subject";
}

static void append_highlight(GString *text, const DirectedClipContext *context) {
    const Highlight *highlight = context->clip->highlight;
    g_string_append_printf(text, "'%s'", highlight->kind);
    if (highlight->other_body > LEVEL_BODY)
        g_string_append_printf(
            text, " (%s%s)", highlight->is_about_other ? "" : "with ",
            context->motion->replay->scene->bodies.items[highlight->other_body].name);
    g_string_append_printf(text, " at %.1f s", highlight->time);
    if (context->clip->climax_effect == CLIMAX_EFFECT_SLOW_MOTION)
        g_string_append(text, ", the best beat, in slow motion");
    else if (context->clip->climax_effect == CLIMAX_EFFECT_BULLET_TIME)
        g_string_append(text, ", the best beat, in bullet time");
}

static void append_camera(GString *text, const DirectedClipContext *context,
                          const CameraCandidate *chosen) {
    static const char *const size_names[] = {
        [SHOT_SIZE_WIDE] = "wide", [SHOT_SIZE_MEDIUM] = "medium", [SHOT_SIZE_CLOSE] = "close"};
    const ShotSize size = chosen->evaluation.shot_size;
    g_string_append_printf(text, ": %s, %s", chosen->name, size_names[size]);
    if (context->is_first && !context->is_last && size != SHOT_SIZE_WIDE)
        g_string_append(text, " for want of a wide one");
    g_string_append(text, ". ");
}

static void append_evaluation(GString *text, const CandidateEvaluation *evaluation,
                              size_t candidate_count) {
    if (evaluation->is_subject_absent) {
        g_string_append(text, "The subject is not there");
        return;
    }
    g_string_append_printf(text, "Of %zu tried: seen %.0f%% of the time", candidate_count,
                           floor(100 * evaluation->visible_fraction));
    if (evaluation->thirds_distance < ON_THIRDS_DISTANCE)
        g_string_append(text, ", on a third");
    if (evaluation->shows_other_body)
        g_string_append(text, ", with the other in frame");
}

static void append_cut(GString *text, const CameraCandidate *previous,
                       const CameraCandidate *chosen) {
    const CutFaults faults = cut_faults(previous, chosen);
    g_string_append_printf(text, ", %.0f degrees from the last", cut_degrees(previous, chosen));
    if (faults.crosses_line_of_action)
        g_string_append(text, " and across the line");
    if (faults.crosses_line_of_action || faults.is_jump_cut)
        g_string_append(text, ", for want of a better");
}

char *describe_directed_clip(const DirectedClipContext *context, const CameraCandidate *previous,
                             const CameraCandidate *chosen, size_t candidate_count) {
    GString *text = g_string_new(opening_words(context));
    g_string_append_c(text, ' ');
    if (context->clip->highlight)
        append_highlight(text, context);
    else
        g_string_append(text, plain_content(context));
    append_camera(text, context, chosen);
    append_evaluation(text, &chosen->evaluation, candidate_count);
    if (previous && !directed_clip_is_orthographic(context))
        append_cut(text, previous, chosen);
    return rt_adopt_string(text);
}

char *describe_directed_film(const SubjectMotion *motion, const Highlights *highlights,
                             const Schedule *schedule) {
    const size_t clip_count = schedule->clips.count;
    bool has_repeats = false;
    EACH (clip, schedule->clips)
        has_repeats |= clip->is_repeat;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%g s of %s, in %zu clip%s. ",
                           round_to_hundredths(schedule->length_seconds), motion->name, clip_count,
                           clip_count == 1 ? "" : "s");
    if (highlights->count)
        g_string_append_printf(text, "%zu moment%s found", highlights->count,
                               highlights->count == 1 ? " was" : "s were");
    else
        g_string_append(text, "Nothing happens in the replay, so the clips only sample it");
    if (has_repeats)
        g_string_append(text, ". The replay is shorter than the film, so the best are shown again");
    else if (clip_count && !isnan(schedule->clips.items[0].duration_seconds))
        g_string_append(text, ". It is slowed to fill the film");
    return rt_adopt_string(text);
}
