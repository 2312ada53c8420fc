// Starts workers, and splits the bytes on either side into messages.
#include "editor/worker.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "base/memory.h"
#include "os/program.h"

// How the program begins the lines that it prints for people.
#define ERROR_PREFIX "retake: "
#define WARNING_PREFIX "retake: warning: "

// Removes the first whole line from `bytes`, and returns it for free(). NULL if there is none.
static char *pop_line(Bytes *bytes) {
    uint8_t *newline = bytes->count ? memchr(bytes->items, '\n', bytes->count) : NULL;
    if (!newline)
        return NULL;
    *newline = '\0';
    char *line = rt_copy_text((const char *)bytes->items);
    bytes->count -= (size_t)(newline + 1 - bytes->items);
    memmove(bytes->items, newline + 1, bytes->count);
    return line;
}

static json_t *parse_message(const char *line) {
    return rt_json_parse(line, strlen(line), &(Report){0});
}

bool worker_start(WorkerProcess *worker, const char *const *arguments, Report *report) {
    assert(!worker_is_running(worker));
    // The path is kept, as it can no longer be found once an upgrade has replaced the program.
    static char *program_path;
    if (!program_path)
        program_path = os_executable_path();
    if (!program_path)
        return rt_fail(report, "cannot start `retake %s`: the program's own file cannot be found",
                       arguments[0]);
    ARRAY(const char *) command_line = {0};
    PUSH(command_line, program_path);
    for (const char *const *argument = arguments; *argument; argument++)
        PUSH(command_line, *argument);
    PUSH(command_line, NULL);
    *worker = (WorkerProcess){.process = os_process_create(command_line.items, report)};
    free(command_line.items);
    return worker_is_running(worker) ||
           rt_fail_in(report, "cannot start `retake %s`", arguments[0]);
}

void worker_free(WorkerProcess *worker) {
    os_process_destroy(worker->process);
    rt_bytes_free(&worker->unread_output);
    *worker = (WorkerProcess){0};
}

void worker_send(WorkerProcess *worker, const json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    char *line = rt_format("%s\n", text ? text : "");
    os_process_send(worker->process, line, strlen(line));
    free(line);
    free(text);
}

void worker_send_cancel(WorkerProcess *worker) {
    json_t *message = json_pack("{sb}", "cancel", true);
    worker_send(worker, message);
    json_decref(message);
}

bool worker_message_is_cancel(const json_t *message) {
    return json_is_true(json_object_get(message, "cancel"));
}

json_t *worker_receive(WorkerProcess *worker, bool *has_ended, Report *report) {
    const bool is_open = os_process_poll(worker->process, &worker->unread_output);
    json_t *message = NULL;
    while (!message) {
        char *line = pop_line(&worker->unread_output);
        if (!line)
            break;
        if (g_str_has_prefix(line, WARNING_PREFIX))
            rt_warn(report, "%s", line + strlen(WARNING_PREFIX));
        else if (g_str_has_prefix(line, ERROR_PREFIX))
            g_strlcpy(worker->last_error, line + strlen(ERROR_PREFIX), sizeof worker->last_error);
        else
            message = parse_message(line);
        free(line);
    }
    *has_ended = !is_open && !message;
    return message;
}

json_t *worker_inbox_wait(WorkerInbox *inbox) {
    char *line = pop_line(&inbox->unread_input);
    while (!line && os_parent_receive(&inbox->unread_input))
        line = pop_line(&inbox->unread_input);
    if (!line)
        return NULL;
    json_t *message = parse_message(line);
    free(line);
    return message ? message : json_null();
}

bool worker_inbox_has_input(const WorkerInbox *inbox) {
    return inbox->unread_input.count > 0 || os_parent_has_input();
}

void worker_inbox_free(WorkerInbox *inbox) {
    rt_bytes_free(&inbox->unread_input);
}

void worker_reply(json_t *message) {
    rt_json_write(stdout, message);
    putchar('\n');
    fflush(stdout);
}
