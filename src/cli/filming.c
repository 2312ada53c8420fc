#include "cli/filming.h"

#include "base/choice.h"
#include "base/file.h"

Status filming_read(Filming *filming, const char *shot_path, const Arguments *arguments,
                    Report *report) {
    Shot *shot = filming->shot = shot_create();
    EACH (input, arguments->inputs)
        shot->has_given_replay |= !shot_path || strcmp(*input, shot_path) != 0;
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
            rt_fail_in(report, "--%s", override->option);
            return STATUS_USAGE;
        }
    }
    return STATUS_DONE;
}

static bool describes_camera(const json_t *merged) {
    const json_t *camera = json_object_get(merged, "camera");
    return json_object_size(camera) > (json_object_get(camera, "subject") != NULL);
}

static bool clip_lacks_camera(const Shot *shot, size_t clip, const Take *take) {
    json_t *merged = shot_merge_clip(shot, clip);
    RecordedCamera recorded = rt_recorded_camera(
        take, rt_camera_of(take, json_string_value(rt_json_get_path(merged, "camera.subject"))));
    bool lacks = recorded.unshaken < 0 && recorded.shaken < 0 && !describes_camera(merged);
    json_decref(merged);
    return lacks;
}

// Whether every clip does; and if so, whether there is not even an entity for a stand-in to follow.
static bool lacks_camera(const Shot *shot, Reels *reels, bool *is_empty) {
    bool lacks = true;
    for (size_t clip = 0; lacks && clip < shot_clip_count(shot); clip++) {
        Paths own = shot_clip_replays(shot, clip);
        const Reel *reel = reels_open(reels, &own);
        paths_free(&own);
        lacks = reel && clip_lacks_camera(shot, clip, reel->take);
        *is_empty |= lacks && reel->scene->bodies.count == 1;
    }
    return lacks;
}

static char *label_of(const Filming *filming) {
    const Crew *crew = camera_crew(filming->shoot.setups[0].camera);
    char type[32];
    rt_choice_name(CAMERA_TYPE_NAMES, crew->settings.type, type, sizeof type);
    if (filming->shot->path)
        return rt_copy_text(rt_base_name(filming->shot->path));
    bool is_changed =
        describes_camera(crew->clip->json) || json_object_get(crew->clip->json, "shake");
    return crew->settings.type == CAMERA_GAME && !is_changed ? rt_copy_text("as recorded")
                                                             : rt_format("%s camera", type);
}

static void pass_warnings(void *report, NoteKind kind, const char *text) {
    if (kind == NOTE_WARNING)
        rt_warn(report, "%s", text);
}

static bool lay_out(Filming *filming, Reels *reels, bool measures, bool is_quiet, Report *report) {
    Shot *shot = filming->shot;
    bool is_empty = false;
    filming->has_stand_in = lacks_camera(shot, reels, &is_empty);
    bool is_ignored = filming->has_stand_in && measures;
    if (is_ignored && is_empty)
        shot_vary(shot, "camera={\"type\":\"fixed\",\"pos\":[0,0,0],\"rot\":[0,0,0,1]}", report);
    Report hushed = {.listener = pass_warnings, .user = report},
           *own = is_quiet || is_ignored ? &hushed : report;
    bool prepared = shoot_prepare(&filming->shoot, reels, shot, own);
    filming->label = !prepared ? NULL : is_ignored ? rt_copy_text("no camera") : label_of(filming);
    return prepared || (*hushed.message && rt_fail(report, "%s", hushed.message));
}

// With no shot file, a setting that does not suit the replay came from the command line.
Status filming_prepare(Filming *filming, Reels *reels, bool measures, Report *report) {
    return lay_out(filming, reels, measures, false, report) ? STATUS_DONE
           : filming->shot->path                            ? STATUS_FAILED
                                                            : STATUS_USAGE;
}

static bool has_same_settings(const Timeline *a, const Timeline *b) {
    for (size_t i = 0; i < a->clips.count; i++) {
        if (!json_equal(a->clips.items[i].json, b->clips.items[i].json))
            return false;
    }
    return true;
}

// A label goes into films and reports that are shared, so it has none of a file's folders.
static char *label_of_change(const char *change) {
    const char *value = shot_is_setting(change) ? strchr(change, '=') + 1 : change;
    return rt_format("%.*s%s", (int)(value - change), change,
                     rt_is_file(value) ? rt_base_name(value) : value);
}

static Status vary(Filming *second, const Filming *first, Reels *reels, bool measures,
                   const Arguments *arguments, Report *report) {
    EACH (change, arguments->versus) {
        if (!shot_is_setting(*change) && !shot_check_preset_name(*change, report))
            return STATUS_USAGE;
        if (!shot_vary(second->shot, *change, report))
            return shot_is_setting(*change) ? STATUS_USAGE : STATUS_FAILED;
    }
    if (!lay_out(second, reels, measures, true, report))
        return STATUS_USAGE;
    const char *key = timeline_mismatch(&first->shoot.timeline, &second->shoot.timeline);
    if (key) {
        rt_fail(report,
                "it changes \"%s\", and both films must show the same instants in the same frames; "
                "give that with --preset or --set",
                key);
        return STATUS_USAGE;
    }
    if (has_same_settings(&first->shoot.timeline, &second->shoot.timeline))
        rt_warn(report, "--vs changes no setting, so both films are the same");
    EACH (change, arguments->versus) {
        char *name = label_of_change(*change);
        char *label = change == arguments->versus.items ? rt_copy_text(name)
                                                        : rt_format("%s, %s", second->label, name);
        free(name);
        free(second->label);
        second->label = label;
    }
    return STATUS_DONE;
}

Status filming_vary(Filming *second, const Filming *first, Reels *reels, bool measures,
                    const Arguments *arguments, Report *report) {
    Status status = filming_read(second, first->shot->path, arguments, report);
    if (status == STATUS_DONE &&
        (status = vary(second, first, reels, measures, arguments, report)) != STATUS_DONE)
        rt_fail_in(report, "--vs");
    return status;
}

void filming_free(Filming *filming) {
    shoot_free(&filming->shoot);
    shot_destroy(filming->shot);
    free(filming->label);
}
