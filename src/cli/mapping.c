// --save-mapping.
#include "base/file.h"
#include "base/output.h"
#include "cli/project.h"

static void make_whole(json_t *name, const void *unused) {
    (void)unused;
    char *whole = realpath(json_string_value(name), NULL);
    json_string_set(name, whole);
    free(whole);
}

bool project_save_mapping(const Project *project, const Arguments *arguments, Report *report) {
    const char *path = arguments->saved_mapping;
    if (!path)
        return true;
    json_t *preset =
        json_pack("{sisO}", "retake_shot", 1, "import", project->reels.import.understood);
    if (rt_base_name(path) != path) // its paths were from the working folder
        shot_visit_files(preset, make_whole, NULL);
    Output output;
    bool is_open = rt_output_open(&output, path, report);
    if (is_open) {
        json_dumpf(preset, output.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        fputc('\n', output.stream);
    }
    json_decref(preset);
    return rt_output_close(&output, is_open, report);
}
