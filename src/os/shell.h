// Text for a user to paste into the system's shell.
#pragma once

#include <stdbool.h>

// If not, a program gets its arguments with their wildcards, for os/wildcards.h.
extern const bool OS_SHELL_EXPANDS_WILDCARDS;

// Returns `text` as one word, in quotes if it needs them, for free().
char *os_shell_quote(const char *text);
