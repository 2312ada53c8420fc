#include "cli/context.h"

#include <inttypes.h>
#include <string.h>

#include "io/allowed_paths.h"
#include "io/output.h"
#include "shot/file_references.h"

// Sounds and the like are read late, perhaps after an output has been written.
static void list_named_inputs(const Shot *shot) {
    for (size_t clip = 0; clip < shot_clip_count(shot); clip++) {
        StringList replays = shot_clip_replay_paths(shot, clip);
        EACH (path, replays)
            input_files_add_to_current(*path);
        string_list_free(&replays);
        json_t *merged = shot_merge_clip(shot, clip);
        file_references_add_inputs(merged);
        json_decref(merged);
    }
}

// Writing would be refused anyway. This says so before the work is done, as wrong usage.
static ExitStatus check_inputs_spared(const Arguments *arguments, Report *report) {
    const char *const outputs[] = {arguments->output_path, arguments->sheet_path,
                                   arguments->depth_path, arguments->saved_mapping_path};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i] && !output_check_not_input(outputs[i], report))
            return STATUS_USAGE;
    }
    return STATUS_OK;
}

static bool each_clip_names_replay(const Shot *shot) {
    for (size_t clip = 0; clip < shot_clip_count(shot); clip++) {
        if (!json_object_get(json_array_get(shot->clips, clip), "replay"))
            return false;
    }
    return true;
}

static ExitStatus read_shot(CommandContext *project, const Arguments *arguments, bool films,
                            Report *report) {
    StringList *usual = &project->replays.default_paths;
    const char *shot_path = arguments->shot_path;
    EACH (input, arguments->inputs) {
        if (!shot_recognise(*input)) {
            PUSH(*usual, rt_copy_text(*input));
        } else if (shot_path) {
            rt_fail(report, "%s and %s are both shots; give one", shot_path, *input);
            return STATUS_USAGE;
        } else {
            shot_path = *input;
        }
    }
    if (shot_path)
        file_references_allow_folder(shot_path);
    EACH (replay, *usual)
        allowed_paths_add_for_shot(*replay);
    project->replays.report = report;
    project->replays.import_options.stk_folders = (const char *const *)arguments->stk_folders.items;
    ExitStatus status = prepared_film_read_shot(project->films, shot_path, arguments, report);
    if (status != STATUS_OK)
        return status;
    file_references_allow(project->films->shot->overrides);
    replay_cache_adopt_mapping(&project->replays, shot_import_mapping(project->films->shot));
    if (!usual->count) {
        EACH (replay, project->films->shot->replay_paths)
            PUSH(*usual, rt_copy_text(*replay));
    }
    if (!usual->count && !(films && each_clip_names_replay(project->films->shot))) {
        rt_fail(report, "%s is a shot that names no \"replay\"; give one on the command line",
                shot_path);
        return STATUS_USAGE;
    }
    if (arguments->saved_mapping_path)
        project->replays.import_options.resolved_mapping = json_deep_copy(project->replays.mapping);
    EACH (replay, *usual)
        input_files_add_to_current(*replay);
    list_named_inputs(project->films->shot);
    return check_inputs_spared(arguments, report);
}

ExitStatus context_read_shot(CommandContext *project, const Arguments *arguments, Report *report) {
    return read_shot(project, arguments, false, report);
}

ExitStatus context_read_multi_replay_shot(CommandContext *project, const Arguments *arguments,
                                          Report *report) {
    return read_shot(project, arguments, true, report);
}

ExitStatus context_open_take(CommandContext *project, const Arguments *arguments, Report *report) {
    ExitStatus status = context_read_shot(project, arguments, report);
    if (status != STATUS_OK)
        return status;
    if (arguments->output_path && !output_check_path(arguments->output_path, report))
        return STATUS_FAILED;
    project->take = import_open_take(string_list_items(&project->replays.default_paths),
                                     project->replays.default_paths.count,
                                     &project->replays.import_options, report);
    status = project->take ? check_inputs_spared(arguments, report) : STATUS_FAILED;
    return status != STATUS_OK || context_save_mapping(project, arguments, report) ? status
                                                                                   : STATUS_FAILED;
}

static bool choose_frames(ExportJob *job, const char *text, Report *report) {
    int64_t count = job->shot->timeline.frame_count;
    job->last_frame = count - 1;
    if (!text)
        return true;
    static const char digits[] = "0123456789";
    const char *dash = text + strspn(text, digits), *last = *dash == '-' ? dash + 1 : text;
    if (dash == text || !*last || last[strspn(last, digits)])
        return rt_fail(report, "--frames: expected a number or a range such as 10-20, not \"%s\"",
                       text);
    job->first_frame = strtoll(text, NULL, 10);
    job->last_frame = strtoll(last, NULL, 10);
    if (job->first_frame > job->last_frame)
        return rt_fail(report, "--frames: the range %s runs backwards", text);
    return job->last_frame < count ||
           rt_fail(report, "--frames: %s is outside the film, whose frames are 0 to %" PRId64, text,
                   count - 1);
}

