// Lists the handles and the recorded events of a film.
#include "editor/timeline_handles.h"

#include "base/sort.h"

// A camera key at the clip's end may be slightly past it, through rounding.
static const double END_TOLERANCE_SECONDS = 1e-3;

static void add_timed_items(TimelineHandles *handles, const Clip *clip, TimelineItemKind kind,
                            const TimedItems *items) {
    EACH (item, *items) {
        if (!clip_plays_world_time(clip, item->at.seconds))
            continue;
        double film_time = clip_film_time(clip, item->at.seconds);
        if (kind == TIMELINE_ITEM_BULLET_TIME)
            film_time -= bullet_time_lead_seconds(item);
        const double hold_seconds = timeline_item_is_stop(kind) ? item->hold_seconds : 0;
        const double first = clip_film_time(clip, item->at.seconds - item->seconds_before);
        const double second = clip_film_time(clip, item->at.seconds + item->seconds_after);
        const TimelineHandle handle = {
            .id = {.kind = kind, .clip_index = clip->index, .list_index = item->list_index},
            .film_time = film_time,
            .end_film_time = film_time + hold_seconds,
            .slow_film_times = {fmin(first, second), fmax(first, second)},
            .item = *item};
        PUSH(*handles, handle);
    }
}

// For a list whose times the clip has not resolved. An item whose event is absent is left out.
static void add_setting_list(TimelineHandles *handles, const Clip *clip, TimelineItemKind kind,
                             SettingList list) {
    const TimeRange range = clip_world_range(clip);
    // `is_from_other_replay` is set only because it skips such an item. The key is for messages,
    // which are dropped.
    const TimedItemOptions options = {
        .key = "", .is_from_other_replay = true, .is_time_optional = true, .range = &range};
    TimedItems items = {0};
    event_index_resolve_items(&clip->replay->events, list, options, &items, &(Report){0});
    add_timed_items(handles, clip, kind, &items);
    free(items.items);
}

static void add_camera_keys(TimelineHandles *handles, const Clip *clip, const PathSpline *spline) {
    for (size_t i = 0; spline && i < spline->count; i++) {
        const double clip_seconds = spline->waypoints[i].clip_seconds;
        if (clip_seconds < 0 || clip_seconds > clip->length_seconds + END_TOLERANCE_SECONDS)
            continue;
        const TimelineHandle handle = {
            .id = {.kind = TIMELINE_ITEM_CAMERA_KEY, .clip_index = clip->index, .list_index = i},
            .film_time = clip->film_start + clip_seconds,
            .end_film_time = clip->film_start + clip_seconds};
        PUSH(*handles, handle);
    }
}

// `clip` is NULL for the film's own titles.
static void add_titles(TimelineHandles *handles, const Timeline *timeline, const Clip *clip,
                       SettingList titles) {
    const double start = clip ? clip->film_start : 0;
    const double end = clip ? clip_film_end(clip) : timeline_length_seconds(timeline);
    for (size_t i = 0; i < setting_list_count(titles); i++) {
        TimelineHandle handle = {.id = {.kind = TIMELINE_ITEM_TITLE,
                                        .clip_index = clip ? clip->index : WHOLE_FILM_INDEX,
                                        .list_index = i}};
        setting_list_read_item(titles, i, &handle.title);
        handle.film_time = start + handle.title.from_seconds;
        handle.end_film_time = fmin(start + handle.title.to_seconds, end);
        if (handle.film_time < end)
            PUSH(*handles, handle);
    }
}

static int compare_start_times(const void *first, const void *second) {
    const TimelineHandle *a = first, *b = second;
    return (a->film_time > b->film_time) - (a->film_time < b->film_time);
}

// `handles` must be empty.
static void add_all_titles(TimelineHandles *handles, const Timeline *timeline) {
    bool has_film_titles = false;
    EACH (clip, timeline->clips) {
        const bool is_owner = clip_owns_setting(clip, "overlays.titles");
        if (is_owner || !has_film_titles)
            add_titles(handles, timeline, is_owner ? clip : NULL, clip->settings.overlays.titles);
        has_film_titles |= !is_owner;
    }
    stable_sort(handles->items, handles->count, sizeof *handles->items, compare_start_times);
    double row_ends[MAX_TITLE_ROWS] = {0};
    EACH (handle, *handles) {
        while (handle->title_row + 1 < MAX_TITLE_ROWS &&
               row_ends[handle->title_row] > handle->film_time)
            handle->title_row++;
        row_ends[handle->title_row] = handle->end_film_time;
    }
}

// Later handles are drawn over earlier ones, so the wide ones come first.
void timeline_handles_rebuild(TimelineHandles *handles, const Document *document) {
    handles->count = 0;
    add_all_titles(handles, document_timeline(document));
    EACH (clip, document_timeline(document)->clips) {
        const Settings *settings = &clip->settings;
        add_timed_items(handles, clip, TIMELINE_ITEM_BULLET_TIME, &clip->time_effects.bullet_time);
        add_timed_items(handles, clip, TIMELINE_ITEM_HIT_STOP, &clip->time_effects.hit_stop);
        add_timed_items(handles, clip, TIMELINE_ITEM_SLOW_MOTION, &clip->time_effects.slow_motion);
        add_timed_items(handles, clip, TIMELINE_ITEM_RAMP, &clip->time_effects.ramps);
        add_setting_list(handles, clip, TIMELINE_ITEM_MARKER, settings->markers);
        add_setting_list(handles, clip, TIMELINE_ITEM_TRAUMA, settings->shake.added_trauma);
        add_setting_list(handles, clip, TIMELINE_ITEM_TARGET, settings->camera.target_changes);
        add_camera_keys(handles, clip, camera_path_spline(document_camera(document, clip)));
    }
}

const TimelineHandle *timeline_handles_find(const TimelineHandles *handles, TimelineHandleId id) {
    EACH (handle, *handles) {
        if (timeline_handle_id_equals(handle->id, id))
            return handle;
    }
    return NULL;
}

// Events at the same film time keep the order of the recording.
static int compare_events(const void *first, const void *second) {
    const TimelineEvent *a = first, *b = second;
    if (a->film_time != b->film_time)
        return a->film_time < b->film_time ? -1 : 1;
    if (a->event != b->event)
        return a->event < b->event ? -1 : 1;
    return 0;
}

void timeline_events_rebuild(TimelineEvents *events, const Timeline *timeline) {
    events->count = 0;
    EACH (clip, timeline->clips) {
        event_index_load(&clip->replay->events);
        presence_load(&clip->replay->presence, clip->replay->scene);
        EACH (event, clip->replay->events.events) {
            if (clip_plays_world_time(clip, event->time))
                PUSH(*events, (TimelineEvent){.film_time = clip_film_time(clip, event->time),
                                              .event = event});
        }
    }
    stable_sort(events->items, events->count, sizeof *events->items, compare_events);
}

const TimelineEvent *timeline_events_find_nearest(const TimelineEvents *events, const Clip *clip,
                                                  double film_time) {
    const TimelineEvent *nearest = NULL;
    EACH (event, *events) {
        if (event->film_time >= clip->film_start && event->film_time < clip_film_end(clip) &&
            (!nearest || fabs(event->film_time - film_time) < fabs(nearest->film_time - film_time)))
            nearest = event;
    }
    return nearest;
}
