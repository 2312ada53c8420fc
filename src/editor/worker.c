#include "editor/worker.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

extern char **environ;

bool child_prepare(WorkerProcess *child, Report *report) {
    *child = (WorkerProcess){.file = tmpfile()};
    return child->file || rt_fail(report, "cannot make a temporary file: %s", strerror(errno));
}

bool child_start(WorkerProcess *child, const char *const *arguments, Report *report) {
    int ends[2];
    if (fflush(child->file) != 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return rt_fail(report, "cannot start `retake %s`: %s", *arguments, strerror(errno));
    ARRAY(char *) all = {0};
    PUSH(all, "retake");
    for (const char *const *argument = arguments; *argument; argument++)
        PUSH(all, (char *)*argument);
    PUSH(all, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < CHILD_FILE; stream++)
        posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    posix_spawn_file_actions_adddup2(&actions, fileno(child->file), CHILD_FILE);
    int error = posix_spawn(&child->process, "/proc/self/exe", &actions, NULL, all.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(all.items);
    close(ends[1]);
    child->socket = ends[0];
    if (!error)
        return true;
    close(child->socket);
    child->process = 0;
    return rt_fail(report, "cannot start `retake %s`: %s", *arguments, strerror(error));
}

// If it has gone, listening will tell.
void child_say(WorkerProcess *child, json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT), *line = rt_format("%s\n", text ? text : "");
    send(child->socket, line, strlen(line), MSG_NOSIGNAL);
    free(text);
    free(line);
}

static void take_note(WorkerProcess *child, const char *line, Report *report) {
    static const char own[] = "retake: ", warning[] = "retake: warning: ";
    if (strncmp(line, warning, strlen(warning)) == 0)
        rt_warn(report, "%s", line + strlen(warning));
    else if (strncmp(line, own, strlen(own)) == 0)
        snprintf(child->complaint, sizeof child->complaint, "%s", line + strlen(own));
}

json_t *child_listen(WorkerProcess *child, bool *ended, Report *report) {
    char part[4096];
    ssize_t count;
    while ((count = recv(child->socket, part, sizeof part, MSG_DONTWAIT)) > 0)
        rt_bytes_put(&child->heard, part, (size_t)count);
    bool is_closed = count == 0 || (errno != EAGAIN && errno != EINTR);
    json_t *json = NULL;
    Bytes *heard = &child->heard;
    for (uint8_t *end; !json && heard->count && (end = memchr(heard->items, '\n', heard->count));) {
        *end++ = '\0';
        take_note(child, (const char *)heard->items, report);
        json = json_loads((const char *)heard->items, 0, NULL);
        heard->count -= (size_t)(end - heard->items);
        memmove(heard->items, end, heard->count);
    }
    *ended = is_closed && !json;
    return json;
}

bool child_end(WorkerProcess *child, int signal) {
    int status = -1;
    if (child->process) {
        if (signal)
            kill(child->process, signal);
        waitpid(child->process, &status, 0);
        close(child->socket);
    }
    if (child->file)
        fclose(child->file);
    rt_bytes_free(&child->heard);
    child->process = 0;
    child->file = NULL;
    return status == 0;
}
