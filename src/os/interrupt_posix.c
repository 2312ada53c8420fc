// Interrupts on POSIX systems, where they are signals.
#include "os/posix.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/interrupt.h"

static atomic_int pending_signal; // 0 if there is none
static atomic_bool is_deferring;
static atomic_bool is_cancel_requested;

static const char *describe_signal(int signal_number) {
    switch (signal_number) {
    case SIGPIPE:
        return "the pipe on standard output was closed";
    case SIGTERM:
        return "stopped by SIGTERM";
    case SIGHUP:
        return "stopped by SIGHUP";
    default:
        return "stopped by Ctrl-C";
    }
}

static void note_signal(int signal_number) {
    pending_signal = signal_number;
}

// A signal handler may not use stdio. SA_RESETHAND has restored the default action, so raising the
// signal again ends the program.
static void print_cause_and_raise(int signal_number) {
    const char *const parts[] = {"retake: interrupted: ", describe_signal(signal_number), "\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (write(STDERR_FILENO, parts[i], strlen(parts[i])) <= 0)
            break;
    }
    raise(signal_number);
}

static void set_handler(int signal_number, void (*handler)(int), unsigned flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)flags};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

void os_interrupt_init(void) {
    set_handler(SIGTERM, print_cause_and_raise, SA_RESETHAND);
    set_handler(SIGPIPE, print_cause_and_raise, SA_RESETHAND);
    signal(SIGXFSZ, SIG_IGN);
}

void os_interrupt_defer(void) {
    is_deferring = true;
    set_handler(SIGINT, note_signal, SA_RESETHAND | SA_RESTART);
    set_handler(SIGTERM, note_signal, SA_RESETHAND | SA_RESTART);
    // Each write to a closed pipe raises SIGPIPE again, and the cleaning up must not be cut short.
    set_handler(SIGPIPE, note_signal, SA_RESTART);
    // Under nohup, SIGHUP is ignored and must stay so.
    struct sigaction hangup_action;
    if (sigaction(SIGHUP, NULL, &hangup_action) == 0 && hangup_action.sa_handler != SIG_IGN)
        set_handler(SIGHUP, note_signal, SA_RESETHAND | SA_RESTART);
}

void os_interrupt_leave_to_parent(void) {
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
}

void os_interrupt_request(void) {
    if (!is_deferring)
        _Exit(EXIT_FAILURE);
    is_cancel_requested = true;
}

bool os_interrupt_is_pending(void *unused) {
    (void)unused;
    return pending_signal != 0 || is_cancel_requested;
}

const char *os_interrupt_cause(void) {
    return pending_signal ? describe_signal(pending_signal) : NULL;
}

void os_interrupt_exit_if_pending(void) {
    if (pending_signal && signal(pending_signal, SIG_DFL) != SIG_ERR)
        raise(pending_signal);
}
