#include "cli/context.h"
#include "shot/shot_file.h"

static bool write_shot(const CommandContext *project, json_t *directed, const char *path,
                       Report *report) {
    json_t *replays = json_array();
    EACH (replay, project->replays.default_paths)
        json_array_append_new(replays, json_string_nocheck(*replay));
    json_t *file =
        json_pack("{sOsO}", "description", json_object_get(directed, "description"), "replay",
                  json_array_size(replays) > 1 ? replays : json_array_get(replays, 0));
    json_object_update_missing_new(file, json_deep_copy(directed));
    shot_make_paths_absolute(file, "", NULL);
    bool written = shot_write(file, (ShotDestination){.path = path}, report);
    json_decref(file);
    json_decref(replays);
    return written;
}

static void print_line(void *unused, NoteKind kind, const char *text) {
    (void)unused, (void)kind;
    puts(text);
}

static ExitStatus run(const Arguments *arguments, Report *report) {
    CommandContext project = {0};
    json_t *directed = NULL;
    ExitStatus status = context_read_shot(&project, arguments, report);
    if (status == STATUS_OK)
        status = context_run_director(&project, arguments, &directed, report);
    if (status == STATUS_OK && !write_shot(&project, directed, arguments->output_path, report))
        status = STATUS_FAILED;
    if (status == STATUS_OK && !arguments->is_quiet)
        director_explain(directed, &(Report){.listener = print_line});
    json_decref(directed);
    context_free(&project);
    return status;
}

const Command direct_command = {"direct",
                                "REPLAY... -o SHOT.json",
                                "Cuts a film by itself, and writes it as a shot",
                                OPTIONS_REPLAY | OPTIONS_OUTPUT | OPTIONS_OUTPUT_REQUIRED |
                                    OPTIONS_SHOT | OPTIONS_DIRECTOR,
                                ".json",
                                run};
