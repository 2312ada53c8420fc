// `retake direct`: has the director, Retake's automatic editor, cut a film, and saves it as a
// shot file.
#include "cli/context.h"
#include "director/director.h"
#include "shot/shot_file.h"

// Returns a new reference to the value of a shot's "replay": one path, or a list of several.
static json_t *replay_paths_json(const StringList *paths) {
    if (paths->count == 1)
        return json_string_nocheck(paths->items[0]);
    json_t *list = json_array();
    EACH (path, *paths)
        json_array_append_new(list, json_string_nocheck(*path));
    return list;
}

static bool write_shot_file(const json_t *directed_shot, const StringList *replay_paths,
                            const char *path, Report *report) {
    // These two keys are set first so that they come first in the file.
    json_t *file = json_pack("{sOso}", "description", json_object_get(directed_shot, "description"),
                             "replay", replay_paths_json(replay_paths));
    json_object_update_missing_new(file, json_deep_copy(directed_shot));
    // With no shot file to start from, relative paths start in the working folder.
    shot_make_paths_absolute(file, "", NULL);
    const bool ok = shot_write(file, (ShotDestination){.path = path}, report);
    json_decref(file);
    return ok;
}

static ExitStatus direct_and_save(CommandContext *context, const Arguments *arguments,
                                  Report *report) {
    json_t *directed_shot;
    const ExitStatus status = context_run_director(context, arguments, &directed_shot, report);
    if (status != STATUS_OK)
        return status;
    const bool ok = write_shot_file(directed_shot, &context->replays.default_paths,
                                    arguments->output_path, report);
    if (ok && !arguments->is_quiet)
        director_explain(directed_shot, &(Report){.listener = print_note_to_stdout});
    json_decref(directed_shot);
    return ok ? STATUS_OK : STATUS_FAILED;
}

static ExitStatus run_direct(const Arguments *arguments, Report *report) {
    CommandContext context;
    ExitStatus status = context_read_shot(&context, arguments, report);
    if (status != STATUS_OK)
        return status;
    status = direct_and_save(&context, arguments, report);
    context_free(&context);
    return status;
}

const Command direct_command = {
    .name = "direct",
    .usage = "REPLAY... -o SHOT.json",
    .summary = "Cuts a film by itself, and writes it as a shot",
    .option_groups =
        OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED | OPTIONS_SHOT | OPTIONS_DIRECTOR,
    .output_extension = ".json",
    .run = run_direct,
};
