#include "cli/prepared_film.h"

#include "base/word_list.h"
#include "io/read.h"

ExitStatus prepared_film_read_shot(PreparedFilm *filming, const char *shot_path,
                                   const Arguments *arguments, Report *report) {
    Shot *shot = filming->shot = shot_create();
    EACH (input, arguments->inputs)
        shot->is_replay_overridden |= !shot_path || strcmp(*input, shot_path) != 0;
    if (shot_path && !shot_load(shot, shot_path, report))
        return STATUS_FAILED;
    EACH (preset, arguments->presets) {
        if (!shot_check_preset_name(*preset, report))
            return STATUS_USAGE;
        if (!shot_add_preset(shot, *preset, report))
            return STATUS_FAILED;
    }
    EACH (override, arguments->overrides) {
        if (!shot_set(shot, override->key, override->value, report)) {
            rt_fail_in(report, "--%s", override->option_name);
            return STATUS_USAGE;
        }
    }
    return STATUS_OK;
}

static bool describes_camera(const json_t *merged) {
    const json_t *camera = json_object_get(merged, "camera");
    return json_object_size(camera) > (json_object_get(camera, "subject") != NULL);
}

static bool clip_lacks_camera(const Shot *shot, size_t clip, const Take *take) {
    json_t *merged = shot_merge_clip(shot, clip);
    RecordedCamera recorded = rt_recorded_camera(
        take,
        rt_entity_camera_name(take, json_string_value(rt_json_get_path(merged, "camera.subject"))));
    bool lacks =
        recorded.unshaken_track < 0 && recorded.shaken_track < 0 && !describes_camera(merged);
    json_decref(merged);
    return lacks;
}

// Whether every clip does; and if so, whether there is not even an entity for a stand-in to follow.
static bool lacks_camera(const Shot *shot, ReplayCache *reels, bool *is_empty) {
    bool lacks = true;
    for (size_t clip = 0; lacks && clip < shot_clip_count(shot); clip++) {
        StringList own = shot_clip_replay_paths(shot, clip);
        const Replay *reel = replay_cache_open(reels, &own);
        string_list_free(&own);
        lacks = reel && clip_lacks_camera(shot, clip, reel->take);
        *is_empty |= lacks && reel->scene->bodies.count == 1;
    }
    return lacks;
}

static char *label_of(const PreparedFilm *filming) {
    const Camera *camera = filming->prepared_shot.clips[0].camera;
    char type[32];
    rt_word_list_get(CAMERA_TYPE_NAMES, camera_type(camera), type, sizeof type);
    if (filming->shot->path)
        return rt_copy_text(os_path_base_name(filming->shot->path));
    bool is_changed = describes_camera(camera_clip(camera)->merged_json) ||
                      json_object_get(camera_clip(camera)->merged_json, "shake");
    return camera_type(camera) == CAMERA_GAME && !is_changed ? rt_copy_text("as recorded")
                                                             : rt_format("%s camera", type);
}

static void pass_warnings(void *report, NoteKind kind, const char *text) {
    if (kind == NOTE_WARNING)
        rt_warn(report, "%s", text);
}

static bool lay_out(PreparedFilm *filming, ReplayCache *reels, bool measures, bool is_quiet,
                    Report *report) {
    Shot *shot = filming->shot;
    bool is_empty = false;
    filming->has_fallback_camera = lacks_camera(shot, reels, &is_empty);
    bool is_ignored = filming->has_fallback_camera && measures;
    if (is_ignored && is_empty)
        shot_add_variation(shot, "camera={\"type\":\"fixed\",\"pos\":[0,0,0],\"rot\":[0,0,0,1]}",
                           report);
    Report hushed = {.listener = pass_warnings, .user = report},
           *own = is_quiet || is_ignored ? &hushed : report;
    bool prepared = prepared_shot_init(&filming->prepared_shot, reels, shot, own);
    filming->label = !prepared ? NULL : is_ignored ? rt_copy_text("no camera") : label_of(filming);
    return prepared || (*hushed.message && rt_fail(report, "%s", hushed.message));
}

// With no shot file, a setting that does not suit the replay came from the command line.
ExitStatus prepared_film_compile(PreparedFilm *filming, ReplayCache *reels, bool measures,
                                 Report *report) {
    return lay_out(filming, reels, measures, false, report) ? STATUS_OK
           : filming->shot->path                            ? STATUS_FAILED
                                                            : STATUS_USAGE;
}

static bool has_same_settings(const Timeline *a, const Timeline *b) {
    for (size_t i = 0; i < a->clips.count; i++) {
        if (!json_equal(a->clips.items[i].merged_json, b->clips.items[i].merged_json))
            return false;
    }
    return true;
}

// A label goes into films and reports that are shared, so it has none of a file's folders.
static char *label_of_change(const char *change) {
    const char *value = shot_variation_is_setting(change) ? strchr(change, '=') + 1 : change;
    return rt_format("%.*s%s", (int)(value - change), change,
                     os_is_file(value) ? os_path_base_name(value) : value);
}

static ExitStatus vary(PreparedFilm *second, const PreparedFilm *first, ReplayCache *reels,
                       bool measures, const Arguments *arguments, Report *report) {
    EACH (change, arguments->versus_changes) {
        if (!shot_variation_is_setting(*change) && !shot_check_preset_name(*change, report))
            return STATUS_USAGE;
        if (!shot_add_variation(second->shot, *change, report))
            return shot_variation_is_setting(*change) ? STATUS_USAGE : STATUS_FAILED;
    }
    if (!lay_out(second, reels, measures, true, report))
        return STATUS_USAGE;
    const char *key =
        timeline_timing_difference(&first->prepared_shot.timeline, &second->prepared_shot.timeline);
    if (key) {
        rt_fail(report,
                "it changes \"%s\", and both films must show the same instants in the same frames; "
                "give that with --preset or --set",
                key);
        return STATUS_USAGE;
    }
    if (has_same_settings(&first->prepared_shot.timeline, &second->prepared_shot.timeline))
        rt_warn(report, "--vs changes no setting, so both films are the same");
    EACH (change, arguments->versus_changes) {
        char *name = label_of_change(*change);
        char *label = change == arguments->versus_changes.items
                          ? rt_copy_text(name)
                          : rt_format("%s, %s", second->label, name);
        free(name);
        free(second->label);
        second->label = label;
    }
    return STATUS_OK;
}

ExitStatus prepared_film_make_versus(PreparedFilm *second, const PreparedFilm *first,
                                     ReplayCache *reels, bool measures, const Arguments *arguments,
                                     Report *report) {
    ExitStatus status = prepared_film_read_shot(second, first->shot->path, arguments, report);
    if (status == STATUS_OK &&
        (status = vary(second, first, reels, measures, arguments, report)) != STATUS_OK)
        rt_fail_in(report, "--vs");
    return status;
}

void prepared_film_free(PreparedFilm *filming) {
    prepared_shot_free(&filming->prepared_shot);
    shot_destroy(filming->shot);
    free(filming->label);
}
