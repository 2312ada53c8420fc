// A film as the command line describes it: a shot with its presets and overrides, and that shot
// prepared for its replays. --vs makes a second film from the first.
#pragma once

#include "camera/prepared_shot.h"
#include "cli/cli.h"

// When neither the replay nor the shot has a camera, Retake supplies a fallback. An export films
// with it. A review ignores it, and so also accepts a replay with no entity for it to aim at.
typedef enum { FILM_FOR_EXPORT, FILM_FOR_REVIEW } FilmPurpose;

typedef struct {
    Shot *shot;
    // prepared_film_compile sets these.
    PreparedShot prepared_shot;
    char *label; // names the film in a review, or beside another film
    bool has_fallback_camera;
} PreparedFilm;

// Fills `film` with a shot: the shot file, if `shot_path` is not NULL, under the command line's
// presets and overrides.
ExitStatus prepared_film_read_shot(PreparedFilm *film, const char *shot_path,
                                   const Arguments *arguments, Report *report);
// Prepares the shot that was read, opening its replays. `replays` must outlive the film.
ExitStatus prepared_film_compile(PreparedFilm *film, ReplayCache *replays, FilmPurpose purpose,
                                 Report *report);
// Fills `versus` with the compiled film `original`, as --vs changes it.
ExitStatus prepared_film_make_versus(PreparedFilm *versus, const PreparedFilm *original,
                                     ReplayCache *replays, FilmPurpose purpose,
                                     const Arguments *arguments, Report *report);
void prepared_film_free(PreparedFilm *film);
