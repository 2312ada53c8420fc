// From a command line to what a command works on.
#pragma once

#include "cli/filming.h"
#include "director/director.h"
#include "export/export.h"
#include "import/import.h"

// Start with all zeroes, or with `measures`, and close it whatever happens.
typedef struct {
    bool measures;    // the camera, and so has no use for a stand-in
    Filming films[2]; // the second, for --vs
    size_t film_count;
    Reels reels;
    Take *take; // of the usual replay, for a command that films nothing
    Job job;
} Project;

// These need a usual replay. The second includes the first.
Status project_read_shot(Project *project, const Arguments *arguments, Report *report);
Status project_open_take(Project *project, const Arguments *arguments, Report *report);
// The same, where each clip may name its own replay instead.
Status project_read_film(Project *project, const Arguments *arguments, Report *report);
Status project_prepare_job(Project *project, const Arguments *arguments, Report *report);
// Once its shot is read: gives the director's.
Status project_direct(Project *project, const Arguments *arguments, json_t **directed,
                      Report *report);
// Once its replays have been imported: obeys --save-mapping.
bool project_save_mapping(const Project *project, const Arguments *arguments, Report *report);
void project_close(Project *project);
