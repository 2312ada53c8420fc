// Child processes on POSIX. The channel is a socket pair, since writing to a closed socket can
// fail without raising SIGPIPE, and writing to a closed pipe cannot.
#include "os/posix.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/process.h"

enum { READ_BUFFER_SIZE = 16384, LOWEST_PRIORITY = 19 };

struct OsProcess {
    GPid id;
    int socket;
    bool has_ended; // and has been waited for, so that `id` may now be another process's
    bool has_succeeded, was_killed;
};

OsProcess *os_process_create(const char *const *arguments, Report *report) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        rt_fail(report, "%s", strerror(errno));
        return NULL;
    }
    const int parent_socket = sockets[0], child_socket = sockets[1];
    GPid id;
    GError *error = NULL;
    const bool has_started =
        g_spawn_async_with_fds(NULL, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                               NULL, &id, child_socket, child_socket, child_socket, &error);
    close(child_socket);
    if (!has_started) {
        rt_fail(report, "%s", error->message);
        g_error_free(error);
        close(parent_socket);
        return NULL;
    }
    OsProcess *process = rt_alloc(1, sizeof *process);
    *process = (OsProcess){.id = id, .socket = parent_socket};
    return process;
}

void os_process_destroy(OsProcess *process) {
    if (!process)
        return;
    os_process_kill(process);
    os_process_wait(process);
    close(process->socket);
    g_spawn_close_pid(process->id);
    free(process);
}

bool os_process_send(OsProcess *process, const void *data, size_t size) {
    size_t sent_size = 0;
    while (sent_size < size) {
        const ssize_t count =
            send(process->socket, (const char *)data + sent_size, size - sent_size, MSG_NOSIGNAL);
        if (count >= 0)
            sent_size += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool os_process_poll(OsProcess *process, Bytes *received) {
    for (;;) {
        char buffer[READ_BUFFER_SIZE];
        const ssize_t count = recv(process->socket, buffer, sizeof buffer, MSG_DONTWAIT);
        if (count <= 0)
            return count < 0 && (errno == EAGAIN || errno == EINTR);
        rt_bytes_put(received, buffer, (size_t)count);
    }
}

void os_processes_wait_for_output(OsProcess *const *processes, size_t count, double max_seconds) {
    struct pollfd *outputs = rt_alloc(count, sizeof *outputs);
    for (size_t i = 0; i < count; i++)
        outputs[i] = (struct pollfd){.fd = processes[i]->socket, .events = POLLIN};
    poll(outputs, count, (int)ceil(1000 * max_seconds));
    free(outputs);
}

void os_process_kill(OsProcess *process) {
    if (!process->has_ended)
        kill(process->id, SIGKILL);
}

bool os_process_wait(OsProcess *process) {
    while (!process->has_ended) {
        int status;
        const bool was_reaped = waitpid(process->id, &status, 0) == process->id;
        process->has_ended = was_reaped || errno != EINTR;
        process->has_succeeded = was_reaped && WIFEXITED(status) && WEXITSTATUS(status) == 0;
        process->was_killed = was_reaped && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    }
    return process->has_succeeded;
}

bool os_process_was_killed(const OsProcess *process) {
    return process->was_killed;
}

void os_process_lower_priority(OsProcess *process) {
    if (!process->has_ended)
        setpriority(PRIO_PROCESS, (id_t)process->id, LOWEST_PRIORITY);
}

bool os_parent_receive(Bytes *received) {
    char buffer[READ_BUFFER_SIZE];
    ssize_t count;
    do
        count = read(STDIN_FILENO, buffer, sizeof buffer);
    while (count < 0 && errno == EINTR);
    if (count > 0)
        rt_bytes_put(received, buffer, (size_t)count);
    return count > 0;
}

bool os_parent_has_input(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) > 0;
}
