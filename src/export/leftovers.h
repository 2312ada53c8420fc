// What earlier exports have left under a job's name: pictures, and the hidden files for resuming.
#pragma once

#include "export/export.h"

// A hidden name beside the output, for what is kept about these frames of it. For free().
char *progress_path(const Job *job, const FilmPart *frames, const char *ending);
// Once a job is done: removes what stopped runs kept for the frames that it has replaced, and warns
// of pictures numbered past the film's end. `spared` is one of those paths, or NULL.
void leftovers_clear(const Job *job, const FilmPart *done, const char *spared, Report *report);
