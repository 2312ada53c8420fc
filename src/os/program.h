// Facts about the running program.
#pragma once

#include <stdbool.h>

// Call this first in main, with main's parameters. It returns the arguments as UTF-8, which last
// as long as the program, and makes the standard streams take UTF-8 and bare line feeds.
const char **os_program_start(int *argument_count, const char **arguments);
// The real path of the program's own file, for free(). NULL if the system cannot tell.
char *os_executable_path(void);
// A number that no other running process on this machine has.
long os_program_id(void);
// Whether a person is likely to be watching standard error, so that a line can be redrawn.
bool os_stderr_is_terminal(void);
