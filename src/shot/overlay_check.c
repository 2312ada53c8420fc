// Checks that the inputs, values and events which a clip's overlays name exist, and that its titles
// can be shown.
#include "shot/overlay_check.h"

#include "shot/event_feed.h"
#include "shot/titles.h"

// `noun` is "input" or "value", and the setting is named after its plural.
static bool check_track_names(const Clip *clip, const json_t *names, DefinitionKind kind,
                              const char *noun, Report *report) {
    const Take *take = clip->replay->take;
    if (clip_inherits_across_replays(clip, "overlays"))
        return true;
    for (size_t i = 0; i < name_list_count(names); i++) {
        NameSuggestions suggestions = {.query = name_list_at(names, i)};
        if (rt_take_find(take, kind, suggestions.query) >= 0)
            continue;
        EACH (definition, rt_take_catalog(take)->definitions) {
            if (definition->kind == kind)
                rt_suggestions_offer(&suggestions, definition->name);
        }
        rt_fail_unknown_name(&suggestions, noun, report);
        return rt_fail_in(report, "overlays.%ss", noun);
    }
    return true;
}

static bool check_feed(const Clip *clip, Report *report) {
    EventIndex *events = &clip->replay->events;
    const json_t *names = clip->settings.overlays.feed;
    if (!clip_inherits_across_replays(clip, "overlays"))
        return event_feed_check(events, names, report) || rt_fail_in(report, "overlays.feed");
    event_index_load(events);
    return true;
}

bool overlay_settings_check(const Clip *clip, Report *report) {
    const OverlaySettings *overlays = &clip->settings.overlays;
    return check_track_names(clip, overlays->inputs, KIND_INPUT, "input", report) &&
           check_track_names(clip, overlays->values, KIND_VALUE, "value", report) &&
           check_feed(clip, report) && titles_check(clip, report);
}
