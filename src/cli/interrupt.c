#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"

static atomic_int caught;

static void remember(int number) {
    caught = number;
}

static const char *cause_of(int number) {
    return number == SIGPIPE   ? "the pipe on standard output was closed"
           : number == SIGTERM ? "stopped by SIGTERM"
           : number == SIGHUP  ? "stopped by SIGHUP"
                               : "stopped by Ctrl-C";
}

static void say_and_end(int number) {
    const char *const words[] = {"retake: interrupted: ", cause_of(number), "\n"};
    for (size_t i = 0; i < COUNT_OF(words) && write(STDERR_FILENO, words[i], strlen(words[i])) > 0;)
        i++;
    raise(number);
}

void os_interrupt_init(void) {
    const struct sigaction action = {.sa_handler = say_and_end, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
    signal(SIGXFSZ, SIG_IGN);
}

const char *os_interrupt_cause(void) {
    return caught ? cause_of(caught) : NULL;
}

void os_interrupt_defer(void) {
    // A second signal is not caught.
    struct sigaction action = {.sa_handler = remember,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    // Each write to a closed pipe raises this again, and the cleaning up must not be cut short.
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = remember, .sa_flags = SA_RESTART}, NULL);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaction(SIGHUP, &action, NULL);
}

bool os_interrupt_is_pending(void *unused) {
    (void)unused;
    return caught != 0;
}

void os_interrupt_exit_if_pending(void) {
    if (caught && signal(caught, SIG_DFL) != SIG_ERR)
        raise(caught);
}
