#include "editor/background_export.h"

#include <inttypes.h>
#include <signal.h>

#include "io/output.h"
#include "media/frame_pattern.h"
#include "media/output_format.h"
#include "os/shell.h"
#include "shot/file_references.h"
#include "shot/shot_file.h"

static void add_options(StringList *words, const Document *document,
                        BackgroundExportRequest order) {
    if (order.frame >= 0) {
        PUSH(*words, rt_copy_text("--frames"));
        PUSH(*words, rt_format("%" PRId64, order.frame));
    }
    if (order.device) {
        PUSH(*words, rt_copy_text("--device"));
        PUSH(*words, rt_copy_text(order.device));
    }
    for (const char *const *folder = document->reels.import_options.stk_folders; folder && *folder;
         folder++) {
        PUSH(*words, rt_copy_text("--stk-data"));
        PUSH(*words, absolute_path(*folder));
    }
    PUSH(*words, rt_copy_text("-o"));
    PUSH(*words, absolute_path(order.path));
}

static bool may_start(const BackgroundExport *exporter, const Timeline *timeline,
                      BackgroundExportRequest order, Report *report) {
    if (exporter_is_busy(exporter))
        return rt_fail(report, "an export is running; wait for it, or cancel it");
    if (order.frame >= 0 && frame_pattern_has_number(order.path))
        return rt_fail(report,
                       "%s: that %% would stand for the frame's number; choose another name",
                       order.path);
    return output_format_choose(&(OutputFormat){0}, order.path, &timeline->output,
                                order.frame < 0 ? timeline->frame_count : 1, report) &&
           output_check_path(order.path, report);
}

bool exporter_start(BackgroundExport *exporter, const Document *document,
                    BackgroundExportRequest order, Report *report) {
    static const char *const first[] = {"export", "--quiet", "--progress=json",
                                        "--shot=/proc/self/fd/3"};
    _Static_assert(CHILD_FILE == 3, "the shot is read from there");
    if (!may_start(exporter, document_timeline(document), order, report))
        return false;
    exporter_free(exporter);
    if (!child_prepare(&exporter->child, report))
        return false;
    file_references_allow(document_json(document)); // its copy is in no folder
    rt_json_write(exporter->child.file, document_json(document));
    StringList words = {0};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        PUSH(words, rt_copy_text(first[i]));
    add_options(&words, document, order);
    PUSH(words, NULL);
    exporter->path = absolute_path(order.path);
    bool started = child_start(&exporter->child, string_list_items(&words), report);
    string_list_free(&words);
    return started;
}

bool exporter_update(BackgroundExport *exporter, bool *failed, Report *report) {
    bool ended = false, heard = false;
    for (json_t *line;
         exporter_is_busy(exporter) && (line = child_listen(&exporter->child, &ended, report));) {
        exporter->done = json_number_value(json_object_get(line, "done"));
        exporter->frames = json_number_value(json_object_get(line, "frames"));
        exporter->seconds_left = json_number_value(json_object_get(line, "seconds_left"));
        json_decref(line);
        heard = true;
    }
    if (!ended)
        return heard;
    const char *complaint = exporter->child.complaint;
    if (child_end(&exporter->child, 0))
        rt_note(report, "wrote %s", exporter->path);
    else if (exporter->is_cancelled)
        rt_note(report, "the export was cancelled");
    else
        *failed = !rt_fail(report, "the export failed: %s", *complaint ? complaint : "it crashed");
    return true;
}

void exporter_cancel(BackgroundExport *exporter) {
    // A second signal would end it before it has cleaned up.
    if (exporter_is_busy(exporter) && !exporter->is_cancelled)
        kill(exporter->child.process, SIGTERM);
    exporter->is_cancelled = true;
}

void exporter_free(BackgroundExport *exporter) {
    exporter_cancel(exporter);
    child_end(&exporter->child, 0);
    free(exporter->path);
    *exporter = (BackgroundExport){0};
}

static void write_word(FILE *stream, const char *text) {
    char *word = os_shell_quote(text);
    fprintf(stream, " %s", word);
    free(word);
}

char *order_command(const Document *document, BackgroundExportRequest order) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        rt_out_of_memory();
    StringList words = {0};
    add_options(&words, document, order);
    fputs("retake export", stream);
    write_word(stream, document->path);
    EACH (word, words)
        write_word(stream, *word);
    string_list_free(&words);
    fclose(stream);
    return text;
}
