// Builds a film from a shot file and the command line, and gives it a label.
#include "cli/prepared_film.h"

#include <string.h>

#include "os/file.h"
#include "os/path.h"
#include "take/recorded_camera.h"

// The camera that a review gives a replay with no entities, since it needs nothing to aim at.
#define MOTIONLESS_CAMERA "camera={\"type\":\"fixed\",\"pos\":[0,0,0],\"rot\":[0,0,0,1]}"

static ExitStatus add_layers(Shot *shot, const char *shot_path, const Arguments *arguments,
                             Report *report) {
    EACH (input, arguments->inputs) {
        const bool is_replay = !shot_path || strcmp(*input, shot_path) != 0;
        if (is_replay)
            shot->is_replay_overridden = true;
    }
    if (shot_path && !shot_add_file(shot, shot_path, report))
        return STATUS_FAILED;
    if (arguments->shot_json && !shot_add_json(shot, arguments->shot_json, report))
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

ExitStatus prepared_film_read_shot(PreparedFilm *film, const char *shot_path,
                                   const Arguments *arguments, Report *report) {
    *film = (PreparedFilm){.shot = shot_create()};
    const ExitStatus status = add_layers(film->shot, shot_path, arguments, report);
    if (status != STATUS_OK)
        prepared_film_free(film);
    return status;
}

// Naming a subject does not describe a camera. Any other key of `camera` does.
static bool describes_camera(const Settings *settings) {
    for (size_t i = 0; settings_given_key(settings, "camera", i); i++) {
        if (strcmp(settings_given_key(settings, "camera", i), "subject") != 0)
            return true;
    }
    return false;
}

static bool clip_has_camera(const Shot *shot, size_t clip_index, const Take *take) {
    json_t *merged_json = shot_merge_clip(shot, clip_index);
    const Settings settings = settings_from_json(merged_json);
    const RecordedCamera recorded_camera =
        rt_recorded_camera(take, rt_entity_camera_name(take, settings.camera.subject));
    const bool has_camera = recorded_camera.unshaken_track >= 0 ||
                            recorded_camera.shaken_track >= 0 || describes_camera(&settings);
    json_decref(merged_json);
    return has_camera;
}

// Whether no clip has a camera, either recorded or described. If so, `has_empty_replay` says
// whether some clip's replay has no entity at all.
static bool needs_fallback_camera(const Shot *shot, ReplayCache *replays, bool *has_empty_replay) {
    *has_empty_replay = false;
    for (size_t i = 0; i < shot_clip_count(shot); i++) {
        StringList paths = shot_clip_replay_paths(shot, i);
        const Replay *replay = replay_cache_open(replays, &paths);
        string_list_free(&paths);
        // A replay that does not open is reported when the shot is prepared.
        if (!replay || clip_has_camera(shot, i, replay->take))
            return false;
        const bool has_only_level = replay->scene->bodies.count == 1;
        if (has_only_level)
            *has_empty_replay = true;
    }
    return true;
}

static char *create_label(const PreparedFilm *film) {
    if (film->shot->path)
        return rt_copy_text(os_path_base_name(film->shot->path));
    const Settings *settings = &film->prepared_shot.timeline.clips.items[0].settings;
    const CameraType type = camera_type(film->prepared_shot.clips[0].camera);
    if (type == CAMERA_GAME && !describes_camera(settings) && !settings_is_given(settings, "shake"))
        return rt_copy_text("as recorded");
    return rt_format("%s camera", camera_type_names[type]);
}

static void forward_warnings(void *report, NoteKind kind, const char *text) {
    if (kind == NOTE_WARNING)
        rt_warn(report, "%s", text);
}

// Drops the notes that preparing a shot gives, and passes on its warnings and errors.
static bool prepare_shot_without_notes(PreparedFilm *film, ReplayCache *replays, Report *report) {
    Report filter = {.listener = forward_warnings, .user = report};
    if (prepared_shot_init(&film->prepared_shot, replays, film->shot, &filter))
        return true;
    // If a replay failed to open, the cause is in the replay cache's report already.
    if (*filter.message)
        rt_fail(report, "%s", filter.message);
    return false;
}

static bool compile_film(PreparedFilm *film, ReplayCache *replays, FilmPurpose purpose,
                         bool shows_notes, Report *report) {
    bool has_empty_replay;
    film->has_fallback_camera = needs_fallback_camera(film->shot, replays, &has_empty_replay);
    const bool ignores_camera = film->has_fallback_camera && purpose == FILM_FOR_REVIEW;
    if (ignores_camera && has_empty_replay)
        shot_add_variation(film->shot, MOTIONLESS_CAMERA, report);
    const bool ok = shows_notes && !ignores_camera
                        ? prepared_shot_init(&film->prepared_shot, replays, film->shot, report)
                        : prepare_shot_without_notes(film, replays, report);
    if (!ok)
        return false;
    film->label = ignores_camera ? rt_copy_text("no camera") : create_label(film);
    return true;
}

ExitStatus prepared_film_compile(PreparedFilm *film, ReplayCache *replays, FilmPurpose purpose,
                                 Report *report) {
    if (compile_film(film, replays, purpose, /*shows_notes=*/true, report))
        return STATUS_OK;
    // With no shot file, a setting that does not suit the replay came from the command line.
    return film->shot->path ? STATUS_FAILED : STATUS_USAGE;
}

// The two timelines must have the same number of clips.
static bool have_same_settings(const Timeline *a, const Timeline *b) {
    for (size_t i = 0; i < a->clips.count; i++) {
        if (!json_equal(a->clips.items[i].merged_json, b->clips.items[i].merged_json))
            return false;
    }
    return true;
}

// Labels go into films and reviews that people share, so a file is named without its folders.
static char *label_of_change(const char *change) {
    const char *value = shot_variation_is_setting(change) ? strchr(change, '=') + 1 : change;
    return rt_format("%.*s%s", (int)(value - change), change,
                     os_is_file(value) ? os_path_base_name(value) : value);
}

// There must be at least one change.
static char *label_of_changes(const ArgumentList *changes) {
    char *label = label_of_change(changes->items[0]);
    for (size_t i = 1; i < changes->count; i++) {
        char *next = label_of_change(changes->items[i]);
        char *longer_label = rt_format("%s, %s", label, next);
        free(next);
        free(label);
        label = longer_label;
    }
    return label;
}

static ExitStatus apply_versus_changes(PreparedFilm *versus, const PreparedFilm *original,
                                       ReplayCache *replays, FilmPurpose purpose,
                                       const ArgumentList *changes, Report *report) {
    EACH (change, *changes) {
        const bool is_setting = shot_variation_is_setting(*change);
        if (!is_setting && !shot_check_preset_name(*change, report))
            return STATUS_USAGE;
        if (!shot_add_variation(versus->shot, *change, report))
            return is_setting ? STATUS_USAGE : STATUS_FAILED;
    }
    if (!compile_film(versus, replays, purpose, /*shows_notes=*/false, report))
        return STATUS_USAGE;
    const Timeline *original_timeline = &original->prepared_shot.timeline;
    const Timeline *versus_timeline = &versus->prepared_shot.timeline;
    const char *timing_key = timeline_timing_difference(original_timeline, versus_timeline);
    if (timing_key) {
        rt_fail(report,
                "it changes \"%s\", and both films must show the same instants in the same frames; "
                "give that with --preset or --set",
                timing_key);
        return STATUS_USAGE;
    }
    if (have_same_settings(original_timeline, versus_timeline))
        rt_warn(report, "--vs changes no setting, so both films are the same");
    free(versus->label);
    versus->label = label_of_changes(changes);
    return STATUS_OK;
}

ExitStatus prepared_film_make_versus(PreparedFilm *versus, const PreparedFilm *original,
                                     ReplayCache *replays, FilmPurpose purpose,
                                     const Arguments *arguments, Report *report) {
    ExitStatus status = prepared_film_read_shot(versus, original->shot->path, arguments, report);
    if (status != STATUS_OK)
        return status;
    status = apply_versus_changes(versus, original, replays, purpose, &arguments->versus_changes,
                                  report);
    if (status != STATUS_OK) {
        rt_fail_in(report, "--vs");
        prepared_film_free(versus);
    }
    return status;
}

void prepared_film_free(PreparedFilm *film) {
    prepared_shot_free(&film->prepared_shot);
    shot_destroy(film->shot);
    free(film->label);
    *film = (PreparedFilm){0};
}
