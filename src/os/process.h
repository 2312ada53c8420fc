// Child processes, and a channel of bytes in each direction between a parent and its child.
//
// The child reads the channel as its standard input, and writes it as both its standard output and
// its standard error. It inherits the environment and the working folder, and no open files. When
// the parent ends, however that happens, the child finds its input closed.
#pragma once

#include "base/bytes.h"
#include "base/report.h"

// ---- In the parent

typedef struct OsProcess OsProcess;

// Starts a program. `arguments` begins with the program's path, and ends with NULL.
OsProcess *os_process_create(const char *const *arguments, Report *report);
// Ends the child at once if it is still running, and waits until it has gone. Accepts NULL.
void os_process_destroy(OsProcess *process);

// Waits only if the channel is full. Returns false if the child has closed its input.
bool os_process_send(OsProcess *process, const void *data, size_t size);
// Appends whatever the child has written since the last call, without waiting. Returns false once
// the child has closed its output; the last bytes may come with that.
bool os_process_poll(OsProcess *process, Bytes *received);
// Waits until os_process_poll has something to tell of one of these, or for at most `max_seconds`.
// An interrupt may end the wait early.
void os_processes_wait_for_output(OsProcess *const *processes, size_t count, double max_seconds);
// Makes the child end, without waiting until it has.
void os_process_kill(OsProcess *process);
// Waits for the child to end by itself. Returns whether it exited with status 0.
bool os_process_wait(OsProcess *process);
// After os_process_wait: whether the child was ended by force, as when memory runs out.
bool os_process_was_killed(const OsProcess *process);
// Gives the child, and the threads that it starts from now on, the lowest priority.
void os_process_lower_priority(OsProcess *process);

// ---- In the child. These bypass `stdin`, which must not be read as well.

// Waits for bytes from the parent, and appends them. Returns false if the input is closed.
bool os_parent_receive(Bytes *received);
// Whether os_parent_receive would return without waiting.
bool os_parent_has_input(void);
