// Requests to stop the program, such as Ctrl-C.
//
// An interrupt ends the program at once, until a command defers them. From then on it only sets a
// flag, which the command polls, so that it can remove a half-written file before it stops.
#pragma once

#include <stdbool.h>

// Call this first in main. From then on, a request to terminate or a closed pipe prints its cause
// on standard error as it ends the program. A write past the limit on a file's size fails like any
// other, and does not end it.
void os_interrupt_init(void);
// Defers the next interrupt. A second one still ends the program at once.
void os_interrupt_defer(void);
// For a child process that ends with its parent: ignores the interrupts that a terminal sends to
// both, since the parent may be ignoring or deferring them.
void os_interrupt_leave_to_parent(void);
// Interrupts the program from within, on any thread. Unless interrupts are deferred, the program
// exits with status 1.
void os_interrupt_request(void);

// Whether the program has been asked to stop. The parameter lets this serve as a callback.
bool os_interrupt_is_pending(void *unused);
// Describes the pending interrupt for the user. NULL unless one came from outside the program.
const char *os_interrupt_cause(void);
// If an interrupt came from outside, ends the program in the way that tells its parent so. A script
// that runs the program then stops too.
void os_interrupt_exit_if_pending(void);
