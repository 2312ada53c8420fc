// Text for a user to paste into a shell.
#pragma once

// `text` as one word, in quotes if it needs them. Returns memory for free().
char *os_shell_quote(const char *text);
