// Splitting, reordering, reversing and deleting clips, and their transitions. A clip's scope is its
// JSON object. A frozen clip shows a single instant.
#include "editor/edit/scope.h"

// A transition that every clip inherits can only be overridden.
static void remove_transition(json_t *scope, const Document *document) {
    json_object_del(scope, "transition");
    json_t *film_settings = document_merge_film_settings(document);
    if (json_object_get(film_settings, "transition"))
        rt_json_set_path(scope, "transition.type",
                         json_string(transition_type_names[TRANSITION_CUT]));
    json_decref(film_settings);
}

// Rounds a world time towards the clip's start, so that the frame at that time falls after a cut
// there.
static double round_towards_clip_start(const Clip *clip, double world_time) {
    return round_within_clip(
        clip, world_time - copysign(ROUND_DOWN_SECONDS, clip->time_map.to - clip->time_map.from));
}

bool edit_split_clip(Document *document, const Clip *clip, double clip_seconds) {
    if (!check_cut_is_outside_bullet_time(document, clip, clip_seconds))
        return false;
    const double from = clip->time_map.from, to = clip->time_map.to;
    const double split_time = round_towards_clip_start(clip, clip_world_time(clip, clip_seconds));
    if (clip_seconds < MIN_CLIP_SECONDS || clip_seconds > clip->length_seconds - MIN_CLIP_SECONDS ||
        (!clip_is_frozen(clip) && (split_time == from || split_time == to)))
        return rt_fail(document_report(document),
                       "the playhead is at the end of a clip, so there is nothing to split off");
    json_t *shot = document_copy_json(document);
    json_t *clips = scope_ensure_clips(shot);
    scope_make_timing_explicit(shot, document, clip);
    json_t *first = scope_for_clip(shot, clip);
    json_t *second = json_deep_copy(first);
    json_array_insert_new(clips, clip->index + 1, second);
    if (clip_is_frozen(clip)) {
        scope_set_duration(first, clip_seconds - ROUND_DOWN_SECONDS);
        scope_set_duration(second, clip->length_seconds - clip_seconds);
    } else {
        set_json_number(first, "to", split_time);
        set_json_number(second, "from", split_time);
        scope_fit_time_effects(first, clip, (PlayedRange){.from = from, .to = split_time});
        scope_fit_time_effects(second, clip,
                               (PlayedRange){.from = split_time, .to = to, .follows_split = true});
    }
    // The way in from the previous clip stays with the first half.
    json_object_del(second, "blend");
    remove_transition(second, document);
    scope_shift_clip_start(second, clip, clip_seconds);
    return document_adopt_change(document, shot, "Split");
}

bool edit_move_clip(Document *document, const Clip *clip, size_t new_index) {
    json_t *shot = document_copy_json(document);
    json_t *clips = scope_ensure_clips(shot);
    json_t *clip_json = json_incref(scope_for_clip(shot, clip));
    json_array_remove(clips, clip->index);
    const size_t last_index = json_array_size(clips);
    json_array_insert_new(clips, new_index < last_index ? new_index : last_index, clip_json);
    return document_adopt_change(document, shot, "Move clip");
}

bool edit_duplicate_clip(Document *document, const Clip *clip) {
    json_t *shot = document_copy_json(document);
    json_t *clips = scope_ensure_clips(shot);
    json_array_insert_new(clips, clip->index + 1, json_deep_copy(scope_for_clip(shot, clip)));
    return document_adopt_change(document, shot, "Duplicate clip");
}

bool edit_delete_clip(Document *document, const Clip *clip) {
    const size_t clip_count = document_timeline(document)->clips.count;
    if (clip_count < 2)
        return rt_fail(document_report(document), "a film needs a clip, and this is its only one");
    const DocumentTransaction transaction = document_begin_transaction(document);
    json_t *shot = document_copy_json(document);
    json_array_remove(scope_ensure_clips(shot), clip->index);
    bool is_deleted = document_adopt_change(document, shot, "Delete clip");
    if (is_deleted && document->keeps_later_cuts && clip->index + 1 < clip_count)
        is_deleted =
            clip->index > 0
                ? compensate_length(document, clip->index - 1, CLIP_EDGE_END, clip->length_seconds)
                : compensate_length(document, 0, CLIP_EDGE_START, clip->length_seconds);
    return document_end_transaction(document, transaction, is_deleted, "Delete clip");
}

bool edit_reverse_clip(Document *document, const Clip *clip) {
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, clip);
    set_json_number(scope, "from", clip->time_map.to);
    set_json_number(scope, "to", clip->time_map.from);
    return document_adopt_change(document, shot, "Reverse clip");
}

bool edit_toggle_transition(Document *document, const Clip *clip) {
    if (clip->index == 0)
        return rt_fail(
            document_report(document),
            "a transition needs a cut between two clips; split this one, or add another");
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, clip);
    if (clip->transition.type == TRANSITION_CUT) {
        rt_json_set_path(scope, "transition.type",
                         json_string(transition_type_names[TRANSITION_DISSOLVE]));
    } else {
        remove_transition(scope, document);
        if (clip[-1].replay != clip->replay && clip->settings.blend_seconds > 0)
            set_json_number(scope, "blend", 0); // which would be a dissolve
    }
    return document_adopt_change(document, shot, "Transition");
}
