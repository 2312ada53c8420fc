// From a command line to what a command works on.
#pragma once

#include "cli/prepared_film.h"
#include "director/director.h"
#include "export/export.h"
#include "import/import.h"

// Start with all zeroes, or with `measures`, and close it whatever happens.
typedef struct {
    bool is_measuring;     // the camera, and so has no use for a stand-in
    PreparedFilm films[2]; // the second, for --vs
    size_t film_count;
    ReplayCache replays;
    Take *take; // of the usual replay, for a command that films nothing
    ExportJob job;
} CommandContext;

// These need a usual replay. The second includes the first.
ExitStatus context_read_shot(CommandContext *project, const Arguments *arguments, Report *report);
ExitStatus context_open_take(CommandContext *project, const Arguments *arguments, Report *report);
// The same, where each clip may name its own replay instead.
ExitStatus context_read_multi_replay_shot(CommandContext *project, const Arguments *arguments,
                                          Report *report);
ExitStatus context_prepare_job(CommandContext *project, const Arguments *arguments, Report *report);
// Once its shot is read: gives the director's.
ExitStatus context_run_director(CommandContext *project, const Arguments *arguments,
                                json_t **directed, Report *report);
// Once its replays have been imported: obeys --save-mapping.
bool context_save_mapping(const CommandContext *project, const Arguments *arguments,
                          Report *report);
void context_free(CommandContext *project);
