// The user's display, and its graphics driver.
#pragma once

#include <stdbool.h>

// Whether the session has a display, or names a video driver, on which a window could be opened.
bool os_has_display(void);
// What the user should install to get OpenGL 3.3, as the end of a sentence, for free().
char *os_graphics_driver_advice(void);
