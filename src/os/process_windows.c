// Child processes on Windows. The channel is a pipe each way. Nothing can wait for several such
// pipes at once, so a thread for each child reads its output.
#include "os/common_windows.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "os/file.h"
#include "os/process.h"

enum { READ_BUFFER_SIZE = 16384, PIPE_SIZE = 1 << 16, KILLED_STATUS = 137 };

struct OsProcess {
    HANDLE handle;
    HANDLE input, output; // the parent's ends of the pipes
    HANDLE reader;
    DWORD exit_status; // after os_process_wait
    // These two need output_lock.
    Bytes unread_output;
    bool is_output_closed;
};

static SRWLOCK output_lock = SRWLOCK_INIT;
static CONDITION_VARIABLE output_arrived = CONDITION_VARIABLE_INIT;

// Waits for bytes. Returns false if the pipe is closed.
static bool read_pipe(HANDLE pipe, char buffer[READ_BUFFER_SIZE], DWORD *count) {
    *count = 0;
    return ReadFile(pipe, buffer, READ_BUFFER_SIZE, count, NULL);
}

static DWORD WINAPI read_output(void *argument) {
    OsProcess *process = argument;
    for (bool is_open = true; is_open;) {
        char buffer[READ_BUFFER_SIZE];
        DWORD count;
        is_open = read_pipe(process->output, buffer, &count);
        AcquireSRWLockExclusive(&output_lock);
        rt_bytes_put(&process->unread_output, buffer, count);
        process->is_output_closed = !is_open;
        ReleaseSRWLockExclusive(&output_lock);
        WakeAllConditionVariable(&output_arrived);
    }
    return 0;
}

// ---- Starting

// A program splits its own command line. Backslashes are plain, except before a quote.
static void append_quoted(Bytes *line, const char *argument) {
    rt_bytes_put(line, "\"", 1);
    for (const char *at = argument; *at;) {
        const size_t backslash_count = strspn(at, "\\");
        const char next = at[backslash_count];
        rt_bytes_put(line, at, backslash_count);
        if (next == '"' || next == '\0')
            rt_bytes_put(line, at, backslash_count);
        if (next == '"')
            rt_bytes_put(line, "\\", 1);
        at += backslash_count;
        if (*at)
            rt_bytes_put(line, at++, 1);
    }
    rt_bytes_put(line, "\"", 1);
}

static wchar_t *create_command_line(const char *const *arguments) {
    Bytes line = {0};
    for (const char *const *argument = arguments; *argument; argument++) {
        append_quoted(&line, *argument);
        rt_bytes_put(&line, argument[1] ? " " : "", 1);
    }
    wchar_t *wide = windows_wide_text((const char *)line.items);
    rt_bytes_free(&line);
    return wide;
}

// The child inherits these two handles and no others, and has no console. Sets errno on failure.
static HANDLE start_child(const char *const *arguments, HANDLE child_input, HANDLE child_output) {
    HANDLE inherited[] = {child_input, child_output};
    for (size_t i = 0; i < COUNT_OF(inherited); i++)
        SetHandleInformation(inherited[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T list_size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &list_size);
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = child_input,
                                              .hStdOutput = child_output,
                                              .hStdError = child_output},
                              .lpAttributeList = rt_alloc(list_size, 1)};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &list_size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              inherited, sizeof inherited, NULL, NULL);
    wchar_t *program = windows_wide_text(arguments[0]);
    wchar_t *command_line = create_command_line(arguments);
    PROCESS_INFORMATION child = {0};
    if (CreateProcessW(program, command_line, NULL, NULL, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS, NULL, NULL,
                       &startup.StartupInfo, &child) ||
        windows_fail_with_errno())
        CloseHandle(child.hThread);
    free(command_line);
    free(program);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    free(startup.lpAttributeList);
    return child.hProcess;
}

static void close_if_open(HANDLE handle) {
    if (handle)
        CloseHandle(handle);
}

