// --save-mapping.
#include "base/file.h"
#include "base/output.h"
#include "cli/project.h"
#include "shot/references.h"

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
    json_t *preset = json_pack("{siso}", "retake_shot", 1, "import",
                               json_deep_copy(project->reels.import.understood));
    if (rt_base_name(path) != path) // its paths were from the working folder
        references_in_settings(preset, make_whole, NULL);
    Output output;
    bool written = rt_output_open(&output, path, report);
    output.keeps_backup = true;
    if (written) {
        json_dumpf(preset, output.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        fputc('\n', output.stream);
    }
    written = rt_output_close(&output, written, report);
    if (written)
        references_remember(preset, path, report);
    json_decref(preset);
    return written;
}
