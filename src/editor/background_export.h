// An export from the editor. A worker runs the export command on a copy of the shot, so nothing
// that is done in the window meanwhile can alter the result.
//
// The worker's first message is {"shot": ...}. It prints its progress as `--progress=json` does,
// and stops at a cancel message or when the editor ends.
#pragma once

#include "editor/document.h"
#include "worker/worker.h"

#define EXPORT_WORKER_COMMAND "export-worker"

typedef struct {
    const char *output_path;
    bool is_still; // it is of `frame` alone, and not of the whole film
    int64_t frame;
    const char *device; // or NULL
} BackgroundExportRequest;

// All zeroes is idle.
typedef struct {
    WorkerProcess worker;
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

bool background_export_start(BackgroundExport *background_export, const Document *document,
                             BackgroundExportRequest request, Report *report);
// Reads the worker's progress, without waiting.
ExportPollResult background_export_poll(BackgroundExport *background_export, Report *report);
void background_export_cancel(BackgroundExport *background_export);
// Cancels a running export, and waits until it has removed its unfinished file.
void background_export_free(BackgroundExport *background_export);

static inline bool background_export_is_running(const BackgroundExport *background_export) {
    return worker_is_running(&background_export->worker);
}

// The shell command that makes the same file, for free(). The document must have a file.
char *background_export_command_line(const Document *document, BackgroundExportRequest request);

// For the worker. Returns a new reference to the shot, or NULL on failure. From then on, a cancel
// message or the editor's end interrupts the program.
json_t *export_worker_receive_shot(Report *report);
