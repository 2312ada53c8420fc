// Text for a user to paste into the system's shell.
#pragma once

// Returns `text` as one word, in quotes if it needs them, for free().
char *os_shell_quote(const char *text);