// Checked by themselves, so that a shot file is not blamed for them.
static bool options_suit_replay(Replay *reel, const Shot *shot, const Arguments *arguments,
                                Report *report) {
    Settings given = settings_defaults();
    settings_read_json(shot_settings, shot->overrides, &given, report);
    EACH (override, arguments->overrides) {
        bool suits = true, is_from = strcmp(override->key, "from") == 0;
        double time;
        if (is_from || strcmp(override->key, "to") == 0)
            suits = event_index_resolve_time(&reel->events, is_from ? given.from : given.to, &time,
                                             report);
        else if (strcmp(override->option_name, "subject") == 0)
            suits = scene_find_body(reel->scene, override->value, report) >= 0;
        if (!suits)
            return rt_fail_in(report, "--%s", override->option_name);
    }
    return true;
}

static ExitStatus prepare_films(CommandContext *project, const Arguments *arguments,
                                Report *report) {
    PreparedFilm *films = project->films;
    project->film_count = arguments->versus_changes.count ? 2 : 1;
    ExitStatus status =
        prepared_film_compile(&films[0], &project->replays, project->is_measuring, report);
    if (status != STATUS_OK || project->film_count == 1)
        return status;
    status = prepared_film_make_versus(&films[1], &films[0], &project->replays,
                                       project->is_measuring, arguments, report);
    if (status == STATUS_OK)
        list_named_inputs(films[1].shot);
    return status;
}

static ExitStatus open_reel(CommandContext *project, const Arguments *arguments, bool is_needed,
                            Report *report) {
    if ((arguments->output_path && !output_check_path(arguments->output_path, report)) ||
        (arguments->sheet_path && !output_check_path(arguments->sheet_path, report)))
        return STATUS_FAILED;
    Replay *usual = is_needed ? replay_cache_open(&project->replays, NULL) : NULL;
    return !is_needed                                                            ? STATUS_OK
           : !usual                                                              ? STATUS_FAILED
           : options_suit_replay(usual, project->films->shot, arguments, report) ? STATUS_OK
                                                                                 : STATUS_USAGE;
}

ExitStatus context_run_director(CommandContext *project, const Arguments *arguments,
                                json_t **directed, Report *report) {
    ExitStatus status = open_reel(project, arguments, true, report);
    if (status == STATUS_OK &&
        !(*directed = director_create_shot(project->films->shot, &project->replays, report)))
        status = project->films->shot->path ? STATUS_FAILED : STATUS_USAGE;
    return status;
}

static ExitStatus hand_to_director(CommandContext *project, const Arguments *arguments,
                                   Report *report) {
    if (arguments->versus_changes.count) {
        rt_fail(report,
                "--vs compares settings on one edit; write that with `retake direct` first");
        return STATUS_USAGE;
    }
    json_t *directed = NULL;
    ExitStatus status = context_run_director(project, arguments, &directed, report);
    if (status != STATUS_OK)
        return status;
    director_explain(directed, report);
    shot_destroy(project->films->shot);
    project->films->shot = shot_create();
    status = shot_load_json(project->films->shot, directed, report) ? STATUS_OK : STATUS_FAILED;
    json_decref(directed);
    return status;
}

ExitStatus context_prepare_job(CommandContext *project, const Arguments *arguments,
                               Report *report) {
    ExitStatus status = read_shot(project, arguments, !arguments->uses_director, report);
    if (status == STATUS_OK)
        status = arguments->uses_director
                     ? hand_to_director(project, arguments, report)
                     : open_reel(project, arguments, !each_clip_names_replay(project->films->shot),
                                 report);
    if (status == STATUS_OK)
        status = prepare_films(project, arguments, report);
    if (status == STATUS_OK)
        status = check_inputs_spared(arguments, report);
    if (status != STATUS_OK)
        return status;
    const PreparedFilm *films = project->films;
    project->job =
        (ExportJob){&films[0].prepared_shot,
                    arguments->output_path,
                    .should_stop = os_interrupt_is_pending,
                    .versus_shot = project->film_count > 1 ? &films[1].prepared_shot : NULL,
                    {films[0].label, films[1].label}};
    return choose_frames(&project->job, arguments->frame_range, report) ? STATUS_OK : STATUS_USAGE;
}

void context_free(CommandContext *project) {
    prepared_film_free(&project->films[0]);
    prepared_film_free(&project->films[1]);
    replay_cache_free(&project->replays);
    json_decref(project->replays.import_options.resolved_mapping);
    rt_take_destroy(project->take);
}
