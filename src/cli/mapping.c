// --save-mapping.
#include "cli/context.h"
#include "io/output.h"
#include "io/read.h"
#include "shot/file_references.h"

static void make_whole(json_t *name, const void *unused) {
    (void)unused;
    char *whole = realpath(json_string_value(name), NULL);
    json_string_set(name, whole);
    free(whole);
}

bool context_save_mapping(const CommandContext *project, const Arguments *arguments,
                          Report *report) {
    const char *path = arguments->saved_mapping_path;
    if (!path)
        return true;
    json_t *preset = json_pack("{siso}", "retake_shot", 1, "import",
                               json_deep_copy(project->replays.import_options.resolved_mapping));
    if (os_path_base_name(path) != path) // its paths were from the working folder
        file_references_visit_settings(preset, make_whole, NULL);
    OutputFile output;
    bool written = output_open(&output, path, report);
    output.keeps_backup = true;
    if (written) {
        json_dumpf(preset, output.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        fputc('\n', output.stream);
    }
    written = output_close(&output, written, report);
    if (written)
        file_references_remember(preset, path, report);
    json_decref(preset);
    return written;
}
