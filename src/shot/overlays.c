#include "shot/overlays.h"

static bool check_inputs(const Clip *clip, Report *report) {
    const json_t *names = clip->settings.overlays.inputs;
    for (size_t i = 0; i < names_count(names) && !clip_borrows(clip, "overlays"); i++) {
        Nearest nearest = {names_at(names, i)};
        if (rt_take_find(clip->reel->take, KIND_INPUT, nearest.wanted) >= 0)
            continue;
        EACH (definition, rt_take_catalog(clip->reel->take)->definitions) {
            if (definition->kind == KIND_INPUT)
                rt_nearest_offer(&nearest, definition->name);
        }
        rt_fail_absent(&nearest, "input", report);
        return rt_fail_in(report, "overlays.inputs");
    }
    return true;
}

static bool check_titles(List titles, Report *report) {
    for (size_t i = 0; i < rt_list_size(titles); i++) {
        Title title = {0};
        rt_list_item(titles, i, &title);
        if (!title.text || title.to <= title.from)
            return rt_fail(report, "overlays.titles[%zu]: %s", i,
                           title.text ? "to is not after from" : "it has no text");
    }
    return true;
}

bool overlays_check(const Clip *clip, Report *report) {
    // Clips share the film's own titles, which may be thousands.
    List titles = clip->settings.overlays.titles;
    return check_inputs(clip, report) &&
           (!memo_is_first(clip->memo, rt_format("titles %p", (void *)titles.json)) ||
            check_titles(titles, report));
}
