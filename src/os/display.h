// What a program with a window needs to know about the user's display. Only the editor links it.
#pragma once

#include <stdbool.h>

// Whether the session names a display, or a video driver, on which a window could be opened.
bool os_has_display(void);
// The path of the system's sans-serif font, for free(). NULL unless it is TrueType or OpenType.
char *os_interface_font_path(void);
