// An export from the editor. It is `retake export` itself, run on a copy of the shot, so nothing
// that is done in the window meanwhile can alter it.
#pragma once

#include "editor/child.h"
#include "editor/document.h"

typedef struct {
    const char *path;
    int64_t frame;      // of a still; or -1
    const char *device; // or NULL
} Order;

// All zeroes is idle.
typedef struct {
    Child child;
    char *path;
    double done, frames, seconds_left; // the last is 0 until it is known
    bool is_cancelled;
} Exporter;

bool exporter_start(Exporter *exporter, const Document *document, Order order, Report *report);
// Says whether it has come further. At its end, it tells the report's listener or sets `failed`.
bool exporter_update(Exporter *exporter, bool *failed, Report *report);
void exporter_cancel(Exporter *exporter);
void exporter_free(Exporter *exporter); // cancels it, and waits

static inline bool exporter_is_busy(const Exporter *exporter) {
    return exporter->child.process != 0;
}

// The same as a line for a shell, for free(). The document must have a file.
char *order_command(const Document *document, Order order);
