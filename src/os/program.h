// Facts about the running program.
#pragma once

#include <stdbool.h>

// The real path of the program's own file, for free(). NULL if the system cannot tell.
char *os_executable_path(void);
// A number that no other running process on this machine has.
long os_program_id(void);
// Whether a person is likely to be watching standard error, so that a line can be redrawn.
bool os_stderr_is_terminal(void);
