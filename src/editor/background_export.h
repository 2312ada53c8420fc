// An export from the editor. It is `retake export` itself, run on a copy of the shot, so nothing
// that is done in the window meanwhile can alter it.
#pragma once

#include "editor/document.h"
#include "editor/worker.h"

typedef struct {
    const char *path;
    int64_t frame;      // of a still; or -1
    const char *device; // or NULL
} BackgroundExportRequest;

// All zeroes is idle.
typedef struct {
    WorkerProcess child;
    char *path;
    double done, frames, seconds_left; // the last is 0 until it is known
    bool is_cancelled;
} BackgroundExport;

bool exporter_start(BackgroundExport *exporter, const Document *document,
                    BackgroundExportRequest order, Report *report);
// Says whether it has come further. At its end, it tells the report's listener or sets `failed`.
bool exporter_update(BackgroundExport *exporter, bool *failed, Report *report);
void exporter_cancel(BackgroundExport *exporter);
void exporter_free(BackgroundExport *exporter); // cancels it, and waits

static inline bool exporter_is_busy(const BackgroundExport *exporter) {
    return exporter->child.process != 0;
}

// The same as a line for a shell, for free(). The document must have a file.
char *order_command(const Document *document, BackgroundExportRequest order);
