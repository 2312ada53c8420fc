// Starts the export worker and follows its progress; and the worker's side of that.
#include "editor/background_export.h"

#include <assert.h>
#include <glib.h>
#include <inttypes.h>

#include "base/text.h"
#include "io/output.h"
#include "media/frame_pattern.h"
#include "media/output_format.h"
#include "os/interrupt.h"
#include "os/path.h"
#include "os/shell.h"
#include "os/thread.h"
#include "shot/file_references.h"

// Appends the options of the export command for this request.
static void add_options(StringList *words, const Document *document,
                        BackgroundExportRequest request) {
    if (request.is_still) {
        PUSH(*words, rt_copy_text("--frames"));
        PUSH(*words, rt_format("%" PRId64, request.frame));
    }
    if (request.device) {
        PUSH(*words, rt_copy_text("--device"));
        PUSH(*words, rt_copy_text(request.device));
    }
    const GameFolders *game_folders = &document->replay_cache.import_options.game_folders;
    for (Game game = 0; game < GAME_COUNT; game++) {
        for (const char *const *folder = game_folders->by_game[game]; folder && *folder; folder++) {
            PUSH(*words, rt_copy_text(game_folder_option(game)));
            PUSH(*words, os_path_with_real_folder(*folder));
        }
    }
    PUSH(*words, rt_copy_text("-o"));
    PUSH(*words, os_path_with_real_folder(request.output_path));
}

// Finds the mistakes that the user can put right while the dialog is still open.
static bool check_request(const Timeline *timeline, BackgroundExportRequest request,
                          Report *report) {
    if (request.is_still && frame_pattern_has_number(request.output_path))
        return rt_fail(report,
                       "%s: that %% would stand for the frame's number; choose another name",
                       request.output_path);
    const int64_t frame_count = request.is_still ? 1 : timeline->frame_count;
    return output_format_choose(&(OutputFormat){0}, request.output_path, &timeline->output,
                                frame_count, report) &&
           output_check_path(request.output_path, report);
}

static bool start_worker(WorkerProcess *worker, const Document *document,
                         BackgroundExportRequest request, Report *report) {
    StringList arguments = {0};
    PUSH(arguments, rt_copy_text(EXPORT_WORKER_COMMAND));
    PUSH(arguments, rt_copy_text("--quiet"));
    PUSH(arguments, rt_copy_text("--progress=json"));
    add_options(&arguments, document, request);
    PUSH(arguments, NULL);
    const bool has_started = worker_start(worker, string_list_items(&arguments), report);
    string_list_free(&arguments);
    return has_started;
}

bool background_export_start(BackgroundExport *background_export, const Document *document,
                             BackgroundExportRequest request, Report *report) {
    if (background_export_is_running(background_export))
        return rt_fail(report, "an export is running; wait for it, or cancel it");
    if (!check_request(document_timeline(document), request, report))
        return false;
    background_export_free(background_export);
    // A shot may normally name the files in its own folder, but the worker's copy is in no folder.
    // So its files are allowed here, and the worker inherits that permission.
    file_references_allow(document_json(document));
    if (!start_worker(&background_export->worker, document, request, report))
        return false;
    background_export->output_path = os_path_with_real_folder(request.output_path);
    json_t *message = json_pack("{sO}", "shot", document_json(document));
    worker_send(&background_export->worker, message);
    json_decref(message);
    return true;
}

static void read_progress(BackgroundExport *background_export, const json_t *message) {
    background_export->finished_frames = json_number_value(json_object_get(message, "done"));
    background_export->total_frames = json_number_value(json_object_get(message, "frames"));
    background_export->seconds_left = json_number_value(json_object_get(message, "seconds_left"));
}

static ExportPollResult report_end(BackgroundExport *background_export, Report *report) {
    WorkerProcess *worker = &background_export->worker;
    ExportPollResult result = EXPORT_POLL_CHANGED;
    if (os_process_wait(worker->process)) { // true if it exited with status 0
        rt_note(report, "wrote %s", background_export->output_path);
    } else if (background_export->is_cancelled) {
        rt_note(report, "the export was cancelled");
    } else {
        rt_fail(report, "the export failed: %s",
                *worker->last_error ? worker->last_error : "it crashed");
        result = EXPORT_POLL_FAILED;
    }
    worker_free(worker);
    return result;
}

ExportPollResult background_export_poll(BackgroundExport *background_export, Report *report) {
    if (!background_export_is_running(background_export))
        return EXPORT_POLL_UNCHANGED;
    ExportPollResult result = EXPORT_POLL_UNCHANGED;
    bool has_ended;
    json_t *message = worker_receive(&background_export->worker, &has_ended, report);
    while (message) {
        read_progress(background_export, message);
        result = EXPORT_POLL_CHANGED;
        json_decref(message);
        message = worker_receive(&background_export->worker, &has_ended, report);
    }
    return has_ended ? report_end(background_export, report) : result;
}

void background_export_cancel(BackgroundExport *background_export) {
    if (background_export_is_running(background_export) && !background_export->is_cancelled)
        worker_send_cancel(&background_export->worker);
    background_export->is_cancelled = true;
}

void background_export_free(BackgroundExport *background_export) {
    if (background_export_is_running(background_export)) {
        background_export_cancel(background_export);
        os_process_wait(background_export->worker.process);
    }
    worker_free(&background_export->worker);
    free(background_export->output_path);
    *background_export = (BackgroundExport){0};
}

char *background_export_command_line(const Document *document, BackgroundExportRequest request) {
    assert(document->path);
    StringList words = {0};
    PUSH(words, rt_copy_text(document->path));
    add_options(&words, document, request);
    GString *line = g_string_new("retake export");
    EACH (word, words) {
        char *quoted_word = os_shell_quote(*word);
        g_string_append_printf(line, " %s", quoted_word);
        free(quoted_word);
    }
    string_list_free(&words);
    return rt_adopt_string(line);
}

// Runs on a thread of its own. After the shot, the editor sends nothing but a cancel message.
static void *wait_for_cancel(void *inbox) {
    json_decref(worker_inbox_wait(inbox));
    os_interrupt_request();
    return NULL;
}

json_t *export_worker_receive_shot(Report *report) {
    static WorkerInbox inbox; // the thread uses it until the process ends
    json_t *message = worker_inbox_wait(&inbox);
    json_t *shot_json = json_incref(json_object_get(message, "shot"));
    json_decref(message);
    if (!shot_json) {
        rt_fail(report, "the editor sent no valid shot");
        return NULL;
    }
    OsThread thread = {0};
    os_thread_start(&thread, wait_for_cancel, &inbox);
    os_thread_detach(&thread);
    return shot_json;
}
