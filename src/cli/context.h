// Loads what a command works on, as its command line describes it: the shot, the replays and the
// export job. A shot is the JSON description of a film. The default replays are those that a clip
// plays unless it names its own. A take is a replay in Retake's own format. Every replay is
// opened as one.
#pragma once

#include "cli/prepared_film.h"
#include "export/export.h"
#include "import/import.h"

// It points into itself, so it must not be moved.
typedef struct {
    PreparedFilm films[2]; // the second is for --vs
    size_t film_count;     // how many of them are compiled
    ReplayCache replays;
    Take *take;    // set by context_open_take
    ExportJob job; // set by context_prepare_job
} CommandContext;

// Each of the next four functions fills `context`. `arguments` and `report` must outlive it.

// Reads the shot, and lists the replays in `replays.default_paths`. There must be at least one.
ExitStatus context_read_shot(CommandContext *context, const Arguments *arguments, Report *report);
// Like context_read_shot, but there need be no default replay if every clip names its own.
ExitStatus context_read_multi_replay_shot(CommandContext *context, const Arguments *arguments,
                                          Report *report);
// Reads the shot, opens the default replays as `take`, and obeys --save-mapping.
ExitStatus context_open_take(CommandContext *context, const Arguments *arguments, Report *report);
// Reads the shot, has the director cut it for --auto, compiles the films, and fills `job`.
ExitStatus context_prepare_job(CommandContext *context, FilmPurpose purpose,
                               const Arguments *arguments, Report *report);
void context_free(CommandContext *context);

// Has the director cut a film from the shot that was read. Release `directed_shot`, which is NULL
// on failure, with json_decref.
ExitStatus context_run_director(CommandContext *context, const Arguments *arguments,
                                json_t **directed_shot, Report *report);
// Obeys --save-mapping, if it was given. The replays must have been imported.
bool context_save_mapping(const CommandContext *context, const Arguments *arguments,
                          Report *report);
