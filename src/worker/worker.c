// Starts workers, and splits the bytes on either side into messages.
#include "worker/worker.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "base/memory.h"
#include "os/program.h"

// How the program begins the lines that it prints for people.
#define ERROR_PREFIX "retake: "
#define WARNING_PREFIX "retake: warning: "
#define CANCEL_LINE "{\"cancel\":true}\n"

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

// Replaces each string value at any depth. `convert` returns memory for g_free.
static void convert_strings(json_t *value, char *(*convert)(const char *text)) {
    if (json_is_string(value)) {
        char *text = convert(json_string_value(value));
        json_string_set_nocheck(value, text);
        g_free(text);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        convert_strings(json_array_get(value, i), convert);
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member)
        convert_strings(member, convert);
}

static char *escape_as_ascii(const char *text) {
    return g_strescape(text, NULL);
}

// JSON holds only UTF-8, and a path may be any bytes, so strings travel with C's escapes.
static char *format_message(const json_t *message) {
    json_t *escaped = json_deep_copy(message);
    convert_strings(escaped, escape_as_ascii);
    char *text = json_dumps(escaped, JSON_COMPACT);
    if (!text)
        rt_out_of_memory();
    char *line = rt_format("%s\n", text);
    free(text);
    json_decref(escaped);
    return line;
}

// NULL if the line is no message.
static json_t *parse_message(const char *line) {
    json_t *message = rt_json_parse(line, strlen(line), &(Report){0});
    convert_strings(message, g_strcompress);
    return message;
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
    char *line = format_message(message);
    os_process_send(worker->process, line, strlen(line));
    free(line);
}

void worker_send_cancel(WorkerProcess *worker) {
    os_process_send(worker->process, CANCEL_LINE, strlen(CANCEL_LINE));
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
    if (inbox->has_parent_ended)
        return NULL;
    char *line = pop_line(&inbox->unread_input);
    while (!line && os_parent_receive(&inbox->unread_input))
        line = pop_line(&inbox->unread_input);
    if (!line)
        return NULL;
    json_t *message = parse_message(line);
    free(line);
    return message ? message : json_null();
}

bool worker_inbox_is_cancelled(WorkerInbox *inbox) {
    Bytes *input = &inbox->unread_input;
    while (!inbox->has_parent_ended && os_parent_has_input())
        inbox->has_parent_ended = !os_parent_receive(input);
    const size_t length = strlen(CANCEL_LINE);
    return inbox->has_parent_ended ||
           (input->count >= length && memcmp(input->items, CANCEL_LINE, length) == 0);
}

void worker_inbox_free(WorkerInbox *inbox) {
    rt_bytes_free(&inbox->unread_input);
}

void worker_reply(const json_t *message) {
    char *line = format_message(message);
    fputs(line, stdout);
    fflush(stdout);
    free(line);
}
