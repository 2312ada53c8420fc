// The hidden files, beside an export's output, from which a stopped export can be resumed.
#pragma once

#include "export/export.h"

typedef enum {
    RESUME_CHECKPOINT,   // a file that says how far a sequence of pictures has come
    RESUME_PIECES_FOLDER // a folder of short videos, which are joined at the end
} ResumeFileKind;

// The path of the resume file for these frames of the job's output.
char *resume_file_path(const ExportJob *job, const FilmPart *frames, ResumeFileKind kind);
// Removes the resume files that are of no use once `finished_frames` are written. `spared_path`,
// unless NULL, is left alone.
void resume_files_remove_obsolete(const ExportJob *job, const FilmPart *finished_frames,
                                  const char *spared_path);
