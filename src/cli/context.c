// Divides a command's inputs into a shot and replays, opens them, and checks the options against
// them.
#include "cli/context.h"

#include <inttypes.h>
#include <string.h>

#include "director/director.h"
#include "io/allowed_paths.h"
#include "io/input_files.h"
#include "io/output.h"
#include "os/interrupt.h"
#include "shot/file_references.h"

#define DIGITS "0123456789"

// Sounds and the like are read late, perhaps after an output has been written, so they are listed
// as inputs from the start.
static void list_referenced_files_as_inputs(const Shot *shot) {
    for (size_t i = 0; i < shot_clip_count(shot); i++) {
        StringList replay_paths = shot_clip_replay_paths(shot, i);
        EACH (path, replay_paths)
            input_files_add_to_current(*path);
        string_list_free(&replay_paths);
        json_t *merged_json = shot_merge_clip(shot, i);
        file_references_add_inputs(merged_json);
        json_decref(merged_json);
    }
}

// Writing over an input would be refused anyway. This says so early, as a usage error.
static ExitStatus check_outputs_are_not_inputs(const Arguments *arguments, Report *report) {
    const char *const paths[] = {arguments->output_path, arguments->sheet_path,
                                 arguments->depth_path, arguments->saved_mapping_path};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (paths[i] && !output_check_not_input(paths[i], report))
            return STATUS_USAGE;
    }
    return STATUS_OK;
}

static bool check_outputs_are_writable(const Arguments *arguments, Report *report) {
    if (arguments->output_path && !output_check_path(arguments->output_path, report))
        return false;
    return !arguments->sheet_path || output_check_path(arguments->sheet_path, report);
}

static bool every_clip_names_replay(const Shot *shot) {
    for (size_t i = 0; i < shot_clip_count(shot); i++) {
        StringList paths = shot_clip_replay_paths(shot, i);
        const bool names_replay = paths.count > 0;
        string_list_free(&paths);
        if (!names_replay)
            return false;
    }
    return true;
}

// Appends the replays among the inputs to `replay_paths`. `shot_path` becomes the shot file's, or
// NULL if there is none.
static bool classify_inputs(const Arguments *arguments, const char **shot_path,
                            StringList *replay_paths, Report *report) {
    *shot_path = arguments->shot_path;
    EACH (input, arguments->inputs) {
        if (!shot_recognise(*input))
            PUSH(*replay_paths, rt_copy_text(*input));
        else if (*shot_path)
            return rt_fail(report, "%s and %s are both shots; give one", *shot_path, *input);
        else
            *shot_path = *input;
    }
    return true;
}

static ExitStatus read_shot(CommandContext *context, const Arguments *arguments,
                            bool allows_clip_replays, Report *report) {
    *context = (CommandContext){
        .replays = {.import_options = arguments_import_options(arguments), .report = report},
    };
    ReplayCache *replays = &context->replays;
    const char *shot_path;
    if (!classify_inputs(arguments, &shot_path, &replays->default_paths, report))
        return STATUS_USAGE;
    if (shot_path)
        file_references_allow_folder(shot_path);
    EACH (path, replays->default_paths)
        allowed_paths_add_for_shot(*path);
    const ExitStatus status =
        prepared_film_read_shot(&context->films[0], shot_path, arguments, report);
    if (status != STATUS_OK)
        return status;
    const Shot *shot = context->films[0].shot;
    file_references_allow(shot->overrides);
    replay_cache_adopt_mapping(replays, shot_import_mapping(shot));
    if (!replays->default_paths.count) {
        EACH (path, shot->replay_paths)
            PUSH(replays->default_paths, rt_copy_text(*path));
    }
    if (!replays->default_paths.count && !(allows_clip_replays && every_clip_names_replay(shot))) {
        rt_fail(report, "%s is a shot that names no \"replay\"; give one on the command line",
                shot_path ? shot_path : "this");
        return STATUS_USAGE;
    }
    if (arguments->saved_mapping_path)
        replays->import_options.resolved_mapping = json_deep_copy(replays->mapping);
    EACH (path, replays->default_paths)
        input_files_add_to_current(*path);
    list_referenced_files_as_inputs(shot);
    return check_outputs_are_not_inputs(arguments, report);
}

