// A shot from the command line, laid over its replays; and the second one that --vs makes of it.
#pragma once

#include "camera/prepared_shot.h"
#include "cli/cli.h"

typedef struct {
    Shot *shot;
    PreparedShot prepared_shot;
    char *label;
    bool has_fallback_camera; // for a camera, which neither the replay nor the shot has
} PreparedFilm;

// Reads the shot file, which may be NULL, and adds the presets and settings.
ExitStatus prepared_film_read_shot(PreparedFilm *filming, const char *shot_path,
                                   const Arguments *arguments, Report *report);
// One who `measures` has no use for a stand-in, so it need have nothing to aim at.
ExitStatus prepared_film_compile(PreparedFilm *filming, ReplayCache *reels, bool measures,
                                 Report *report);
// Reads and prepares the second film.
ExitStatus prepared_film_make_versus(PreparedFilm *second, const PreparedFilm *first,
                                     ReplayCache *reels, bool measures, const Arguments *arguments,
                                     Report *report);
void prepared_film_free(PreparedFilm *filming);
