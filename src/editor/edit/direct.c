// Replaces the shot with the director's edit, as a starting point.
#include "director/director.h"
#include "editor/edit/scope.h"

// These may name entities or events that only the shot's default replay has.
static const char *const SECTIONS_WITH_NAMES[] = {"camera", "trails", "ghosts",   "overlays",
                                                  "shake",  "lens",   "interest", "sound"};

// A shot that has been directed already gets the next seed, and so a different edit.
static void choose_seed(json_t *shot_json) {
    const json_t *seed = rt_json_get_path(shot_json, "director.seed");
    if (json_object_get(shot_json, "director") && json_object_get(shot_json, "clips"))
        rt_json_set_path(shot_json, "director.seed", json_real(json_number_value(seed) + 1));
    else if (!seed)
        rt_json_set_path(shot_json, "director.seed", json_real(0));
}

// Returns a new reference to the director's shot of one replay, or NULL.
static json_t *direct_replay(Document *document, const json_t *input_json,
                             const StringList *replay_paths) {
    Report *report = document_report(document);
    ReplayCache *cache = &document->replay_cache;
    const StringList default_paths = cache->default_paths;
    cache->default_paths = *replay_paths;
    Shot *input_shot = shot_create();
    json_t *directed_json = shot_add_json(input_shot, input_json, report)
                                ? director_create_shot(input_shot, cache, report)
                                : NULL;
    shot_destroy(input_shot);
    cache->default_paths = default_paths;
    return directed_json;
}

// The film seconds that come from the clip's replay, if it is the first clip of that replay; or 0.
static double seconds_of_replay(const Timeline *timeline, const Clip *first_clip) {
    double seconds = 0;
    EACH (clip, timeline->clips) {
        if (clip->replay != first_clip->replay)
            continue;
        if (clip < first_clip)
            return 0;
        seconds += clip->length_seconds;
    }
    return seconds;
}

// Appends the director's clips of the clip's replay to `clips`, and returns its shot or NULL.
static json_t *direct_replay_portion(Document *document, const json_t *input_json, const Clip *clip,
                                     double seconds, json_t *clips) {
    json_t *replay = json_object_get(clip->source_json, "replay");
    json_t *portion_json = json_deep_copy(input_json);
    rt_json_set_path(portion_json, "director.length", json_real(seconds));
    for (size_t i = 0; replay && i < COUNT_OF(SECTIONS_WITH_NAMES); i++)
        json_object_del(portion_json, SECTIONS_WITH_NAMES[i]);
    json_t *directed_json = direct_replay(document, portion_json, &clip->replay->paths);
    json_decref(portion_json);
    size_t i;
    json_t *clip_json;
    json_array_foreach (json_object_get(directed_json, "clips"), i, clip_json) {
        if (replay)
            json_object_set_new(clip_json, "replay", json_deep_copy(replay));
        json_array_append(clips, clip_json);
    }
    return directed_json;
}

// Each replay keeps its share of the film, and the film keeps its length.
static json_t *direct_montage(Document *document, const json_t *input_json) {
    const Timeline *timeline = document_timeline(document);
    const double film_seconds = timeline_length_seconds(timeline);
    const double length_seconds =
        number_or(timeline->clips.items[0].settings.director.length_seconds, film_seconds);
    json_t *clips = json_array(), *directed_json = NULL;
    size_t replay_count = 0;
    EACH (clip, timeline->clips) {
        const double seconds = seconds_of_replay(timeline, clip) * length_seconds / film_seconds;
        if (seconds == 0)
            continue;
        json_decref(directed_json);
        directed_json = direct_replay_portion(document, input_json, clip, seconds, clips);
        replay_count++;
        if (!directed_json)
            break;
    }
    json_object_set_new(directed_json, "clips", clips);
    if (!directed_json)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(SECTIONS_WITH_NAMES); i++)
        json_object_set(directed_json, SECTIONS_WITH_NAMES[i],
                        json_object_get(input_json, SECTIONS_WITH_NAMES[i]));
    json_object_del(directed_json, "camera");
    json_object_set(directed_json, "director", json_object_get(input_json, "director"));
    json_object_set_new(directed_json, "description",
                        json_sprintf("%zu clips from %zu replays, in %.1f s",
                                     json_array_size(clips), replay_count, length_seconds));
    return directed_json;
}

bool edit_run_director(Document *document) {
    const StringList *replay_paths = &document->snapshot->shot->replay_paths;
    bool is_montage = false;
    EACH (clip, document_timeline(document)->clips)
        is_montage |= json_object_get(clip->source_json, "replay") != NULL;
    json_t *input_json = document_copy_json(document);
    choose_seed(input_json);
    json_t *directed_json = is_montage ? direct_montage(document, input_json)
                                       : direct_replay(document, input_json, replay_paths);
    if (directed_json)
        json_object_set(directed_json, "replay", json_object_get(input_json, "replay"));
    json_decref(input_json);
    return directed_json && document_adopt_change(document, directed_json, "Direct");
}
