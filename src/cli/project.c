#include "cli/project.h"

#include <inttypes.h>
#include <string.h>

#include "base/output.h"
#include "base/places.h"
#include "shot/references.h"

// Sounds and the like are read late, perhaps after an output has been written.
static void list_named_inputs(const Shot *shot) {
    for (size_t clip = 0; clip < shot_clip_count(shot); clip++) {
        Paths replays = shot_clip_replays(shot, clip);
        EACH (path, replays)
            rt_inputs_add(*path);
        paths_free(&replays);
        json_t *merged = shot_merge_clip(shot, clip);
        references_add_inputs(merged);
        json_decref(merged);
    }
}

// Writing would be refused anyway. This says so before the work is done, as wrong usage.
static Status check_inputs_spared(const Arguments *arguments, Report *report) {
    const char *const outputs[] = {arguments->output, arguments->sheet, arguments->depth,
                                   arguments->saved_mapping};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i] && !rt_check_not_input(outputs[i], report))
            return STATUS_USAGE;
    }
    return STATUS_DONE;
}

static bool each_clip_names_replay(const Shot *shot) {
    for (size_t clip = 0; clip < shot_clip_count(shot); clip++) {
        if (!json_object_get(json_array_get(shot->clips, clip), "replay"))
            return false;
    }
    return true;
}

static Status read_shot(Project *project, const Arguments *arguments, bool films, Report *report) {
    Paths *usual = &project->reels.usual;
    const char *shot_path = arguments->shot;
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
        references_allow_folder(shot_path);
    EACH (replay, *usual)
        rt_allow_for_shot(*replay);
    project->reels.report = report;
    project->reels.import.stk_folders = (const char *const *)arguments->stk_folders.items;
    Status status = filming_read(project->films, shot_path, arguments, report);
    if (status != STATUS_DONE)
        return status;
    references_allow(project->films->shot->overrides);
    reels_map(&project->reels, shot_mapping(project->films->shot));
    if (!usual->count) {
        EACH (replay, project->films->shot->replays)
            PUSH(*usual, rt_copy_text(*replay));
    }
    if (!usual->count && !(films && each_clip_names_replay(project->films->shot))) {
        rt_fail(report, "%s is a shot that names no \"replay\"; give one on the command line",
                shot_path);
        return STATUS_USAGE;
    }
    if (arguments->saved_mapping)
        project->reels.import.understood = json_deep_copy(project->reels.mapping);
    EACH (replay, *usual)
        rt_inputs_add(*replay);
    list_named_inputs(project->films->shot);
    return check_inputs_spared(arguments, report);
}

Status project_read_shot(Project *project, const Arguments *arguments, Report *report) {
    return read_shot(project, arguments, false, report);
}

Status project_read_film(Project *project, const Arguments *arguments, Report *report) {
    return read_shot(project, arguments, true, report);
}

Status project_open_take(Project *project, const Arguments *arguments, Report *report) {
    Status status = project_read_shot(project, arguments, report);
    if (status != STATUS_DONE)
        return status;
    if (arguments->output && !rt_output_check(arguments->output, report))
        return STATUS_FAILED;
    project->take = import_open(paths_of(&project->reels.usual), project->reels.usual.count,
                                &project->reels.import, report);
    status = project->take ? check_inputs_spared(arguments, report) : STATUS_FAILED;
    return status != STATUS_DONE || project_save_mapping(project, arguments, report)
               ? status
               : STATUS_FAILED;
}

static bool choose_frames(Job *job, const char *text, Report *report) {
    int64_t count = job->shoot->timeline.frame_count;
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
static bool options_suit_replay(Reel *reel, const Shot *shot, const Arguments *arguments,
                                Report *report) {
    Settings given = settings_initial();
    rt_schema_read(settings_table, shot->overrides, &given, report);
    EACH (override, arguments->overrides) {
        bool suits = true, is_from = strcmp(override->key, "from") == 0;
        double time;
        if (is_from || strcmp(override->key, "to") == 0)
            suits = events_time(&reel->events, is_from ? given.from : given.to, &time, report);
        else if (strcmp(override->option, "subject") == 0)
            suits = scene_find(reel->scene, override->value, report) >= 0;
        if (!suits)
            return rt_fail_in(report, "--%s", override->option);
    }
    return true;
}

static Status prepare_films(Project *project, const Arguments *arguments, Report *report) {
    Filming *films = project->films;
    project->film_count = arguments->versus.count ? 2 : 1;
    Status status = filming_prepare(&films[0], &project->reels, project->measures, report);
    if (status != STATUS_DONE || project->film_count == 1)
        return status;
    status =
        filming_vary(&films[1], &films[0], &project->reels, project->measures, arguments, report);
    if (status == STATUS_DONE)
        list_named_inputs(films[1].shot);
    return status;
}

static Status open_reel(Project *project, const Arguments *arguments, bool is_needed,
                        Report *report) {
    if ((arguments->output && !rt_output_check(arguments->output, report)) ||
        (arguments->sheet && !rt_output_check(arguments->sheet, report)))
        return STATUS_FAILED;
    Reel *usual = is_needed ? reels_open(&project->reels, NULL) : NULL;
    return !is_needed                                                            ? STATUS_DONE
           : !usual                                                              ? STATUS_FAILED
           : options_suit_replay(usual, project->films->shot, arguments, report) ? STATUS_DONE
                                                                                 : STATUS_USAGE;
}

Status project_direct(Project *project, const Arguments *arguments, json_t **directed,
                      Report *report) {
    Status status = open_reel(project, arguments, true, report);
    if (status == STATUS_DONE &&
        !(*directed = direct(project->films->shot, &project->reels, report)))
        status = project->films->shot->path ? STATUS_FAILED : STATUS_USAGE;
    return status;
}

static Status hand_to_director(Project *project, const Arguments *arguments, Report *report) {
    if (arguments->versus.count) {
        rt_fail(report,
                "--vs compares settings on one edit; write that with `retake direct` first");
        return STATUS_USAGE;
    }
    json_t *directed = NULL;
    Status status = project_direct(project, arguments, &directed, report);
    if (status != STATUS_DONE)
        return status;
    director_explain(directed, report);
    shot_destroy(project->films->shot);
    project->films->shot = shot_create();
    status = shot_load_json(project->films->shot, directed, report) ? STATUS_DONE : STATUS_FAILED;
    json_decref(directed);
    return status;
}

Status project_prepare_job(Project *project, const Arguments *arguments, Report *report) {
    Status status = read_shot(project, arguments, !arguments->is_automatic, report);
    if (status == STATUS_DONE)
        status = arguments->is_automatic
                     ? hand_to_director(project, arguments, report)
                     : open_reel(project, arguments, !each_clip_names_replay(project->films->shot),
                                 report);
    if (status == STATUS_DONE)
        status = prepare_films(project, arguments, report);
    if (status == STATUS_DONE)
        status = check_inputs_spared(arguments, report);
    if (status != STATUS_DONE)
        return status;
    const Filming *films = project->films;
    project->job = (Job){&films[0].shoot,
                         arguments->output,
                         .should_stop = interrupt_wanted,
                         .versus = project->film_count > 1 ? &films[1].shoot : NULL,
                         {films[0].label, films[1].label}};
    return choose_frames(&project->job, arguments->frames, report) ? STATUS_DONE : STATUS_USAGE;
}

void project_close(Project *project) {
    filming_free(&project->films[0]);
    filming_free(&project->films[1]);
    reels_free(&project->reels);
    json_decref(project->reels.import.understood);
    rt_take_close(project->take);
}
