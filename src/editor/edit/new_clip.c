// Adding a clip from any replay. What the shot's top level says about its present clips' own times
// and places moves into those clips, so that the new one starts plain.
#include <string.h>

#include "editor/edit/scope.h"

static const char *const KEYS_OF_ONE_CLIP[] = {
    "speed",   "ramps",        "slow_motion", "hit_stop",   "bullet_time",
    "markers", "shake.trauma", "lens.pulls",  "lens.focus", "interest.points"};
static const char *const KEYS_OF_PLACED_CAMERA[] = {"camera.keys", "camera.pos", "camera.file",
                                                    "camera.targets"};

static json_t *create_replay_reference(const Replay *replay) {
    return replay->paths.count == 1 ? json_string_nocheck(replay->paths.items[0])
                                    : rt_json_from_string_list(&replay->paths);
}

static bool is_default_replay(const json_t *shot, const Replay *replay) {
    const json_t *names = json_object_get(shot, "replay");
    bool is_same = name_list_count(names) == replay->paths.count;
    for (size_t i = 0; is_same && i < replay->paths.count; i++)
        is_same = strcmp(name_list_at(names, i), replay->paths.items[i]) == 0;
    return is_same;
}

// Whether the top level's camera makes sense for a new clip of this replay.
static bool camera_suits_new_clip(const json_t *shot, const Replay *replay) {
    for (size_t i = 0; i < COUNT_OF(KEYS_OF_PLACED_CAMERA); i++) {
        if (rt_json_get_path(shot, KEYS_OF_PLACED_CAMERA[i]))
            return false;
    }
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->flags & SETTING_FLAG_NAMES_ENTITY && rt_setting_is_within(setting, "camera") &&
            rt_json_get_path(shot, setting->key))
            return is_default_replay(shot, replay);
    }
    return true;
}

// Returns a new reference to the clip, after making the shot ready for it.
static json_t *create_clip(json_t *shot, const Document *document, const Replay *replay,
                           TimeRange range) {
    scope_ensure_clips(shot);
    for (size_t i = 0; i < COUNT_OF(KEYS_OF_ONE_CLIP); i++)
        scope_move_into_clips(shot, document, KEYS_OF_ONE_CLIP[i]);
    if (!camera_suits_new_clip(shot, replay))
        scope_move_into_clips(shot, document, "camera");
    json_t *clip_json = json_object();
    if (!is_default_replay(shot, replay))
        json_object_set_new(clip_json, "replay", create_replay_reference(replay));
    set_json_number(clip_json, "from", range.start);
    set_json_number(clip_json, "to", range.end);
    return clip_json;
}

// Whether the film is still just the whole of this replay, as it was opened.
static bool is_uncut_replay(const Document *document, const Replay *replay) {
    const Clip *clip = document_clip(document, 0);
    const TimeEffects *effects = &clip->time_effects;
    return !clip_has_own_json(clip) && clip->replay == replay && !clip->settings.from.is_set &&
           !clip->settings.to.is_set && !clip->time_map.stops.count && !effects->ramps.count &&
           !effects->slow_motion.count && camera_suits_new_clip(document_json(document), replay);
}

bool edit_add_clip(Document *document, const Replay *replay, TimeRange range, size_t *clip_index) {
    range.start = fmax(round_for_file(range.start), rt_take_start(replay->take));
    range.end = fmin(round_for_file(range.end), rt_take_end(replay->take));
    json_t *shot = document_copy_json(document);
    json_t *clip_json = create_clip(shot, document, replay, range);
    json_t *clips = json_object_get(shot, "clips");
    if (is_uncut_replay(document, replay)) {
        *clip_index = 0;
        json_object_update_new(json_array_get(clips, 0), clip_json);
    } else {
        json_array_insert_new(clips, *clip_index, clip_json);
    }
    return document_adopt_change(document, shot, "Add clip");
}

json_t *create_source_shot(const Document *document, const Replay *replay) {
    static const char *const film_keys[] = {"length", "beats", "sound", "overlays.titles"};
    json_t *shot = document_copy_json(document);
    const TimeRange range = {rt_take_start(replay->take), rt_take_end(replay->take)};
    json_t *clip_json = create_clip(shot, document, replay, range);
    for (size_t i = 0; i < COUNT_OF(film_keys); i++)
        rt_json_remove_path(shot, film_keys[i]);
    // A preset may change the speed too.
    json_object_update_new(clip_json,
                           json_pack("{sfs[]s[]s[]s[]s{sf}}", "speed", 1.0, "ramps", "slow_motion",
                                     "hit_stop", "bullet_time", "waver", "amount", 0.0));
    json_object_set_new(shot, "clips", json_pack("[o]", clip_json));
    return shot;
}
