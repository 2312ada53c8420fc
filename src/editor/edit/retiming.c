// What follows a change of a clip's speeds or times: its camera keys and focus pulls, which are
// timed in film seconds, are moved so that they stay with the action.
#include "editor/edit/scope.h"

static bool has_same_times(const Clip *a, const Clip *b) {
    const TimeMap *old_map = &a->time_map, *new_map = &b->time_map;
    if (old_map->from != new_map->from || old_map->to != new_map->to ||
        old_map->length_seconds != new_map->length_seconds ||
        old_map->stops.count != new_map->stops.count)
        return false;
    for (size_t i = 0; i < old_map->stops.count; i++) {
        if (old_map->stops.items[i].start_seconds != new_map->stops.items[i].start_seconds)
            return false;
    }
    return time_map_world_time(old_map, old_map->length_seconds / 2) ==
           time_map_world_time(new_map, new_map->length_seconds / 2);
}

// When `new_clip` shows what `old_clip` showed at a time. A time within a stop keeps its share of
// it.
static double retimed_seconds(const Clip *old_clip, const Clip *new_clip, double seconds) {
    if (seconds == 0 && old_clip->time_map.from == new_clip->time_map.from)
        return 0;
    EACH (stop, old_clip->time_map.stops) {
        const TimeStop new_stop = time_map_stop_at(&new_clip->time_map, stop->world_time);
        if (seconds >= stop->start_seconds && seconds <= stop->end_seconds &&
            new_stop.end_seconds > new_stop.start_seconds)
            return new_stop.start_seconds + (seconds - stop->start_seconds) *
                                                (new_stop.end_seconds - new_stop.start_seconds) /
                                                (stop->end_seconds - stop->start_seconds);
    }
    return clip_extended_seconds(new_clip, clip_extended_world_time(old_clip, seconds));
}

// Items whose stop has gone would share a time, and so are spread out.
static void retime_list(json_t *list, const Clip *old_clip, const Clip *new_clip, double earliest) {
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        const json_t *at = json_object_get(item, "at");
        if (!at)
            continue;
        const double seconds =
            fmax(retimed_seconds(old_clip, new_clip, json_number_value(at)), earliest);
        set_json_number(item, "at", round_for_file(seconds));
        earliest = seconds + MIN_CLIP_SECONDS;
    }
}

static void retime_clip(json_t *shot, const Document *document, const Clip *old_clip) {
    const Clip *clip = document_clip(document, old_clip->index);
    if (clip->replay != old_clip->replay || clip_is_frozen(clip) || clip_is_frozen(old_clip) ||
        clip_base_speed(clip) * clip_base_speed(old_clip) < 0)
        return;
    if (setting_list_count(clip->settings.camera.path_keys))
        retime_list(scope_ensure_list(shot, document, clip, "camera.keys"), old_clip, clip,
                    -INFINITY);
    if (setting_list_count(clip->settings.lens.focus_pulls))
        retime_list(scope_ensure_list(shot, document, clip, "lens.pulls"), old_clip, clip, 0);
}

static bool is_same_value(const Clip *a, const Clip *b, const char *key) {
    const json_t *first = json_object_get(a->merged_json, key);
    const json_t *second = json_object_get(b->merged_json, key);
    return first == second || json_equal(first, second);
}

static ClipChange classify_change(const Clip *old_clip, const Clip *clip) {
    static const char *const end_keys[] = {"to", "duration", "length", "beats"};
    for (size_t i = 0; i < COUNT_OF(end_keys); i++) {
        if (!is_same_value(old_clip, clip, end_keys[i]))
            return CLIP_CHANGE_END;
    }
    return is_same_value(old_clip, clip, "from") ? CLIP_CHANGE_SPEED : CLIP_CHANGE_START;
}

bool adopt_retiming(Document *document, json_t *shot, const Clip *edited_clip, const char *label) {
    const Timeline *old_timeline = document_timeline(document);
    const DocumentTransaction transaction = document_begin_transaction(document);
    bool is_adopted = document_adopt_change(document, shot, label);
    if (is_adopted && document_timeline(document)->clips.count == old_timeline->clips.count) {
        json_t *retimed_shot = document_copy_json(document);
        EACH (old_clip, old_timeline->clips) {
            if (!has_same_times(old_clip, document_clip(document, old_clip->index)))
                retime_clip(retimed_shot, document, old_clip);
        }
        is_adopted = document_adopt_change(document, retimed_shot, label);
    }
    if (is_adopted && edited_clip)
        is_adopted = keep_later_cuts(
            document, edited_clip,
            classify_change(edited_clip, document_clip(document, edited_clip->index)));
    return document_end_transaction(document, transaction, is_adopted, label);
}
