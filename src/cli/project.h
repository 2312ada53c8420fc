// From a command line to what a command works on, in up to three steps.
#pragma once

#include "cli/cli.h"
#include "export/export.h"
#include "import/import.h"

// Start with all zeroes, and close it whatever happens.
typedef struct {
    Shot *shot;
    ARRAY(const char *) replays;
    ImportOptions import;
    Take *take;
    Scene *scene;
    Shoot shoot;
    Job job;
} Project;

// Each step includes those before it.
Status project_read_shot(Project *project, const Arguments *arguments, Report *report);
Status project_open_take(Project *project, const Arguments *arguments, Report *report);
Status project_prepare_job(Project *project, const Arguments *arguments, Report *report);
void project_close(Project *project);
