// Adding, timing and placing titles, which are text or pictures.
#include "editor/edit/scope.h"
#include "os/path.h"

static const double NEW_TITLE_SECONDS = 3;
// A new picture is taken for a logo, which stays in a corner throughout.
static const double NEW_PICTURE_SIZE = 0.18, NEW_PICTURE_POSITION[] = {0.88, 0.15};

// The film time from which the titles of a clip, or with NULL of the film, are timed.
static double clock_start(const Clip *clip) {
    return clip ? clip->film_start : 0;
}

static bool adopt_title(Document *document, const Clip *clip, json_t *title, TimelineHandleId *id) {
    const Setting *list = timeline_item_setting(TIMELINE_ITEM_TITLE);
    json_t *shot = document_copy_json(document);
    json_t *titles = scope_ensure_list(shot, document, clip, list->key);
    *id = (TimelineHandleId){.kind = TIMELINE_ITEM_TITLE,
                             .clip_index = clip ? clip->index : WHOLE_FILM_INDEX,
                             .list_index = json_array_size(titles)};
    json_array_append_new(titles, title);
    return document_adopt_change(document, shot, list->item_noun);
}

// A clip that has titles of its own shows none of the film's, so a new one joins its own.
static const Clip *owner_of_titles(const Clip *clip) {
    return scope_clip_for_key(clip, timeline_item_setting(TIMELINE_ITEM_TITLE)->key);
}

bool edit_add_title(Document *document, const Clip *clip, double film_time, TimelineHandleId *id) {
    clip = owner_of_titles(clip);
    const double from = round_for_file(fmax(film_time - clock_start(clip), 0));
    return adopt_title(document, clip,
                       json_pack("{sssfsf}", "text", "Title", "from", from, "to",
                                 round_for_file(from + NEW_TITLE_SECONDS)),
                       id);
}

bool edit_add_picture(Document *document, const Clip *clip, const char *path,
                      TimelineHandleId *id) {
    char *full_path = os_path_with_real_folder(path);
    json_t *title =
        json_pack("{sososf}", "image", json_string_nocheck(full_path), "screen",
                  create_rounded_array(NEW_PICTURE_POSITION, 2), "size", NEW_PICTURE_SIZE);
    free(full_path);
    return adopt_title(document, owner_of_titles(clip), title, id);
}

static json_t *find_title(json_t *shot, const Document *document, TimelineHandleId id) {
    return json_array_get(scope_ensure_list(shot, document, timeline_handle_clip(document, id),
                                            timeline_item_setting(id.kind)->key),
                          id.list_index);
}

bool edit_time_title(Document *document, TimelineHandleId id, double start_film_time,
                     double end_film_time) {
    const double start = clock_start(timeline_handle_clip(document, id));
    json_t *shot = document_copy_json(document);
    json_t *title = find_title(shot, document, id);
    if (!isnan(start_film_time))
        set_json_number(title, "from", round_for_file(fmax(start_film_time - start, 0)));
    if (!isnan(end_film_time))
        set_json_number(title, "to", round_for_file(end_film_time - start));
    return document_adopt_change(document, shot, "Move title");
}

bool edit_place_title(Document *document, TimelineHandleId id, ScreenPoint centre, double size) {
    json_t *shot = document_copy_json(document);
    json_t *title = find_title(shot, document, id);
    if (centre.is_set)
        json_object_set_new(
            title, "screen",
            create_rounded_array((double[]){clamp(centre.x, 0, 1), clamp(centre.y, 0, 1)}, 2));
    if (!isnan(size))
        set_json_number(title, "size", round_for_file(size));
    return document_adopt_change(document, shot, "Place title");
}
