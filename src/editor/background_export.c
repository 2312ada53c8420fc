// Starts export workers and follows their progress; and the worker's side of that.
#include "editor/background_export.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "base/text.h"
#include "os/interrupt.h"
#include "os/path.h"
#include "os/shell.h"
#include "os/thread.h"
#include "shot/file_references.h"

// Appends the options of the export command for this request.
static void add_options(StringList *words, const Document *document,
                        BackgroundExportRequest request) {
    export_choices_append_options(&request.choices, document_timeline(document), words);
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

static void run_first(ExportQueue *queue) {
    if (!queue->count || !queue->items[0].unsent_shot)
        return;
    json_t *message = json_pack("{so}", "shot", queue->items[0].unsent_shot);
    queue->items[0].unsent_shot = NULL;
    worker_send(&queue->items[0].worker, message);
    json_decref(message);
}

static bool check_not_queued(const ExportQueue *queue, const char *path, Report *report) {
    EACH (queued, *queue) {
        if (strcmp(queued->output_path, path) == 0)
            return rt_fail(report, "%s is in the queue already; choose another name",
                           os_path_base_name(path));
    }
    return true;
}

bool export_queue_add(ExportQueue *queue, const Document *document, BackgroundExportRequest request,
                      Report *report) {
    BackgroundExport added = {.output_path = os_path_with_real_folder(request.output_path)};
    // A shot may normally name the files in its own folder, but the worker's copy is in no folder.
    // So its files are allowed here, and the worker inherits that permission.
    file_references_allow(document_json(document));
    if (!check_not_queued(queue, added.output_path, report) ||
        !export_choices_check(&request.choices, document_timeline(document), request.output_path,
                              report) ||
        !start_worker(&added.worker, document, request, report)) {
        free(added.output_path);
        return false;
    }
    added.unsent_shot = json_incref(document_json(document));
    PUSH(*queue, added);
    run_first(queue);
    return true;
}

static void remove_from_queue(ExportQueue *queue, size_t index) {
    BackgroundExport *removed = &queue->items[index];
    worker_free(&removed->worker);
    json_decref(removed->unsent_shot);
    free(removed->output_path);
    queue->count--;
    memmove(removed, removed + 1, (queue->count - index) * sizeof *removed);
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
        rt_fail(report, "the export of %s failed: %s",
                os_path_base_name(background_export->output_path),
                *worker->last_error ? worker->last_error : "it crashed");
        result = EXPORT_POLL_FAILED;
    }
    return result;
}

ExportPollResult export_queue_poll(ExportQueue *queue, Report *report) {
    if (!queue->count)
        return EXPORT_POLL_UNCHANGED;
    BackgroundExport *background_export = &queue->items[0];
    ExportPollResult result = EXPORT_POLL_UNCHANGED;
    bool has_ended;
    json_t *message = worker_receive(&background_export->worker, &has_ended, report);
    while (message) {
        read_progress(background_export, message);
        result = EXPORT_POLL_CHANGED;
        json_decref(message);
        message = worker_receive(&background_export->worker, &has_ended, report);
    }
    if (!has_ended)
        return result;
    result = report_end(background_export, report);
    remove_from_queue(queue, 0);
    run_first(queue);
    return result;
}

void export_queue_cancel(ExportQueue *queue, size_t index) {
    BackgroundExport *cancelled = &queue->items[index];
    if (cancelled->unsent_shot) {
        remove_from_queue(queue, index);
    } else if (!cancelled->is_cancelled) {
        worker_send_cancel(&cancelled->worker);
        cancelled->is_cancelled = true;
    }
}

void export_queue_free(ExportQueue *queue) {
    if (queue->count) {
        export_queue_cancel(queue, 0);
        os_process_wait(queue->items[0].worker.process);
    }
    while (queue->count)
        remove_from_queue(queue, queue->count - 1);
    free(queue->items);
    *queue = (ExportQueue){0};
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
