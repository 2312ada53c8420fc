// A shot from the command line, laid over its replays; and the second one that --vs makes of it.
#pragma once

#include "camera/shoot.h"
#include "cli/cli.h"

typedef struct {
    Shot *shot;
    Shoot shoot;
    char *label;
    bool has_stand_in; // for a camera, which neither the replay nor the shot has
} Filming;

// Reads the shot file, which may be NULL, and adds the presets and settings.
Status filming_read(Filming *filming, const char *shot_path, const Arguments *arguments,
                    Report *report);
// One who `measures` has no use for a stand-in, so it need have nothing to aim at.
Status filming_prepare(Filming *filming, Reels *reels, bool measures, Report *report);
// Reads and prepares the second film.
Status filming_vary(Filming *second, const Filming *first, Reels *reels, bool measures,
                    const Arguments *arguments, Report *report);
void filming_free(Filming *filming);
