// Replaces the shot with the director's edit, as a starting point.
#include "director/director.h"
#include "editor/edit/scope.h"

// A shot that has been directed already gets the next seed, and so a different edit.
static void choose_seed(json_t *shot_json) {
    const json_t *seed = rt_json_get_path(shot_json, "director.seed");
    if (json_object_get(shot_json, "director") && json_object_get(shot_json, "clips"))
        rt_json_set_path(shot_json, "director.seed", json_real(json_number_value(seed) + 1));
    else if (!seed)
        rt_json_set_path(shot_json, "director.seed", json_real(0));
}

bool edit_run_director(Document *document) {
    Report *report = document_report(document);
    if (!document->replay_cache.default_paths.count)
        return rt_fail(report, "the director needs one replay for the whole film");
    json_t *input_json = document_copy_json(document);
    choose_seed(input_json);
    Shot *input_shot = shot_create();
    json_t *directed_json = NULL;
    if (shot_add_json(input_shot, input_json, report))
        directed_json = director_create_shot(input_shot, &document->replay_cache, report);
    if (directed_json)
        json_object_set(directed_json, "replay", json_object_get(input_json, "replay"));
    shot_destroy(input_shot);
    json_decref(input_json);
    return directed_json && document_adopt_change(document, directed_json, "Direct");
}
