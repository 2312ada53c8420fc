#include "shot/overlay_check.h"

static bool check_inputs(const Clip *clip, Report *report) {
    const json_t *names = clip->settings.overlays.inputs;
    for (size_t i = 0;
         i < name_list_count(names) && !clip_inherits_across_replays(clip, "overlays"); i++) {
        NameSuggestions nearest = {name_list_at(names, i)};
        if (rt_take_find(clip->replay->take, KIND_INPUT, nearest.query) >= 0)
            continue;
        EACH (definition, rt_take_catalog(clip->replay->take)->definitions) {
            if (definition->kind == KIND_INPUT)
                rt_suggestions_offer(&nearest, definition->name);
        }
        rt_fail_unknown_name(&nearest, "input", report);
        return rt_fail_in(report, "overlays.inputs");
    }
    return true;
}

static bool check_titles(SettingList titles, Report *report) {
    for (size_t i = 0; i < setting_list_count(titles); i++) {
        Title title = {0};
        setting_list_read_item(titles, i, &title);
        if (!title.text || title.to_seconds <= title.from_seconds)
            return rt_fail(report, "overlays.titles[%zu]: %s", i,
                           title.text ? "to is not after from" : "it has no text");
    }
    return true;
}

bool overlay_settings_check(const Clip *clip, Report *report) {
    // Clips share the film's own titles, which may be thousands.
    SettingList titles = clip->settings.overlays.titles;
    return check_inputs(clip, report) &&
           (!result_cache_is_first_use(clip->result_cache,
                                       rt_format("titles %p", (void *)titles.json)) ||
            check_titles(titles, report));
}
