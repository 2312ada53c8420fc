// Checks that the inputs which a clip's overlays name exist, and that its titles can be shown.
#include "shot/overlay_check.h"

static bool fail_unknown_input(const Take *take, const char *name, Report *report) {
    NameSuggestions suggestions = {.query = name};
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind == KIND_INPUT)
            rt_suggestions_offer(&suggestions, definition->name);
    }
    rt_fail_unknown_name(&suggestions, "input", report);
    return rt_fail_in(report, "overlays.inputs");
}

static bool check_inputs(const Clip *clip, Report *report) {
    if (clip_inherits_across_replays(clip, "overlays"))
        return true;
    const json_t *names = clip->settings.overlays.inputs;
    for (size_t i = 0; i < name_list_count(names); i++) {
        const char *name = name_list_at(names, i);
        if (rt_take_find(clip->replay->take, KIND_INPUT, name) < 0)
            return fail_unknown_input(clip->replay->take, name, report);
    }
    return true;
}

static bool check_titles(const Clip *clip, Report *report) {
    const SettingList titles = clip->settings.overlays.titles;
    // Clips share the film's own titles, of which there may be thousands.
    if (!clip_is_first_time_for_key(clip, NULL, "check titles %p", (void *)titles.json))
        return true;
    for (size_t i = 0; i < setting_list_count(titles); i++) {
        Title title = {0};
        setting_list_read_item(titles, i, &title);
        if (!title.text)
            return rt_fail(report, "overlays.titles[%zu]: it has no text", i);
        if (title.to_seconds <= title.from_seconds)
            return rt_fail(report, "overlays.titles[%zu]: to is not after from", i);
    }
    return true;
}

bool overlay_settings_check(const Clip *clip, Report *report) {
    return check_inputs(clip, report) && check_titles(clip, report);
}
