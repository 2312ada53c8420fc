#include <signal.h>
#include <stdatomic.h>

#include "cli/cli.h"

static atomic_int caught;

static void remember(int number) {
    caught = number;
}

void interrupt_catch(void) {
    // A second signal is not caught.
    struct sigaction action = {.sa_handler = remember,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL); // whoever was reading the progress has gone
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaction(SIGHUP, &action, NULL);
}

bool interrupt_wanted(void *unused) {
    (void)unused;
    return caught != 0;
}

void interrupt_obey(void) {
    if (caught)
        raise(caught);
}
