// The director's edit, as a starting point.
#include "director/director.h"
#include "editor/edit/scope.h"

bool edit_direct(Document *document) {
    Report *report = document->reels.report;
    json_t *wishes = document_copy(document);
    if (json_object_get(wishes, "director") && json_object_get(wishes, "clips"))
        rt_json_set_path(
            wishes, "director.seed",
            json_real(json_number_value(rt_json_get_path(wishes, "director.seed")) + 1));
    else if (!rt_json_get_path(wishes, "director.seed"))
        rt_json_set_path(wishes, "director.seed", json_real(0));
    Shot *shot = shot_create();
    json_t *directed =
        !document->reels.default_paths.count
            ? (rt_set_error(report, "the director needs one replay for the whole film"), NULL)
        : shot_load_json(shot, wishes, report)
            ? director_create_shot(shot, &document->reels, report)
            : NULL;
    if (directed)
        json_object_set(directed, "replay", json_object_get(wishes, "replay"));
    shot_destroy(shot);
    json_decref(wishes);
    return directed && document_commit(document, directed, "Direct");
}
