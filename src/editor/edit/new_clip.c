// Adding a clip from any replay. Settings that belong to the present clips first move from the top
// level into those clips, so that the new one does not inherit them.
#include "editor/edit/scope.h"

static const char *const PER_CLIP_SETTINGS[] = {
    "speed",   "ramps",        "slow_motion", "hit_stop",   "bullet_time",
    "markers", "shake.trauma", "lens.pulls",  "lens.focus", "interest.points"};
static const char *const WORLD_SPACE_CAMERA_SETTINGS[] = {"camera.keys", "camera.pos",
                                                          "camera.file", "camera.targets"};

static json_t *create_replay_reference(const Replay *replay) {
    return replay->paths.count == 1 ? json_string_nocheck(replay->paths.items[0])
                                    : rt_json_from_string_list(&replay->paths);
}

static bool is_default_replay(const Document *document, const Replay *replay) {
    return replay_paths_equal(&document->snapshot->shot->replay_paths, &replay->paths);
}

// Whether the top level's camera makes sense for a new clip of this replay.
static bool camera_suits_new_clip(const Document *document, const Replay *replay) {
    const json_t *shot = document_json(document);
    for (size_t i = 0; i < COUNT_OF(WORLD_SPACE_CAMERA_SETTINGS); i++) {
        if (rt_json_get_path(shot, WORLD_SPACE_CAMERA_SETTINGS[i]))
            return false;
    }
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->flags & SETTING_FLAG_NAMES_ENTITY && rt_setting_is_within(setting, "camera") &&
            rt_json_get_path(shot, setting->key))
            return is_default_replay(document, replay);
    }
    return true;
}

// Returns a new reference to the clip, after making the shot ready for it.
static json_t *create_clip(json_t *shot, const Document *document, const Replay *replay,
                           TimeRange range) {
    scope_ensure_clips(shot);
    for (size_t i = 0; i < COUNT_OF(PER_CLIP_SETTINGS); i++)
        scope_move_into_clips(shot, document, PER_CLIP_SETTINGS[i]);
    if (!camera_suits_new_clip(document, replay))
        scope_move_into_clips(shot, document, "camera");
    json_t *clip_json = json_object();
    if (!is_default_replay(document, replay))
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
           !effects->slow_motion.count && camera_suits_new_clip(document, replay);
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
