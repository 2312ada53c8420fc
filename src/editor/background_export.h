// Exports from the editor, one after another. A worker runs the export command on a copy of the
// shot, so nothing that is done in the window meanwhile can alter the result.
//
// The worker's first message is {"shot": ...}. It prints its progress as `--progress=json` does,
// and stops at a cancel message or when the editor ends.
#pragma once

#include "editor/document.h"
#include "editor/export_choices.h"
#include "worker/worker.h"

#define EXPORT_WORKER_COMMAND "export-worker"

typedef struct {
    const char *output_path;
    ExportChoices choices;
    const char *device; // or NULL
} BackgroundExportRequest;

typedef struct {
    WorkerProcess worker; // which waits for its shot, with the permissions of when it was queued
    json_t *unsent_shot;  // NULL once it is running
    char *output_path;
    double finished_frames;
    double total_frames; // 0 until the worker has started drawing
    double seconds_left; // 0 until it is known
    bool is_cancelled;
} BackgroundExport;

typedef enum {
    EXPORT_POLL_UNCHANGED,
    EXPORT_POLL_CHANGED, // it has come further, or has ended with a note to the report
    EXPORT_POLL_FAILED   // the cause is in the report
} ExportPollResult;

// The first is running. All zeroes is empty.
typedef ARRAY(BackgroundExport) ExportQueue;

bool export_queue_add(ExportQueue *queue, const Document *document, BackgroundExportRequest request,
                      Report *report);
// Reads the running export's progress, without waiting, and starts the next when that has ended.
ExportPollResult export_queue_poll(ExportQueue *queue, Report *report);
void export_queue_cancel(ExportQueue *queue, size_t index);
// Cancels them all, and waits until the running one has removed its unfinished file.
void export_queue_free(ExportQueue *queue);

// The shell command that makes the same file, for free(). The document must have a file.
char *background_export_command_line(const Document *document, BackgroundExportRequest request);

// For the worker. Returns a new reference to the shot, or NULL on failure. From then on, a cancel
// message or the editor's end interrupts the program.
json_t *export_worker_receive_shot(Report *report);
