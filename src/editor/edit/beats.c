// Adding, moving and deleting what happens at a world time.
#include "editor/edit/scope.h"

static json_t *usual_keys(const Clip *clip, HandleKind kind, double seconds) {
    // A whole turn comes back to the framing that the camera had.
    if (kind == HANDLE_BULLET_TIME)
        return json_pack("{sfsf}", "hold", 3.0, "orbit", 360.0);
    if (kind == HANDLE_RAMP)
        return json_pack("{sf}", "speed", fabs(clip_speed_at(clip, seconds)) > 0.6 ? 0.25 : 1.0);
    return json_object();
}

json_t *usual_beat(const Clip *clip, HandleKind kind, double seconds) {
    json_t *beat = json_pack("{sf}", "at", tidy_within(clip, clip_world_time(clip, seconds)));
    json_object_update_new(beat, usual_keys(clip, kind, seconds));
    return beat;
}

// Takes over the shot.
static bool commit_beat(Document *document, json_t *shot, const Clip *clip, HandleKind kind,
                        const json_t *beat, size_t *item) {
    json_t *scope = scope_of(shot, clip);
    if (clip->source_json)
        scope_fit_beats(scope, clip, clip->time_map.from, clip->time_map.to, false);
    *item = place_in(rt_json_get_path(scope, handle_lists[kind].path), beat);
    return document_commit(document, shot, handle_lists[kind].noun);
}

bool edit_add_beat(Document *document, const Clip *clip, HandleKind kind, double seconds,
                   size_t *item) {
    double time = tidy_within(clip, clip_world_time(clip, seconds));
    EACH (beat, clip->time_effects.bullet_time) {
        if (kind == HANDLE_BULLET_TIME && fabs(beat->at.seconds - time) < 1e-3)
            return rt_fail(document->reels.report, "there is bullet time here already");
    }
    json_t *shot = document_copy(document), *beat = usual_beat(clip, kind, seconds);
    json_array_append_new(scope_list(shot, document, clip, handle_lists[kind].path), beat);
    return commit_beat(document, shot, clip, kind, beat, item);
}

bool edit_move_beat(Document *document, const TimelineHandle *handle, double world_time,
                    double speed, size_t *item) {
    const Clip *clip = clip_of(document, handle);
    if (handle->beat.every)
        return rt_fail(document->reels.report,
                       "this goes with every \"%s\" event, so it cannot be moved",
                       handle->beat.every);
    json_t *shot = document_copy(document);
    json_t *beat = json_array_get(scope_list(shot, document, clip, handle_lists[handle->kind].path),
                                  handle->item);
    if (world_time != handle->beat.at.seconds) // or it keeps its event's name
        put_number(beat, "at", tidy_within(clip, world_time));
    if (!isnan(speed))
        put_number(beat, "speed", speed);
    return commit_beat(document, shot, clip, handle->kind, beat, item);
}

bool edit_delete_handle(Document *document, const TimelineHandle *handle) {
    return edit_delete_item(document, clip_of(document, handle), handle_lists[handle->kind].path,
                            handle->item);
}
