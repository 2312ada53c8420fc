// Interrupts on Windows, where the console sends them, each on a new thread.
#include "os/common_windows.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "os/interrupt.h"

static const char *_Atomic pending_cause; // NULL if there is none
static atomic_bool is_deferring;
static atomic_bool is_cancel_requested;

// Returning false leaves the event to Windows, which ends the program.
static BOOL WINAPI handle_console_event(DWORD event) {
    const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (!is_deferring || (is_key && pending_cause))
        return FALSE;
    pending_cause = is_key ? "stopped by Ctrl-C" : "its console was closed";
    // Any other event ends the program once this returns, or after a few seconds. The main thread
    // has that long to clean up.
    if (!is_key)
        Sleep(INFINITE);
    return TRUE;
}

void os_interrupt_init(void) {
    SetConsoleCtrlHandler(handle_console_event, TRUE);
}

void os_interrupt_defer(void) {
    is_deferring = true;
}

// A child process has no console, so it gets no interrupts.
void os_interrupt_leave_to_parent(void) {
}

void os_interrupt_request(void) {
    if (!is_deferring)
        TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
    is_cancel_requested = true;
}

bool os_interrupt_is_pending(void *unused) {
    (void)unused;
    return pending_cause || is_cancel_requested;
}

const char *os_interrupt_cause(void) {
    return pending_cause;
}

void os_interrupt_exit_if_pending(void) {
    if (pending_cause)
        exit((int)STATUS_CONTROL_C_EXIT);
}
