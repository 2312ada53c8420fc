#include "cli/project.h"
#include "shot/shot_file.h"

static bool write_shot(const Project *project, json_t *directed, const char *path, Report *report) {
    json_t *replays = json_array();
    EACH (replay, project->reels.usual)
        json_array_append_new(replays, json_string_nocheck(*replay));
    json_t *file =
        json_pack("{sOsO}", "description", json_object_get(directed, "description"), "replay",
                  json_array_size(replays) > 1 ? replays : json_array_get(replays, 0));
    json_object_update_missing_new(file, json_deep_copy(directed));
    shot_anchor(file, "", NULL);
    bool written = shot_write(file, (ShotFile){.path = path}, report);
    json_decref(file);
    json_decref(replays);
    return written;
}

static void print_line(void *unused, NoteKind kind, const char *text) {
    (void)unused, (void)kind;
    puts(text);
}

static Status run(const Arguments *arguments, Report *report) {
    Project project = {0};
    json_t *directed = NULL;
    Status status = project_read_shot(&project, arguments, report);
    if (status == STATUS_DONE)
        status = project_direct(&project, arguments, &directed, report);
    if (status == STATUS_DONE && !write_shot(&project, directed, arguments->output, report))
        status = STATUS_FAILED;
    if (status == STATUS_DONE && !arguments->quiet)
        director_explain(directed, &(Report){.listener = print_line});
    json_decref(directed);
    project_close(&project);
    return status;
}

const Command direct_command = {"direct",
                                "REPLAY... -o SHOT.json",
                                "Cuts a film by itself, and writes it as a shot",
                                TAKES_REPLAY | TAKES_OUTPUT | NEEDS_OUTPUT | TAKES_SHOT | DIRECTS,
                                ".json",
                                run};
