// --save-mapping: saves a replay's mapping, which is the `import` settings by which it was read
// (columns, units, axes and so on), as a preset for --mapping.
#include "cli/context.h"
#include "io/output.h"
#include "os/path.h"
#include "shot/file_references.h"

// A file that does not exist keeps its path as it is.
static void make_reference_absolute(json_t *reference, const void *unused) {
    (void)unused;
    char *real_path = os_path_real(json_string_value(reference));
    if (real_path)
        json_string_set(reference, real_path);
    free(real_path);
}

static bool write_preset(const json_t *preset, const char *path, Report *report) {
    OutputFile file;
    if (!output_open(&file, path, report))
        return false;
    file.keeps_backup = true;
    json_dumpf(preset, file.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', file.stream);
    return output_close(&file, true, report);
}

bool context_save_mapping(const CommandContext *context, const Arguments *arguments,
                          Report *report) {
    const char *path = arguments->saved_mapping_path;
    if (!path)
        return true;
    // `retake_shot` is the version of the shot format.
    json_t *preset = json_pack("{siso}", "retake_shot", 1, "import",
                               json_deep_copy(context->replays.import_options.resolved_mapping));
    // The mapping's paths start from the working folder, but a preset's start from its own folder.
    if (os_path_has_folder(path))
        file_references_visit_settings(preset, make_reference_absolute, NULL);
    const bool ok = write_preset(preset, path, report);
    if (ok)
        file_references_remember(preset, path, report);
    json_decref(preset);
    return ok;
}