static ExitStatus free_on_failure(CommandContext *context, ExitStatus status) {
    if (status != STATUS_OK)
        context_free(context);
    return status;
}

ExitStatus context_read_shot(CommandContext *context, const Arguments *arguments, Report *report) {
    return free_on_failure(context,
                           read_shot(context, arguments, /*allows_clip_replays=*/false, report));
}

ExitStatus context_read_multi_replay_shot(CommandContext *context, const Arguments *arguments,
                                          Report *report) {
    return free_on_failure(context,
                           read_shot(context, arguments, /*allows_clip_replays=*/true, report));
}

static ExitStatus open_take(CommandContext *context, const Arguments *arguments, Report *report) {
    if (!check_outputs_are_writable(arguments, report))
        return STATUS_FAILED;
    const StringList *paths = &context->replays.default_paths;
    context->take = import_open_take(string_list_items(paths), paths->count,
                                     &context->replays.import_options, report);
    if (!context->take)
        return STATUS_FAILED;
    // Importing may have read more files, such as models.
    const ExitStatus status = check_outputs_are_not_inputs(arguments, report);
    if (status != STATUS_OK)
        return status;
    return context_save_mapping(context, arguments, report) ? STATUS_OK : STATUS_FAILED;
}

ExitStatus context_open_take(CommandContext *context, const Arguments *arguments, Report *report) {
    const ExitStatus status = context_read_shot(context, arguments, report);
    if (status != STATUS_OK)
        return status;
    return free_on_failure(context, open_take(context, arguments, report));
}

// `overrides` is all the overrides, decoded.
static bool check_override_suits_replay(const SettingOverride *override, const Settings *overrides,
                                        Replay *replay, Report *report) {
    double world_time;
    if (strcmp(override->key, "from") == 0)
        return event_index_resolve_time(&replay->events, overrides->from, &world_time, report);
    if (strcmp(override->key, "to") == 0)
        return event_index_resolve_time(&replay->events, overrides->to, &world_time, report);
    if (strcmp(override->option_name, "subject") == 0)
        return scene_find_body(replay->scene, override->value, report) >= 0;
    return true;
}

// The options that name an event or an entity are checked now, or a shot file would be blamed for
// them later.
static ExitStatus open_default_replay(CommandContext *context, const Arguments *arguments,
                                      Report *report) {
    Replay *replay = replay_cache_open(&context->replays, NULL); // NULL is the default paths
    if (!replay)
        return STATUS_FAILED;
    const Settings overrides = settings_from_json(context->films[0].shot->overrides);
    EACH (override, arguments->overrides) {
        if (!check_override_suits_replay(override, &overrides, replay, report)) {
            rt_fail_in(report, "--%s", override->option_name);
            return STATUS_USAGE;
        }
    }
    return STATUS_OK;
}

ExitStatus context_run_director(CommandContext *context, const Arguments *arguments,
                                json_t **directed_shot, Report *report) {
    *directed_shot = NULL;
    if (!check_outputs_are_writable(arguments, report))
        return STATUS_FAILED;
    const ExitStatus status = open_default_replay(context, arguments, report);
    if (status != STATUS_OK)
        return status;
    Shot *shot = context->films[0].shot;
    *directed_shot = director_create_shot(shot, &context->replays, report);
    if (*directed_shot)
        return STATUS_OK;
    // With no shot file, a setting that the director refuses came from the command line.
    return shot->path ? STATUS_FAILED : STATUS_USAGE;
}

static ExitStatus replace_with_directed_shot(CommandContext *context, const Arguments *arguments,
                                             Report *report) {
    if (arguments->versus_changes.count) {
        rt_fail(report,
                "--vs compares settings on one edit; write that with `retake direct` first");
        return STATUS_USAGE;
    }
    json_t *directed_shot;
    const ExitStatus status = context_run_director(context, arguments, &directed_shot, report);
    if (status != STATUS_OK)
        return status;
    director_explain(directed_shot, report);
    PreparedFilm *film = &context->films[0];
    shot_destroy(film->shot);
    film->shot = shot_create();
    const bool ok = shot_add_json(film->shot, directed_shot, report);
    json_decref(directed_shot);
    return ok ? STATUS_OK : STATUS_FAILED;
}

