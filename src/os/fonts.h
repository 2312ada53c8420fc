// Fonts, which Fontconfig finds on every system.
#pragma once

// If the program's folder has fonts/fonts.conf, as a download of Retake does, makes that
// Fontconfig's configuration, unless the user has named another. Call it before any use of a font.
void os_use_bundled_fonts(void);
// The path of the default sans-serif font, for free(). NULL unless it is TrueType or OpenType.
char *os_interface_font_path(void);
