// Adding and moving the items that happen at a world time, such as speed ramps and markers.
#include "editor/edit/scope.h"

// A whole turn comes back to the view that the camera had.
static const double NEW_BULLET_TIME_HOLD_SECONDS = 3, NEW_BULLET_TIME_ORBIT_DEGREES = 360;
// A new ramp slows a clip that is faster than the threshold, and otherwise returns it to normal.
static const double NEW_RAMP_THRESHOLD_SPEED = 0.6, NEW_RAMP_SLOW_SPEED = 0.25;
static const double SAME_TIME_SECONDS = 1e-3;

json_t *create_timed_item(const Clip *clip, TimelineItemKind kind, double clip_seconds) {
    json_t *item = json_object();
    set_json_number(item, "at", round_within_clip(clip, clip_world_time(clip, clip_seconds)));
    if (kind == TIMELINE_ITEM_BULLET_TIME) {
        set_json_number(item, "hold", NEW_BULLET_TIME_HOLD_SECONDS);
        set_json_number(item, "orbit", NEW_BULLET_TIME_ORBIT_DEGREES);
    } else if (kind == TIMELINE_ITEM_RAMP) {
        const bool is_fast = fabs(clip_speed_at(clip, clip_seconds)) > NEW_RAMP_THRESHOLD_SPEED;
        set_json_number(item, "speed", is_fast ? NEW_RAMP_SLOW_SPEED : 1);
    }
    return item;
}

// Makes `shot`, in which `item` is new or changed, the document's next state.
static bool adopt_item_change(Document *document, json_t *shot, const Clip *clip,
                              TimelineItemKind kind, const json_t *item, size_t *list_index) {
    const Setting *list = timeline_item_setting(kind);
    json_t *scope = scope_for_clip(shot, clip);
    if (clip_has_own_json(clip))
        scope_fit_time_effects_to_clip(scope, clip);
    *list_index = find_json_item(rt_json_get_path(scope, list->key), item);
    return adopt_retiming(document, shot, clip, list->item_noun);
}

static bool has_bullet_time_at(const Clip *clip, double world_time) {
    EACH (bullet_time, clip->time_effects.bullet_time) {
        if (fabs(bullet_time->at.seconds - world_time) < SAME_TIME_SECONDS)
            return true;
    }
    return false;
}

bool edit_add_timed_item(Document *document, const Clip *clip, TimelineItemKind kind,
                         double clip_seconds, size_t *list_index) {
    const double world_time = round_within_clip(clip, clip_world_time(clip, clip_seconds));
    if (kind == TIMELINE_ITEM_BULLET_TIME && has_bullet_time_at(clip, world_time))
        return rt_fail(document_report(document), "there is bullet time here already");
    json_t *shot = document_copy_json(document);
    json_t *list = scope_ensure_list(shot, document, clip, timeline_item_setting(kind)->key);
    json_t *item = create_timed_item(clip, kind, clip_seconds);
    json_array_append_new(list, item);
    return adopt_item_change(document, shot, clip, kind, item, list_index);
}

bool edit_move_timed_item(Document *document, const TimelineHandle *handle, double world_time,
                          double speed, size_t *list_index) {
    const Clip *clip = document_clip(document, handle->id.clip_index);
    if (handle->item.every)
        return rt_fail(document_report(document),
                       "this goes with every \"%s\" event, so it cannot be moved",
                       handle->item.every);
    json_t *shot = document_copy_json(document);
    json_t *list =
        scope_ensure_list(shot, document, clip, timeline_item_setting(handle->id.kind)->key);
    json_t *item = json_array_get(list, handle->id.list_index);
    // A time that has not changed stays as it was written, which may be an event's name.
    if (world_time != handle->item.at.seconds)
        set_json_number(item, "at", round_within_clip(clip, world_time));
    if (!isnan(speed))
        set_json_number(item, "speed", speed);
    return adopt_item_change(document, shot, clip, handle->id.kind, item, list_index);
}