// Opens the default replay if any clip needs it. For --auto, also replaces the shot.
static ExitStatus open_replay_or_direct(CommandContext *context, const Arguments *arguments,
                                        Report *report) {
    if (arguments->uses_director)
        return replace_with_directed_shot(context, arguments, report);
    if (!check_outputs_are_writable(arguments, report))
        return STATUS_FAILED;
    if (every_clip_names_replay(context->films[0].shot))
        return STATUS_OK;
    return open_default_replay(context, arguments, report);
}

static ExitStatus compile_films(CommandContext *context, FilmPurpose purpose,
                                const Arguments *arguments, Report *report) {
    PreparedFilm *films = context->films;
    ExitStatus status = prepared_film_compile(&films[0], &context->replays, purpose, report);
    if (status != STATUS_OK)
        return status;
    context->film_count = 1;
    if (!arguments->versus_changes.count)
        return STATUS_OK;
    status = prepared_film_make_versus(&films[1], &films[0], &context->replays, purpose, arguments,
                                       report);
    if (status != STATUS_OK)
        return status;
    context->film_count = 2;
    list_referenced_files_as_inputs(films[1].shot);
    return STATUS_OK;
}

// Reads the A or A-B of --frames into `job`.
static bool parse_frame_range(const char *text, ExportJob *job, Report *report) {
    const size_t first_length = strspn(text, DIGITS);
    // A lone number is both the first frame and the last.
    const char *last_text = text[first_length] == '-' ? text + first_length + 1 : text;
    const bool is_last_a_number = *last_text && strspn(last_text, DIGITS) == strlen(last_text);
    if (first_length == 0 || !is_last_a_number)
        return rt_fail(report, "--frames: expected a number or a range such as 10-20, not \"%s\"",
                       text);
    job->first_frame = strtoll(text, NULL, 10);
    job->last_frame = strtoll(last_text, NULL, 10);
    if (job->first_frame > job->last_frame)
        return rt_fail(report, "--frames: the range %s runs backwards", text);
    const int64_t frame_count = job->shot->timeline.frame_count;
    if (job->last_frame >= frame_count)
        return rt_fail(report, "--frames: %s is outside the film, whose frames are 0 to %" PRId64,
                       text, frame_count - 1);
    return true;
}

static ExitStatus fill_job(CommandContext *context, const Arguments *arguments, Report *report) {
    const PreparedFilm *films = context->films;
    context->job = (ExportJob){
        .shot = &films[0].prepared_shot,
        .versus_shot = context->film_count > 1 ? &films[1].prepared_shot : NULL,
        .labels = {films[0].label, films[1].label},
        .source_shots = {films[0].shot, films[1].shot},
        .replay_cache = &context->replays,
        .path = arguments->output_path,
        .last_frame = films[0].prepared_shot.timeline.frame_count - 1,
        .should_stop = os_interrupt_is_pending,
    };
    if (arguments->frame_range && !parse_frame_range(arguments->frame_range, &context->job, report))
        return STATUS_USAGE;
    return STATUS_OK;
}

ExitStatus context_prepare_job(CommandContext *context, FilmPurpose purpose,
                               const Arguments *arguments, Report *report) {
    ExitStatus status = read_shot(context, arguments, !arguments->uses_director, report);
    if (status == STATUS_OK)
        status = open_replay_or_direct(context, arguments, report);
    if (status == STATUS_OK)
        status = compile_films(context, purpose, arguments, report);
    if (status == STATUS_OK)
        status = check_outputs_are_not_inputs(arguments, report);
    if (status == STATUS_OK)
        status = fill_job(context, arguments, report);
    return free_on_failure(context, status);
}

void context_free(CommandContext *context) {
    for (size_t i = 0; i < COUNT_OF(context->films); i++)
        prepared_film_free(&context->films[i]);
    json_decref(context->replays.import_options.resolved_mapping);
    replay_cache_free(&context->replays);
    rt_take_destroy(context->take);
    *context = (CommandContext){0};
}