OsProcess *os_process_create(const char *const *arguments, Report *report) {
    OsProcess *process = rt_alloc(1, sizeof *process);
    HANDLE child_input = NULL, child_output = NULL;
    if ((CreatePipe(&child_input, &process->input, NULL, PIPE_SIZE) &&
         CreatePipe(&process->output, &child_output, NULL, PIPE_SIZE)) ||
        windows_fail_with_errno())
        process->handle = start_child(arguments, child_input, child_output);
    close_if_open(child_input);
    close_if_open(child_output);
    if (process->handle) {
        process->reader = CreateThread(NULL, 0, read_output, process, 0, NULL);
        if (process->reader)
            return process;
        windows_fail_with_errno();
    }
    rt_fail(report, "%s: %s", arguments[0], os_error_text(errno));
    os_process_destroy(process);
    return NULL;
}

void os_process_destroy(OsProcess *process) {
    if (!process)
        return;
    if (process->handle) {
        os_process_kill(process);
        os_process_wait(process);
    }
    // A process that the child started may keep the pipe open.
    while (process->reader && WaitForSingleObject(process->reader, 1) == WAIT_TIMEOUT)
        CancelSynchronousIo(process->reader);
    close_if_open(process->reader);
    close_if_open(process->handle);
    close_if_open(process->input);
    close_if_open(process->output);
    rt_bytes_free(&process->unread_output);
    free(process);
}

// ---- In the parent

bool os_process_send(OsProcess *process, const void *data, size_t size) {
    DWORD count;
    return WriteFile(process->input, data, (DWORD)size, &count, NULL) && count == size;
}

bool os_process_poll(OsProcess *process, Bytes *received) {
    AcquireSRWLockExclusive(&output_lock);
    rt_bytes_put(received, process->unread_output.items, process->unread_output.count);
    process->unread_output.count = 0;
    const bool is_open = !process->is_output_closed;
    ReleaseSRWLockExclusive(&output_lock);
    return is_open;
}

static bool has_output_or_has_closed(OsProcess *const *processes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (processes[i]->unread_output.count || processes[i]->is_output_closed)
            return true;
    }
    return false;
}

void os_processes_wait_for_output(OsProcess *const *processes, size_t count, double max_seconds) {
    const ULONGLONG deadline = GetTickCount64() + (ULONGLONG)ceil(1000 * max_seconds);
    AcquireSRWLockExclusive(&output_lock);
    for (ULONGLONG now = GetTickCount64();
         now < deadline && !has_output_or_has_closed(processes, count); now = GetTickCount64()) {
        if (!SleepConditionVariableSRW(&output_arrived, &output_lock, (DWORD)(deadline - now), 0))
            break;
    }
    ReleaseSRWLockExclusive(&output_lock);
}

void os_process_kill(OsProcess *process) {
    TerminateProcess(process->handle, KILLED_STATUS);
}

bool os_process_wait(OsProcess *process) {
    WaitForSingleObject(process->handle, INFINITE);
    return GetExitCodeProcess(process->handle, &process->exit_status) && process->exit_status == 0;
}

bool os_process_was_killed(const OsProcess *process) {
    return process->exit_status == KILLED_STATUS || process->exit_status == STATUS_NO_MEMORY;
}

void os_process_lower_priority(OsProcess *process) {
    SetPriorityClass(process->handle, IDLE_PRIORITY_CLASS);
}

// ---- In the child

bool os_parent_receive(Bytes *received) {
    char buffer[READ_BUFFER_SIZE];
    DWORD count;
    const bool is_open = read_pipe(GetStdHandle(STD_INPUT_HANDLE), buffer, &count);
    rt_bytes_put(received, buffer, count);
    return is_open && count > 0;
}

bool os_parent_has_input(void) {
    DWORD count = 0;
    return !PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &count, NULL) || count > 0;
}
