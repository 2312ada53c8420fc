// Checks titles, and loads their pictures.
#include "shot/titles.h"

#include <string.h>

#include "io/read.h"

static void release_image(void *image) {
    image_free(image);
}

const Image *title_image(const Clip *clip, const Title *title, Report *report) {
    const CachedResultType type = {.size = sizeof(Image), .release = release_image};
    Image *image = result_cache_lookup_file(clip->file_cache, "image", title->image_path, type);
    if (image->pixels)
        return image;
    Bytes content = {0};
    const bool is_decoded = io_read_file(title->image_path, &content, report) &&
                            (image_decode(rt_bytes_cursor(&content), image, report) ||
                             rt_fail_in(report, "%s", title->image_path));
    rt_bytes_free(&content);
    return is_decoded ? image : NULL;
}

// A clip of another replay just leaves out a value that it lacks.
static bool check_value(const Clip *clip, const char *name, Report *report) {
    const Take *take = clip->replay->take;
    if (strcmp(name, WORLD_TIME_VALUE) == 0 || rt_take_find(take, KIND_VALUE, name) >= 0 ||
        clip_inherits_across_replays(clip, "overlays"))
        return true;
    NameSuggestions suggestions = {.query = name};
    rt_suggestions_offer(&suggestions, WORLD_TIME_VALUE);
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind == KIND_VALUE)
            rt_suggestions_offer(&suggestions, definition->name);
    }
    return rt_fail_unknown_name(&suggestions, "value", report);
}

static bool check_title(const Clip *clip, const Title *title, Report *report) {
    if (!title->text && !title->image_path && !title->value)
        return rt_fail(report, "it has no text, image or value");
    if (title->to_seconds <= title->from_seconds)
        return rt_fail(report, "to is not after from");
    return (!title->image_path || title_image(clip, title, report)) &&
           (!title->value || check_value(clip, title->value, report));
}

bool titles_check(const Clip *clip, Report *report) {
    const SettingList titles = clip->settings.overlays.titles;
    // Clips share the film's own titles, of which there may be thousands.
    if (!clip_is_first_time_for_key(clip, NULL, "check titles %p", (void *)titles.json))
        return true;
    for (size_t i = 0; i < setting_list_count(titles); i++) {
        Title title = {0};
        setting_list_read_item(titles, i, &title);
        if (!check_title(clip, &title, report))
            return rt_fail_in(report, "overlays.titles[%zu]", i);
    }
    return true;
}

double titles_clock(const Clip *clip, double film_time) {
    return clip_owns_setting(clip, "overlays.titles") ? clip_seconds(clip, film_time) : film_time;
}
