// A worker is another run of this program, which its parent talks to in messages. A message is one
// line of JSON, whose strings need not be UTF-8. A worker ends by itself when its parent has ended.
#pragma once

#include "base/json.h"
#include "os/process.h"

// ---- In the parent

// All zeroes is a worker that is not running.
typedef struct {
    OsProcess *process;
    Bytes unread_output;
    char last_error[1024]; // the last error that the worker printed
} WorkerProcess;

// `arguments` begins with the name of the command, and ends with NULL.
bool worker_start(WorkerProcess *worker, const char *const *arguments, Report *report);
// Ends the worker at once, if it is still running.
void worker_free(WorkerProcess *worker);

static inline bool worker_is_running(const WorkerProcess *worker) {
    return worker->process != NULL;
}

// A worker that has ended ignores these two, and worker_receive reports its end.
void worker_send(WorkerProcess *worker, const json_t *message);
void worker_send_cancel(WorkerProcess *worker);
// Returns a new reference to the worker's next message, or NULL, without waiting. Passes its
// warnings to the report. Sets `has_ended` once its output is closed and has all been read.
json_t *worker_receive(WorkerProcess *worker, bool *has_ended, Report *report);

// ---- In the worker

// What the parent has sent. All zeroes is empty.
typedef struct {
    Bytes unread_input;
    bool has_parent_ended;
} WorkerInbox;

// Waits for the next message, and returns a new reference: JSON's null if the line is not valid,
// and NULL once the parent has ended.
json_t *worker_inbox_wait(WorkerInbox *inbox);
// Whether the next message is a cancel message, or the parent has ended. It does not wait.
bool worker_inbox_is_cancelled(WorkerInbox *inbox);
void worker_inbox_free(WorkerInbox *inbox);
bool worker_message_is_cancel(const json_t *message);
void worker_reply(const json_t *message);
