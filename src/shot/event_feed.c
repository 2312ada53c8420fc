// Chooses the events that a kill feed shows, and words them.
#include "shot/event_feed.h"

#include <string.h>

#include "base/search.h"
#include "take/decode.h"
#include "take/sample.h"

static const double ROW_SECONDS = 4, FADE_SECONDS = 0.5; // of world time

static bool is_shown(const json_t *names, const Event *event) {
    if (json_is_true(names))
        return strcmp(event->name, "frag") == 0 || strcmp(event->name, "kill") == 0;
    for (size_t i = 0; i < name_list_count(names); i++) {
        if (event_is_of_kind(event, name_list_at(names, i)))
            return true;
    }
    return false;
}

bool event_feed_check(EventIndex *index, const json_t *names, Report *report) {
    for (size_t i = 0; i < name_list_count(names); i++) {
        if (!event_index_require_kind(index, name_list_at(names, i), report))
            return false;
    }
    if (!json_is_true(names))
        return true;
    event_index_load(index);
    EACH (event, index->events) {
        if (is_shown(names, event))
            return true;
    }
    rt_warn(report, "the replay has no \"frag\" or \"kill\" events for the feed; name others in "
                    "overlays.feed");
    return true;
}

// An entity's label, or else its name.
static const char *display_name(Take *take, const char *entity) {
    if (!entity)
        return NULL;
    const Definition *definition =
        rt_take_definition(take, KIND_ENTITY, rt_take_find(take, KIND_ENTITY, entity));
    const char *label = rt_entity_properties(&definition->properties).label;
    return label ? label : entity;
}

Feed event_feed_at(const EventIndex *index, const json_t *names, double world_time) {
    Feed feed = {0};
    const SortedKeys times = SORTED_KEYS(index->events.items, index->events.count, time);
    size_t end = keys_upper_bound(times, world_time + SAMPLE_TIME_TOLERANCE);
    for (; end > 0 && feed.count < MAX_FEED_ROWS; end--) {
        const Event *event = &index->events.items[end - 1];
        const double seconds_left = event->time + ROW_SECONDS - world_time;
        if (seconds_left <= 0)
            break;
        if (!is_shown(names, event))
            continue;
        const bool is_self_inflicted = event->entity == event->target;
        feed.rows[feed.count++] =
            (FeedRow){.actor = is_self_inflicted ? NULL : display_name(index->take, event->entity),
                      .cause = event->text ? event->text : event->name,
                      .target = display_name(index->take, event->target),
                      .opacity = fmin(seconds_left / FADE_SECONDS, 1)};
    }
    return feed;
}
