// What earlier exports have left under a job's name: pictures, and the hidden files for resuming.
#pragma once

#include "export/export.h"

// A hidden name beside the output, for what is kept about these frames of it. For free().
char *resume_file_path(const ExportJob *job, const FilmPart *frames, const char *ending);
// Once a job is done: removes what stopped runs kept for the frames that it has replaced, and warns
// of pictures numbered past the film's end. `spared` is one of those paths, or NULL.
void resume_files_remove_obsolete(const ExportJob *job, const FilmPart *done, const char *spared,
                                  Report *report);
